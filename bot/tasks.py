"""Work in the background, kept track of so that a shutdown can let it finish."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar, TypeVarTuple

log = logging.getLogger(__name__)

T = TypeVar("T")
Ts = TypeVarTuple("Ts")
Timer = asyncio.TimerHandle | asyncio.Task[None]


class BackgroundTasks:
    def __init__(self) -> None:
        self.closing = False
        self._running: set[asyncio.Task[Any]] = set()

    def watch(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """For work whose caller takes the result or the error."""
        task = asyncio.create_task(work)
        self._include(task)
        return task

    def include_this_task(self) -> None:
        if task := asyncio.current_task():
            self._include(task)

    def start(self, work: Coroutine[Any, Any, object]) -> None:
        """For work that nobody waits for."""
        self.watch(work).add_done_callback(_report)

    def later(
        self, delay: float, work: Callable[[*Ts], Coroutine[Any, Any, object]], *args: *Ts
    ) -> Timer:
        def ring() -> None:
            if not self.closing:
                self.start(work(*args))

        return self.call_later(delay, ring)

    def call_later(self, delay: float, ring: Callable[[], None]) -> Timer:
        return asyncio.get_running_loop().call_later(delay, ring)

    async def finish(self, patience: float) -> None:
        """Start nothing more by the clock, and wait for what is running and what that starts."""
        self.closing = True
        loop = asyncio.get_running_loop()
        deadline = loop.time() + patience
        while self._running and loop.time() < deadline:
            await asyncio.wait(self._running, timeout=deadline - loop.time())
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _include(self, task: asyncio.Task[Any]) -> None:
        self._running.add(task)
        task.add_done_callback(self._running.discard)


def _report(task: asyncio.Task[Any]) -> None:
    if not task.cancelled() and (error := task.exception()):
        log.error("A bug in background work", exc_info=error)
