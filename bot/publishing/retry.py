"""The one loop that makes publishing's calls in the background, and tries failed ones again."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from bot.plumbing.tasks import BackgroundTasks, Timer
from bot.store.schema import StoreError
from bot.transport.errors import FAILED, NotAllowedHere, describe, is_temporary

log = logging.getLogger(__name__)

RETRY_SECONDS = (1, 2, 5, 15, 60, 300, 1800)

Work = TypeVar("Work")


class Job(ABC, Generic[Work]):
    """One kind of work that publishing does in the background, such as keeping a message true."""

    action: str  # for the log, where it completes the words "could not"
    finished = False  # it will never have work again, so its loop can go

    @abstractmethod
    def next_work(self) -> Work | None:
        """Look at the present state, and return what is to be done, if anything."""

    @abstractmethod
    async def attempt(self, work: Work) -> None: ...

    def seconds_to_retry(self, error: Exception, earlier_failures: int) -> float | None:
        """How long to wait after a failed attempt, or None to give up.

        It waits longer after each temporary failure, and gives up at a refusal.
        """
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
    """Does a job's work, a piece at a time, until there is none left.

    The job is asked again after every attempt, so all changes made during one call share the next.
    Work that was given up on is not tried again until `forget_failures`, but different work is.
    """

    def __init__(self, job: Job[Work], group: "LoopGroup") -> None:
        self.job = job
        self.failures = 0  # in a row
        self._group = group
        self._running = False
        self._retry_timer: Timer | None = None
        self._given_up_on: Work | None = None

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
        work = self.job.next_work()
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
        self._group.note_stop(self)

    async def _try(self, work: Work) -> None:
        try:
            await self.job.attempt(work)
        except Exception as error:
            log_failure(self._group.owner, self.job.action, error)
            self._retry_or_give_up(work, error)
        else:
            self.forget_failures()

    def _retry_or_give_up(self, work: Work, error: Exception) -> None:
        wait = self.job.seconds_to_retry(error, self.failures)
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
        self._on_stop = on_stop
        self._loops: list[RetryLoop[Any]] = []

    def add(self, job: Job[Work]) -> RetryLoop[Work]:
        """Give a job a loop, which every refresh from now on starts if there is work."""
        loop = RetryLoop(job, self)
        self._loops.append(loop)
        return loop

    def note_stop(self, loop: RetryLoop[Any]) -> None:
        if loop.job.finished and not loop.busy:
            self._loops.remove(loop)
        self._on_stop()

    def has_work_besides(self, job: Job[Any]) -> bool:
        """Whether any other job is being done, or is about to be."""
        return any(loop.busy or loop.has_work() for loop in self._loops if loop.job is not job)

    @property
    def busy(self) -> bool:
        return any(loop.busy for loop in self._loops)

    def refresh(self) -> None:
        for loop in self._loops:
            loop.refresh()

    def forget_failures(self) -> None:
        for loop in self._loops:
            loop.forget_failures()
