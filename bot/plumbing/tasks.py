"""Running work in the background, and keeping track of it so that a shutdown can wait for it."""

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
        """Start work and return its task. The caller must collect its result or its error."""
        task = asyncio.create_task(work)
        self._include(task)
        return task

    def include_this_task(self) -> None:
        """Make a shutdown wait for the running task too, though something else started it."""
        if task := asyncio.current_task():
            self._include(task)

    def start(self, work: Coroutine[Any, Any, object]) -> None:
        """Start work that nobody waits for. If it raises, that is logged as a bug."""
        self.watch(work).add_done_callback(_log_if_failed)

    def later(
        self, delay: float, work: Callable[[*Ts], Coroutine[Any, Any, object]], *args: *Ts
    ) -> Timer:
        """Start `work(*args)` after `delay` seconds, unless the bot is shutting down by then."""

        def start_work() -> None:
            if not self.closing:
                self.start(work(*args))

        return self.call_later(delay, start_work)

    def call_later(self, delay: float, callback: Callable[[], None], /) -> Timer:
        """Set a timer. The demo and the tests override this, to decide when time passes."""
        return asyncio.get_running_loop().call_later(delay, callback)

    async def finish(self, patience: float) -> None:
        """Shut down: let no timer start more work, and wait for the work that is running.

        That includes any work which it starts. After `patience` seconds the rest is cancelled.
        """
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


def _log_if_failed(task: asyncio.Task[Any]) -> None:
    if task.cancelled():
        return
    if error := task.exception():
        log.error("A bug in background work", exc_info=error)
