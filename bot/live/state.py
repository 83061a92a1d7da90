"""A saved state in memory, such as a table or a tournament, and the one way to change it."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Generic, TypeVar

from bot.live.downtime import Deadline, Downtime
from bot.plumbing.tasks import BackgroundTasks, Timer
from bot.store.schema import StoreError, StoreFault

log = logging.getLogger(__name__)

RETRY_SECONDS = 5  # after a save that failed for a passing reason, such as a full disk
SLOW_RETRY_SECONDS = 30  # after a bug or a damaged file, where trying again soon cannot help
WORTH_GIVING_BACK = 2  # seconds; less would only cost edits

State = TypeVar("State")
Transition = Callable[[State], State]  # a pure function, which may raise to refuse


class Live(ABC, Generic[State]):
    """Holds an immutable state, commits each change to it, and acts when its deadline comes.

    A subclass says how its kind of state is saved, when it is next due and what happens then.
    """

    def __init__(
        self,
        state: State,
        guild_id: int,
        downtime: Downtime,
        tasks: BackgroundTasks,
        clock_stopped_at: float,
    ) -> None:
        """It begins asleep, with its clock stopped. `wake` or any change starts the clock."""
        self.state = state
        self.lock = asyncio.Lock()
        self._guild_id = guild_id
        self._downtime = downtime
        self._tasks = tasks
        self._timer: Timer | None = None
        # When the deadlines were last known to be right, by the system clock and by the steady
        # one. The second is None while this state's own clock is stopped.
        self._checked_at = clock_stopped_at
        self._checked_steady: float | None = None

    @abstractmethod
    async def _settled(self, before: State, state: State, now: float) -> State:
        """Add whatever follows from a change by itself."""

    @abstractmethod
    async def _save(self, before: State, state: State, now: float) -> None: ...

    @abstractmethod
    def _changed(self, before: State) -> None:
        """Tell the listeners that `state` is new."""

    @abstractmethod
    def _due_at(self) -> float | None:
        """When the state next changes if nobody acts, if ever."""

    @abstractmethod
    async def _transition_when_due(self) -> Transition[State]:
        """Work out that change. This runs outside the lock, so it may take its time."""

    @abstractmethod
    def _postponed(self, seconds: float, now: float) -> State:
        """The state with every deadline moved later by `seconds`."""

    def wake(self) -> None:
        """Start the clock, if it is stopped."""
        if self._checked_steady is None:
            self._catch_up()

    async def change(self, transition: Transition[State]) -> State:
        """Apply a change and commit it. If this raises, it is in neither memory nor the file."""
        # Shielded, so that cancelling the caller cannot leave the file ahead of memory.
        return await asyncio.shield(self._tasks.watch(self._lock_and_change(transition)))

    async def _lock_and_change(self, transition: Transition[State]) -> State:
        async with self.lock:
            return await self.change_while_locked(transition)

    async def change_while_locked(self, transition: Transition[State]) -> State:
        """As `change`, for a caller that holds `lock`."""
        async with self.changing(transition) as state:
            if state is not self.state:
                await self._save(self.state, state, self._downtime.now())
        return state

    @asynccontextmanager
    async def changing(self, transition: Transition[State]) -> AsyncIterator[State]:
        """Give the changed state for the caller to save, and adopt it if that succeeds.

        This lets two states be saved in one transaction. The caller must hold `lock`.
        """
        self._give_time_back()
        before = self.state
        state = transition(before)
        if state is not before:
            state = await self._settled(before, state, self._downtime.now())
        try:
            yield state
        except StoreError as error:
            self._recover_from(error)
            raise
        if state is not before:
            self._note_clocks()
            self._adopt(state)

    def _adopt(self, state: State) -> None:
        before, self.state = self.state, state
        self._set_alarm()
        self._changed(before)

    def _recover_from(self, error: StoreError) -> None:
        """Give back the time since a save last worked, and try any work that is due again later.

        There is no telling for how long moves could not have been saved.
        """
        self._checked_at = max(self._checked_at, self._downtime.noted_at)
        self._checked_steady = None
        self._give_time_back()
        if isinstance(error, StoreFault):
            self._set_alarm(at_least=SLOW_RETRY_SECONDS)
        else:
            self._set_alarm(at_least=RETRY_SECONDS)

    def _catch_up(self) -> None:
        """Give lost time back now. If a change is under way, its alarm will do that."""
        if not self.lock.locked():
            self._give_time_back()
            self._set_alarm()

    def _give_time_back(self) -> None:
        """Move every deadline by the time in which players could not act, and start the clock."""
        now = self._downtime.now()
        lost = now - self._checked_at
        was_stopped = self._checked_steady is None
        if self._checked_steady is not None:
            lost -= self._downtime.uptime_since(self._guild_id, self._checked_steady)
        # It is negative when the system clock has been set back.
        if abs(lost) >= WORTH_GIVING_BACK:
            self._note_clocks()
            self._adopt(self._postponed(lost, now))
        elif was_stopped:
            self._note_clocks()
            self._set_alarm()

    def _note_clocks(self) -> None:
        self._checked_at = self._downtime.now()
        self._checked_steady = self._downtime.steady_time()

    def _set_alarm(self, at_least: float = 0) -> None:
        """Replace the alarm with one for the present state, at least this many seconds away."""
        if self._timer:
            self._timer.cancel()
            self._timer = None
        due_at = self._due_at()
        if due_at is None:
            self._downtime.unfollow(self._catch_up)
            return
        self._downtime.follow(self._catch_up, Deadline(self._guild_id, due_at))
        delay = max(due_at - self._downtime.now(), at_least)
        self._timer = self._tasks.later(delay, self._ring, self.state)

    async def _ring(self, due: State) -> None:
        """Do what is due, unless an outage holds this server or the state has moved on."""
        timer = self._timer
        try:
            if self.state is due and not self._downtime.holds(self._guild_id):
                transition = await self._transition_when_due()
                await self.change(lambda state: transition(state) if state is due else state)
        except StoreFault:
            pass  # the store has logged its cause
        except StoreError as error:
            log.warning("%s: could not save, will try again: %s", self, error)
        finally:
            # Every change sets a new alarm. Without one, the game would be stuck for good.
            if self._timer is timer and self.state is due:
                self._set_alarm(at_least=SLOW_RETRY_SECONDS)
