"""The one loop that makes publishing's calls in the background, and tries failed ones again."""

import logging
from collections.abc import Awaitable, Callable
from typing import Any, Generic, TypeVar

from bot.store.schema import StoreError
from bot.tasks import BackgroundTasks, Timer
from bot.transport.errors import FAILED, NotAllowedHere, describe, is_temporary

log = logging.getLogger(__name__)

RETRY_SECONDS = (1, 2, 5, 15, 60, 300, 1800)

Work = TypeVar("Work")

# Given an error and the number of failures before it: the seconds to wait, or None to give up.
RetryPolicy = Callable[[Exception, int], float | None]


def back_off(error: Exception, earlier_failures: int) -> float | None:
    """Wait longer after each temporary failure. Give up at a refusal, or after the last wait."""
    if is_temporary(error) and earlier_failures < len(RETRY_SECONDS):
        return RETRY_SECONDS[earlier_failures]
    return None


def log_failure(owner: str, action: str, error: Exception) -> None:
    """Log that something could not be done. An error that nothing expects is logged as a bug."""
    if isinstance(error, NotAllowedHere):
        return  # no call was made, and nothing is wrong
    if isinstance(error, FAILED):
        log.warning("%s: could not %s: %s", owner, action, describe(error))
    elif isinstance(error, StoreError):
        log.warning("%s: could not %s: %s", owner, action, error)
    else:
        log.error("%s: a bug while trying to %s", owner, action, exc_info=error)


class RetryLoop(Generic[Work]):
    """Does one kind of work, a piece at a time, until there is none left.

    `next_work` looks at the present state and returns what is to be done, or None. It is asked
    again after every attempt, so all the changes made during one call are merged into the next.
    Work that was given up on is not tried again until `forget_failures`, but different work is.
    """

    def __init__(
        self,
        group: "LoopGroup",
        action: str,
        next_work: Callable[[], Work | None],
        attempt: Callable[[Work], Awaitable[object]],
        policy: RetryPolicy = back_off,
    ) -> None:
        """Join `group`. For the log, `action` completes the words "could not"."""
        self.failures = 0  # in a row
        self._group = group
        self._action = action
        self._next_work = next_work
        self._attempt = attempt
        self._policy = policy
        self._running = False
        self._retry_timer: Timer | None = None
        self._given_up_on: Work | None = None
        group.loops.append(self)

    @property
    def busy(self) -> bool:
        """Whether it is making an attempt, or waiting to make another."""
        return self._running or self._retry_timer is not None

    @property
    def has_given_up(self) -> bool:
        return self._given_up_on is not None

    def has_work(self) -> bool:
        return self._work_to_try() is not None

    def refresh(self) -> None:
        """Start on any work that there is, unless a retry is already waiting for its time."""
        if self._running:
            return
        if not self.has_work():
            self._cancel_retry()
        elif not self._retry_timer:
            self._running = True
            self._group.tasks.start(self._run())

    def forget_failures(self) -> None:
        """Let the next refresh try at once, as is right after an outage or with a new token."""
        self._given_up_on = None
        self._cancel_retry()

    def _cancel_retry(self) -> None:
        self.failures = 0
        if self._retry_timer:
            self._retry_timer.cancel()
            self._retry_timer = None

    def _work_to_try(self) -> Work | None:
        work = self._next_work()
        if work == self._given_up_on:
            return None
        return work

    async def _run(self) -> None:
        try:
            while not self._retry_timer:
                work = self._work_to_try()
                if work is None:
                    break
                await self._try(work)
        finally:
            self._running = False
        self._group.on_stop()

    async def _try(self, work: Work) -> None:
        try:
            await self._attempt(work)
        except Exception as error:
            log_failure(self._group.owner, self._action, error)
            self._retry_or_give_up(work, error)
        else:
            self.forget_failures()

    def _retry_or_give_up(self, work: Work, error: Exception) -> None:
        wait = self._policy(error, self.failures)
        if wait is None:
            self._given_up_on = work
            self.failures = 0
        else:
            self._retry_timer = self._group.tasks.later(wait, self._retry)
            self.failures += 1

    async def _retry(self) -> None:
        self._retry_timer = None
        if not self._running:
            self._running = True
            await self._run()


class LoopGroup:
    """All the loops of one publisher. Each runs on its own, so a slow one holds up no other."""

    def __init__(self, owner: str, tasks: BackgroundTasks, on_stop: Callable[[], None]) -> None:
        """`on_stop` is called whenever a loop has finished, given up or begun to wait."""
        self.owner = owner  # such as "Table 12", for the log
        self.tasks = tasks
        self.on_stop = on_stop
        self.loops: list[RetryLoop[Any]] = []

    @property
    def busy(self) -> bool:
        return any(loop.busy for loop in self.loops)

    def refresh(self) -> None:
        for loop in self.loops:
            loop.refresh()

    def forget_failures(self) -> None:
        for loop in self.loops:
            loop.forget_failures()
