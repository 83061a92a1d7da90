"""A table in memory. People, computers and the clock all change it through `change`."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random

from aiosqlite import Connection

from bot.events import Listeners
from bot.players.thinker import Thinker
from bot.store import saved_tables
from bot.store.database import Database
from bot.store.records import Placing
from bot.store.schema import StoreError, StoreFault
from bot.tables import play
from bot.tables.clock import Due, alarm, fresh_clock, postponed
from bot.tables.downtime import Downtime
from bot.tables.saving import to_write
from bot.tables.seats import Ending
from bot.tables.settling import settle
from bot.tables.table import Table
from bot.tables.views import TableView, Verdict, table_view
from bot.tasks import BackgroundTasks, Timer

log = logging.getLogger(__name__)

RETRY_SECONDS = 5
COMPUTER_TURN_SECONDS = 3.6  # so that with the trips to Discord nobody waits over four
LEAST_SEARCH_SECONDS = 0.5
WORTH_GIVING_BACK = 2  # seconds; less would only cost edits

Step = Callable[[Table], Table]


@dataclass
class TableContext:
    """What all tables share."""

    db: Database
    thinker: Thinker
    rng: Random
    now: Callable[[], float]
    downtime: Downtime
    tasks: BackgroundTasks
    computer_pause: float
    # Runs inside the transaction that records a refereed table's result.
    referee: Callable[[Table, Connection], Awaitable[Verdict | None]] | None = None
    changed: Listeners["LiveTable", Table] = field(default_factory=Listeners)  # with how it was
    stalled: Listeners["LiveTable"] = field(default_factory=Listeners)  # it has lost its alarm


class LiveTable:
    def __init__(self, context: TableContext, table: Table, asleep_since: float) -> None:
        self.table = table
        self.placings: tuple[Placing, ...] = ()  # as recorded
        self.lock = asyncio.Lock()
        self._context = context
        self._verdict: Verdict | None = None
        self._asleep_since: float | None = asleep_since
        self._given_back = 0.0
        self._timer: Timer | None = None  # kept while its work runs
        self._view: tuple[Table, TableView] | None = None

    @property
    def view(self) -> TableView:
        if not self._view or self._view[0] is not self.table:
            self._view = self.table, table_view(self.table, self.placings, self._verdict)
        return self._view[1]

    def wake(self) -> None:
        if self._asleep_since is not None:
            now = self._context.now()
            self.table = postponed(self.table, now - self._asleep_since, now)
            self._asleep_since = None
            self._given_back = self._context.downtime.lost(self.table.guild_id)
            self._restart_clock()

    def rearm(self) -> None:
        """Give back any downtime, and set the alarm again if it has been lost."""
        if self._asleep_since is None and not self.lock.locked():
            self._give_time_back()
            if not self._timer:
                self._set_alarm()

    async def change(self, step: Step) -> Table:
        """Check, apply, commit, swap. If this raises, the change is in neither memory nor disk."""
        # A cancelled caller must not separate the commit from the swap.
        return await asyncio.shield(self._context.tasks.watch(self._change(step)))

    async def _change(self, step: Step) -> Table:
        async with self.lock:
            return await self.change_while_locked(step)

    async def change_while_locked(self, step: Step) -> Table:
        self.wake()
        self._give_time_back()
        before, now = self.table, self._context.now()
        table = step(before)
        if table is not before:
            table = settle(before, table, now)
            self.placings = await self._save(before, table, now) or self.placings
            self._swap(table)
        return table

    async def _save(self, before: Table, table: Table, now: float) -> tuple[Placing, ...]:
        also = partial(self._ask_referee, table) if table.refereed else None
        try:
            return await saved_tables.save(self._context.db, to_write(before, table, now), also)
        except StoreFault:
            # Trying again soon cannot help, so the table waits for a sweep.
            self._restart_clock()
            self._stall()
            raise
        except StoreError:
            self._restart_clock(at_least=RETRY_SECONDS)
            raise

    async def _ask_referee(self, table: Table, sql: Connection) -> None:
        if referee := self._context.referee:
            self._verdict = await referee(table, sql)

    def _stall(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
        self._context.stalled.notify(self)

    def _swap(self, table: Table) -> None:
        before, self.table = self.table, table
        self._set_alarm()
        self._context.changed.notify(self, before)

    def _give_time_back(self) -> None:
        lost = self._context.downtime.lost(self.table.guild_id)
        if abs(owed := lost - self._given_back) >= WORTH_GIVING_BACK:
            self._given_back = lost
            self._swap(postponed(self.table, owed, self._context.now()))

    def _restart_clock(self, at_least: float = 0) -> None:
        """Nobody loses a turn to time in which the bot could not have taken their move."""
        self.table = fresh_clock(self.table, self._context.now())
        self._set_alarm(at_least)

    def _set_alarm(self, at_least: float = 0) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if coming := alarm(self.table, self._context.computer_pause):
            delay = max(coming.at - self._context.now(), at_least)
            self._timer = self._context.tasks.later(delay, self._ring, self.table, coming.due)

    async def _ring(self, position: Table, due: Due) -> None:
        timer = self._timer
        try:
            if not self._context.downtime.holds(position.guild_id):
                step = await self._step_for(position, due)
                # Any change since has set its own alarm, so one for an old position is dropped.
                await self.change(lambda table: step(table) if table is position else table)
        except StoreFault:
            pass  # the store has logged its cause
        except StoreError as error:
            log.warning("Table %s: could not save, will try again: %s", position.id, error)
        finally:
            if self._timer is timer and self.table is position:
                self._stall()

    async def _step_for(self, position: Table, due: Due) -> Step:
        context, now = self._context, self._context.now()
        if due is Due.COMPUTER_TURN:
            seconds = max(LEAST_SEARCH_SECONDS, position.turn_began + COMPUTER_TURN_SECONDS - now)
            played = await play.computer_turn(position, context.thinker, context.rng, seconds)
            return lambda _: played
        steps: dict[Due, Step] = {
            Due.CLOSE_LOBBY: lambda table: replace(table, ending=Ending.IDLE),
            Due.ABANDON: lambda table: replace(table, ending=Ending.ABANDONED),
            Due.DEAL: lambda table: play.deal_again(table, context.rng),
            Due.CATCH: play.computer_catch,
            Due.TIME_OUT: play.time_out,
            Due.PAUSE: lambda table: replace(fresh_clock(table, now), paused_at=now),
            Due.DROP_STOP_VOTE: lambda table: replace(table, stop_votes=frozenset()),
        }
        return steps[due]
