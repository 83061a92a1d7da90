"""A regular look at every table: after anything happens, and ever more rarely after that."""

from collections.abc import Awaitable, Callable

from bot.tasks import BackgroundTasks, Timer

AFTER_A_STALL = 30  # seconds
AFTER_A_CHANGE = 11 * 60
RAREST_SECONDS = 4 * 3600


class Sweeper:
    def __init__(self, tasks: BackgroundTasks, sweep: Callable[[], Awaitable[bool]]) -> None:
        """`sweep` gives whether anything is left to watch."""
        self._tasks = tasks
        self._sweep = sweep
        self._timer: Timer | None = None
        self._wait = 0

    def within(self, seconds: int) -> None:
        if not self._timer or self._wait > seconds:
            self._schedule(seconds)

    def _schedule(self, wait: int) -> None:
        if self._timer:
            self._timer.cancel()
        self._wait, self._timer = wait, self._tasks.later(wait, self._run)

    async def _run(self) -> None:
        self._timer = None
        if await self._sweep() and not self._timer:
            self._schedule(min(4 * self._wait, RAREST_SECONDS))
