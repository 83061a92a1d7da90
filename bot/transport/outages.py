"""Telling when Discord's API is down, so that nobody loses a turn to it."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

from bot.live.downtime import API, Downtime
from bot.plumbing.events import Listeners
from bot.plumbing.tasks import BackgroundTasks
from bot.transport.errors import FAILED, StillBanned, is_ban, is_outage

T = TypeVar("T")

SLOW_SECONDS = 3
PROBE_SECONDS = 5
BAN_PROBE_SECONDS = 60


class OutageMonitor:
    """Works out from the bot's own calls whether Discord is down.

    One failed or slow call proves nothing, so it only starts a probe, which is a harmless call.
    If that fails or is slow too, an outage has begun. It ends when Discord answers any call.
    If the probe finds that the bot is banned, no other call is made until a later probe succeeds.
    """

    def __init__(
        self, tasks: BackgroundTasks, downtime: Downtime, probe: Callable[[], Awaitable[object]]
    ) -> None:
        self.down = False
        self.banned = False  # which is one way of being down
        self.recovered: Listeners[()] = Listeners()
        self._tasks = tasks
        self._downtime = downtime
        self._probe = probe
        self._probing = False
        self._answered_at = 0.0

    async def monitor(self, call: Coroutine[Any, Any, T]) -> T:
        """Make a call to Discord and learn from how it goes, unless the bot is banned."""
        if self.banned:
            call.close()
            raise StillBanned
        return await self._watch(call)

    async def _watch(self, call: Awaitable[T]) -> T:
        """Await a call to Discord, and note whether Discord answered it. A refusal is an answer."""
        loop = asyncio.get_running_loop()
        began = loop.time()
        # A slow call counts as a failure at once. discord.py retries for 25 s before it reports
        # one, and that is most of a short turn.
        slow = loop.call_later(SLOW_SECONDS, self._start_probing, began)
        try:
            result = await call
        except FAILED as error:
            if is_outage(error):
                self._start_probing(began)
            else:
                self._note_answer(loop.time())
            raise
        finally:
            slow.cancel()
        self._note_answer(loop.time())
        return result

    def _note_answer(self, at: float) -> None:
        self._answered_at = at
        self.banned = False
        if self.down:
            self.down = False
            # Publishing must hear first. Giving time back refreshes tables, and one that is
            # finished and has given up on its last edit would be let go without showing it.
            self.recovered.notify()
            self._downtime.end(API)

    def _start_probing(self, since: float) -> None:
        """Start to probe, unless Discord has answered some call since this time."""
        if self._answered_at < since and not self._probing and not self._tasks.closing:
            self._probing = True
            self._tasks.start(self._keep_probing(since))

    def _begin_outage(self, since: float) -> None:
        """Count an outage from this time, unless Discord has answered some call since."""
        if self._answered_at < since and not self.down:
            self.down = True
            self._downtime.begin(API, ago=asyncio.get_running_loop().time() - since)

    async def _keep_probing(self, since: float) -> None:
        """Probe now, and again and again for as long as Discord is down."""
        loop = asyncio.get_running_loop()
        slow = loop.call_later(SLOW_SECONDS, self._begin_outage, since)
        met_ban = False
        try:
            await self._watch(self._probe())
        except FAILED as error:
            met_ban = is_ban(error)
        slow.cancel()
        self._begin_outage(since)
        self._probing = self.down
        self.banned = self.down and met_ban
        if self.banned:
            self._tasks.later(BAN_PROBE_SECONDS, self._keep_probing, loop.time())
        elif self.down:
            self._tasks.later(PROBE_SECONDS, self._keep_probing, loop.time())
