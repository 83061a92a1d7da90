"""Keeping track of the time in which players could act, so that the rest can be given back.

A server's uptime is the time in which the bot was running and could reach it. Whatever the system
clock gains on that is lost time, whether the cause is an outage, a restart or a clock that was set
forward. `Live` moves its deadlines by that much.
"""

import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable
from itertools import takewhile
from math import inf
from typing import Literal, NamedTuple

from bot.plumbing.tasks import BackgroundTasks, Timer
from bot.store import runs
from bot.store.database import Database
from bot.store.runs import Run
from bot.store.schema import StoreError

log = logging.getLogger(__name__)

# After a kill, the time since the last note of uptime counts as lost, which is in the players'
# favour. Notes come every five minutes, or ten times in a wait that is much longer than that.
NOTE_SECONDS = 5 * 60
NOTES_IN_A_WAIT = 10
OUTAGES_REMEMBERED = 1000  # games hear of each as it ends, so only the latest few are ever needed


class Cause(NamedTuple):
    """What is down: the whole API, one shard of the gateway, or one server."""

    kind: Literal["api", "shard", "server"]
    id: int = 0


API = Cause("api")


class Outage(NamedTuple):
    began: float
    ended: float
    cause: Cause


class Deadline(NamedTuple):
    guild_id: int
    at: float


class Downtime:
    def __init__(
        self,
        db: Database,
        tasks: BackgroundTasks,
        now: Callable[[], float],
        shard_of: Callable[[int], int],
    ) -> None:
        self.now = now
        self.noted_at = 0.0  # when the database last took a note that all was well
        # Given a shard, this begins an outage if its gateway has fallen silent.
        self.check_gateway: Callable[[int], Awaitable[None]] | None = None
        self._db = db
        self._tasks = tasks
        self._shard_of = shard_of
        self._down_since: dict[Cause, float] = {}
        self._past_outages: deque[Outage] = deque(maxlen=OUTAGES_REMEMBERED)
        self._earlier_runs: list[Run] = []
        self._run_began = 0.0
        self._followers: dict[Callable[[], None], Deadline] = {}
        self._note_due_at = inf
        self._note_timer: Timer | None = None

    def begin(self, cause: Cause, ago: float = 0) -> None:
        """Record that an outage began `ago` seconds ago."""
        self._down_since.setdefault(cause, self.steady_time() - ago)

    def end(self, cause: Cause) -> None:
        """Record that an outage is over, and tell the followers."""
        if cause not in self._down_since:
            return
        if self._interrupts_the_run(cause):
            self._run_began = self.now()
        self._past_outages.append(Outage(self._down_since.pop(cause), self.steady_time(), cause))
        for follower in list(self._followers):
            follower()

    def holds(self, guild_id: int) -> bool:
        """Whether an outage keeps this server's players from acting now."""
        return any(cause in self._down_since for cause in self._causes_for(guild_id))

    async def confirm_uptime(self, guild_id: int) -> bool:
        """Whether this server's players can be heard, even if no outage has been noticed yet."""
        if self.check_gateway:
            await self.check_gateway(self._shard_of(guild_id))
        return not self.holds(guild_id)

    def steady_time(self) -> float:
        """Read a clock that nobody can set. It is what outages are timed by."""
        return time.monotonic()

    def uptime_since(self, guild_id: int, since: float) -> float:
        """A server's seconds of uptime since a reading of `steady_time`.

        Outages can overlap, as when a lost network takes down both the API and the gateway.
        """
        now = self.steady_time()
        outages = [Outage(began, now, cause) for cause, began in self._down_since.items()]
        outages += takewhile(lambda outage: outage.ended > since, reversed(self._past_outages))
        uptime, counted_until = 0.0, since
        for outage in sorted(outages):
            if outage.cause in self._causes_for(guild_id):
                uptime += max(0, outage.began - counted_until)
                counted_until = max(counted_until, outage.ended)
        return uptime + now - counted_until

    def follow(self, outage_ended: Callable[[], None], deadline: Deadline) -> None:
        """Call this function whenever an outage ends, and note uptime until this deadline."""
        self._followers[outage_ended] = deadline
        self._plan_note(deadline.at)

    def unfollow(self, outage_ended: Callable[[], None]) -> None:
        self._followers.pop(outage_ended, None)

    async def restore(self) -> None:
        """Load the notes that earlier processes left."""
        await runs.prune(self._db)
        self._earlier_runs = await runs.load_all(self._db)
        self._run_began = self.now()

    def clock_stopped_at(self, saved_at: float) -> float:
        """What the clock of a restored game reads: when it was saved, plus all uptime since."""
        later_runs = [run for run in self._earlier_runs if run.seen_at > saved_at]
        return saved_at + sum(run.seen_at - max(run.started_at, saved_at) for run in later_runs)

    async def note_uptime(self) -> None:
        """Save that all has been well until now, so that a restart does not give that time back."""
        if any(map(self._interrupts_the_run, self._down_since)):
            return
        run = Run(self._run_began, self.now())
        try:
            await runs.save(self._db, run)
        except StoreError as error:
            log.warning("Could not note the time: %s", error)
        else:
            self.noted_at = run.seen_at

    def _plan_note(self, deadline: float) -> None:
        """Set the timer for the next note, unless it will ring soon enough for this deadline."""
        now = self.now()
        wait = max(NOTE_SECONDS, (deadline - now) / NOTES_IN_A_WAIT)
        if now + wait >= self._note_due_at:
            return
        if self._note_timer:
            self._note_timer.cancel()
        self._note_due_at = now + wait
        self._note_timer = self._tasks.later(wait, self._keep_noting)

    async def _keep_noting(self) -> None:
        self._note_timer, self._note_due_at = None, inf
        if self._followers:
            self._plan_note(min(deadline.at for deadline in self._followers.values()))
            await self.note_uptime()

    def _interrupts_the_run(self, cause: Cause) -> bool:
        """Whether an outage must be left out of the saved uptime, which all servers share.

        A server can be unavailable for weeks, which matters only if it has a game.
        """
        servers_with_games = {deadline.guild_id for deadline in self._followers.values()}
        return cause.kind != "server" or cause.id in servers_with_games

    def _causes_for(self, guild_id: int) -> tuple[Cause, ...]:
        return API, Cause("shard", self._shard_of(guild_id)), Cause("server", guild_id)
