"""Telling when Discord's API is down, so that nobody loses a turn to it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from bot.events import Listeners
from bot.tables.downtime import API, Downtime
from bot.tasks import BackgroundTasks
from bot.transport.errors import FAILED, is_outage

T = TypeVar("T")

SLOW_SECONDS = 3
PROBE_SECONDS = 5


class OutageMonitor:
    """One bad call proves nothing. It is an outage if a probe then fails too, until any works."""

    def __init__(
        self, tasks: BackgroundTasks, downtime: Downtime, probe: Callable[[], Awaitable[object]]
    ) -> None:
        self.down = False
        self.recovered: Listeners[()] = Listeners()
        self._tasks = tasks
        self._downtime = downtime
        self._probe = probe
        self._probing = False
        self._answered_at = 0.0

    async def watch(self, call: Awaitable[T]) -> T:
        loop = asyncio.get_running_loop()
        began = loop.time()
        # discord.py retries for 25 s before it reports a failure, which is most of a short turn.
        slow = loop.call_later(SLOW_SECONDS, self._doubt, began)
        try:
            result = await call
        except FAILED as error:
            if is_outage(error):
                self._doubt(began)
            else:
                self._answered(loop.time())
            raise
        finally:
            slow.cancel()
        self._answered(loop.time())
        return result

    def _answered(self, at: float) -> None:
        self._answered_at = at
        if self.down:
            self.down = False
            # First, or giving time back would find a finished table at rest, and let it go.
            self.recovered.notify()
            self._downtime.end(API)

    def _doubt(self, since: float) -> None:
        if self._answered_at < since and not self._probing and not self._tasks.closing:
            self._probing = True
            self._tasks.start(self._keep_probing(since))

    def _declare(self, since: float) -> None:
        if self._answered_at < since and not self.down:
            self.down = True
            self._downtime.begin(API, ago=asyncio.get_running_loop().time() - since)

    async def _keep_probing(self, since: float) -> None:
        loop = asyncio.get_running_loop()
        slow = loop.call_later(SLOW_SECONDS, self._declare, since)
        with suppress(*FAILED):
            await self.watch(self._probe())
        slow.cancel()
        self._declare(since)
        self._probing = self.down
        if self.down:
            self._tasks.later(PROBE_SECONDS, self._keep_probing, loop.time())
