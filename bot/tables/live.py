"""A table in memory. People, computers and the clock all change it through `change`."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple

from bot.live.downtime import Downtime
from bot.live.state import Live, Transition
from bot.players.thinker import Thinker
from bot.plumbing.events import Listeners
from bot.plumbing.tasks import BackgroundTasks
from bot.store import history, saved_tables, walk_outs
from bot.store.database import Database
from bot.store.records import NO_TALLY, Placing
from bot.store.saved_tables import ExtraWrite
from bot.tables import clock, lobby
from bot.tables.saving import next_write
from bot.tables.seats import Seat
from bot.tables.settling import settle
from bot.tables.table import Table
from bot.tables.views import TableView, Verdict, table_view


class Ruling(NamedTuple):
    """What a referee makes of a table's result, and how to save that along with the result."""

    verdict: Verdict | None
    save: ExtraWrite | None


# Whoever is waiting for a table's result. Its ruling stands if the `with` block succeeds.
Referee = Callable[[Table], AbstractAsyncContextManager[Ruling]]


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
    referee: Referee | None = None
    # Listeners are given the table, and its state before the change.
    changed: Listeners["LiveTable", Table] = field(default_factory=Listeners)


class LiveTable(Live[Table]):
    def __init__(self, context: TableContext, table: Table, clock_stopped_at: float) -> None:
        super().__init__(table, table.guild_id, context.downtime, context.tasks, clock_stopped_at)
        self.placings: tuple[Placing, ...] = ()  # as recorded, once it has a result
        self.tally = NO_TALLY
        self._context = context
        self._verdict: Verdict | None = None
        self._view: tuple[Table, TableView] | None = None

    def __str__(self) -> str:
        return f"Table {self.state.id}"

    @property
    def table(self) -> Table:
        return self.state

    @property
    def view(self) -> TableView:
        """What screens may know of it. This is worked out once for each state."""
        if not self._view or self._view[0] is not self.state:
            view = table_view(self.state, self.placings, self._verdict, self.tally)
            self._view = self.state, view
        return self._view[1]

    async def _settled(self, before: Table, state: Table, now: float) -> Table:
        if not before.match:
            state = await with_records(self._context.db, state, now)
            state = lobby.deal_if_all_came(state, self._context.rng)
        elif len(state.queue) > len(before.queue):
            state = replace(state, queue=await _with_beginners(self._context.db, state.queue))
        return settle(before, state, now)

    async def _save(self, before: Table, state: Table, now: float) -> None:
        db, referee = self._context.db, self._context.referee
        write = next_write(before, state, now)
        if write.match and state.policy.hosted:
            # This is read first, because nothing may fail once the change has been committed.
            self.tally = await history.tally(db, state.guild_id, write.match)
        if not write.match:
            await saved_tables.save(db, write)
        elif referee and state.policy.needs_result:
            async with referee(state) as ruling:
                self.placings = await saved_tables.save(db, write, ruling.save)
            self._verdict = ruling.verdict
        else:
            self.placings = await saved_tables.save(db, write)

    def _changed(self, before: Table) -> None:
        self._context.changed.notify(self, before)

    def _due_at(self) -> float | None:
        alarm = clock.alarm(self.state, self._context.computer_pause)
        return alarm.at if alarm else None

    async def _transition_when_due(self) -> Transition[Table]:
        context, table = self._context, self.state
        alarm = clock.alarm(table, context.computer_pause)
        if not alarm:
            return lambda due: due
        against_people = alarm.due in (clock.Due.TIME_OUT, clock.Due.CLOSE)
        if against_people and not await context.downtime.confirm_uptime(table.guild_id):
            return lambda due: due
        table = await clock.when_due(table, alarm.due, context.now(), context.thinker, context.rng)
        return lambda _due: table

    def _postponed(self, seconds: float, now: float) -> Table:
        return clock.postponed(self.state, seconds, now)


async def with_records(db: Database, table: Table, now: float) -> Table:
    """Look up who is new, and who has too many walk-outs to be rated. The deal fixes both."""
    for number, seat in enumerate(table.seats):
        if seat.user_id:
            until = await walk_outs.casual_until(db, table.guild_id, seat.user_id, now)
            table = table.with_seat(number, replace(seat, casual_until=until))
    return replace(table, seats=await _with_beginners(db, table.seats))


async def _with_beginners(db: Database, seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
    marked = list(seats)
    for number, seat in enumerate(seats):
        if seat.user_id and not await history.has_finished_a_match(db, seat.user_id):
            marked[number] = replace(seat, beginner=True)
    return tuple(marked)
