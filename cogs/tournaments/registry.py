"""All the tournaments of this process, and their tables."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

from aiosqlite import Connection

from bot.live.state import Live, Transition
from bot.plumbing.events import Listeners
from bot.store import results, saved_tables
from bot.store.schema import StoreError
from bot.tables.live import LiveTable, Ruling, TableContext
from bot.tables.refusals import Refused
from bot.tables.registry import TableRegistry
from bot.tables.seats import Person
from bot.tables.snapshot import Unreadable
from bot.tables.table import Table
from bot.tables.views import Verdict
from cogs.tournaments.refusals import TournamentWhy
from cogs.tournaments.rules import entries, heats, rounds, timing
from cogs.tournaments.rules.bracket import Heat
from cogs.tournaments.rules.tournament import Tournament
from cogs.tournaments.screens.verdicts import verdict_on
from cogs.tournaments.snapshot import dump_tournament, load_tournament
from cogs.tournaments.store import finished, running

log = logging.getLogger(__name__)

MOST_IN_A_SERVER = 3


class LiveTournament(Live[Tournament]):
    def __init__(
        self,
        context: TableContext,
        tournament: Tournament,
        clock_stopped_at: float,
        changed: Listeners[Tournament],
    ) -> None:
        guild_id = tournament.guild_id
        super().__init__(tournament, guild_id, context.downtime, context.tasks, clock_stopped_at)
        self._context = context
        self._listeners = changed

    def __str__(self) -> str:
        return f"Tournament {self.state.id}"

    async def first_round(self) -> Transition[Tournament]:
        """Return the change that starts the tournament, seeded by today's ratings."""
        ratings = await results.ratings(self._context.db, self.state.guild_id)
        return partial(rounds.start, ratings=ratings, rng=self._context.rng)

    async def _settled(self, before: Tournament, state: Tournament, now: float) -> Tournament:
        if before.finish:
            return state
        return timing.with_next_week_planned(rounds.settle(state, now), now)

    async def _save(self, before: Tournament, state: Tournament, now: float) -> None:
        async with self._context.db.transaction() as sql:
            await write(sql, state, now)

    def _changed(self, before: Tournament) -> None:
        self._listeners.notify(self.state)

    def _due_at(self) -> float | None:
        return timing.alarm_at(self.state)

    async def _transition_when_due(self) -> Transition[Tournament]:
        tournament, bracket = self.state, self.state.bracket
        if tournament.reminds_later:
            return timing.reminder_due
        if not bracket:
            return await self.first_round()
        # Seating a large Swiss field is slow, so a thread does it while other games go on.
        seating = await asyncio.to_thread(tournament.system.seat, bracket)
        return partial(rounds.begin_round, bracket=bracket, seating=seating, rng=self._context.rng)

    def _postponed(self, seconds: float, now: float) -> Tournament:
        return timing.postponed(self.state, seconds, now)


async def write(sql: Connection, tournament: Tournament, now: float) -> None:
    """Save a tournament inside a transaction, along with what it leaves on record when it ends."""
    id_, guild_id = tournament.id, tournament.guild_id
    snapshot = dump_tournament(tournament)
    await running.save(sql, id_, guild_id, snapshot, now, is_open=not tournament.finish)
    if tournament.finish and tournament.bracket:
        await finished.save(sql, id_, guild_id, snapshot, now)
    if champion := tournament.champion:
        await finished.save_title(sql, id_, guild_id, champion.user_id)


class NoRoom(Exception):
    """A tournament cannot be opened, because its channel or its server has all that it may."""

    def __init__(self, in_the_way: list[Tournament]) -> None:
        super().__init__()
        self.in_the_way = in_the_way


class TournamentRegistry:
    """A table's lock may be held while its tournament's is taken, but never the other way round."""

    def __init__(self, tables: TableRegistry) -> None:
        self.changed: Listeners[Tournament] = Listeners()
        self.table_changed: Listeners[Tournament] = Listeners()
        self.tables = tables
        self.context = tables.context
        self._all: dict[int, LiveTournament] = {}
        self._opening = asyncio.Lock()
        self._seating = asyncio.Lock()
        self.context.referee = self._take_result
        self.context.changed.add(self._table_changed)

    def __iter__(self) -> Iterator[Tournament]:
        return iter([live.state for live in self._all.values()])

    def get(self, tournament_id: int) -> Tournament | None:
        live = self._all.get(tournament_id)
        return live.state if live else None

    def in_server(self, guild_id: int) -> list[Tournament]:
        """Return a server's open tournaments, and any whose next week is about to be opened."""
        return [each for each in self if each.guild_id == guild_id and each.holds_channel]

    def in_channel(self, guild_id: int, channel_id: int) -> Tournament | None:
        in_server = self.in_server(guild_id)
        return next((each for each in in_server if each.channel_id == channel_id), None)

    def require_room(self, guild_id: int, channel_id: int) -> None:
        """Raise `NoRoom` unless another tournament could be opened in this channel."""
        if in_channel := self.in_channel(guild_id, channel_id):
            raise NoRoom([in_channel])
        in_server = self.in_server(guild_id)
        if len(in_server) >= MOST_IN_A_SERVER:
            raise NoRoom(in_server)

    async def restore(self) -> None:
        """Load every saved tournament. Each stays asleep, with its clock stopped, until `wake`."""
        db, downtime = self.context.db, self.context.downtime
        for saved in await running.load_all(db):
            try:
                tournament = load_tournament(saved.snapshot)
            except Unreadable as error:
                log.error("Tournament %s: set aside, as it cannot be read: %s", saved.id, error)
                await saved_tables.set_aside(db, saved.id, str(error), "tournaments")
                continue
            self._admit(tournament, downtime.clock_stopped_at(saved.saved_at or downtime.now()))

    def wake(self, tournament: Tournament) -> None:
        """Start its clock, and tell the listeners how it stands."""
        live = self._all[tournament.id]
        live.wake()
        self.changed.notify(live.state)

    async def open(self, tournament: Tournament) -> None:
        """Save a new tournament and start its clock, or raise `NoRoom`."""
        # Shielded, so that cancelling the caller cannot leave the file ahead of memory.
        await asyncio.shield(self.context.tasks.watch(self._open(tournament)))

    async def open_next_week(self, finished_id: int) -> Tournament | None:
        """Open the sign-up that follows a weekly tournament, unless that is no longer wanted.

        One transaction saves both, so a kill can neither lose a week nor open it twice.
        """
        live = self._all[finished_id]
        # The first lock keeps an organiser's name from being copied while it is being erased.
        async with self._seating, live.lock:
            if not live.state.owes_next_week:
                return None
            now = self.context.now()
            following = timing.next_week(live.state, rounds.new_id(self.context.rng), now)
            async with (
                live.changing(timing.handed_over) as handed_over,
                self.context.db.transaction() as sql,
            ):
                await write(sql, handed_over, now)
                await write(sql, following, now)
            self._admit(following, self.context.now())
            self.wake(following)
        return following

    async def vacate(self, is_affected: Callable[[Tournament], bool]) -> None:
        """Call off these tournaments, because their channel has been deleted."""
        for tournament in filter(is_affected, self):
            try:
                await self.change(tournament.id, rounds.call_off)
            except StoreError as error:
                log.warning("Tournament %s: could not be called off: %s", tournament.id, error)

    async def change(self, tournament_id: int, transition: Transition[Tournament]) -> None:
        await self._live(tournament_id).change(transition)

    async def start(self, tournament: Tournament, person: Person) -> None:
        """Begin the first round early, because someone pressed Start."""
        live = self._live(tournament.id)
        first_round = await live.first_round()

        def start(current: Tournament) -> Tournament:
            entries.require_start(current, person)
            return first_round(current)

        await live.change(start)

    async def forget(self, user_id: int, anonymous_id: int) -> None:
        """Erase a person from every tournament, present and past."""
        forget = partial(entries.forget, user_id=user_id, anonymous_id=anonymous_id)
        # The lock keeps a table from being made meanwhile with the name that is being erased.
        async with self._seating:
            for live in list(self._all.values()):
                await live.change(forget)
            await finished.forget_in_snapshots(self.context.db, user_id, anonymous_id)

    async def discard(self, tournament: Tournament) -> None:
        """Let go of a finished tournament, once its last bracket has been shown."""
        self._all.pop(tournament.id, None)
        try:
            await running.discard(self.context.db, tournament.id)
        except StoreError as error:
            log.warning("Tournament %s: stays until the next start: %s", tournament.id, error)

    def table_of(self, heat: Heat) -> LiveTable | None:
        return self.tables.get(heat.table_id)

    def verdict(self, table_id: int) -> Verdict | None:
        """Return who goes on from a table, if it is of an open tournament's latest round."""
        live = self._waiting_for(table_id)
        return verdict_on(live.state, table_id) if live else None

    def without_thread(self, tournament: Tournament) -> Heat | None:
        """Return a heat whose table is yet to be opened, or has lost its thread."""
        if tournament.finish:
            return None
        for heat in heats.undecided(tournament):
            live = self.table_of(heat)
            if not live or live.table.channel_lost:
                return heat
        return None

    async def seat(self, tournament_id: int, heat: Heat, thread_id: int) -> LiveTable:
        """Open a heat's table in this thread, or move it there.

        The table's id was fixed with the round, so no restart can open it twice.
        """
        if live := self.table_of(heat):
            await live.change(lambda t: replace(t, channel_id=thread_id, channel_lost=False))
            return live
        async with self._seating:
            tournament = self._all[tournament_id].state
            table = heats.dealt_table(tournament, heat, thread_id, self.context.rng)
            return await self.tables.open(table)

    def needs_tending(self, tournament: Tournament) -> bool:
        """Whether one of its tables lacks a thread, or has not heard of a change."""
        return bool(self.without_thread(tournament) or self._out_of_step(tournament))

    async def tell_tables(self, tournament: Tournament) -> None:
        """Tell its tables who has withdrawn, or that it has finished."""
        for live in self._out_of_step(tournament):
            await live.change(partial(heats.in_step, tournament))

    def _out_of_step(self, tournament: Tournament) -> list[LiveTable]:
        tables = filter(None, map(self.table_of, heats.undecided(tournament)))
        return [live for live in tables if heats.in_step(tournament, live.table) is not live.table]

    def _live(self, tournament_id: int) -> LiveTournament:
        if tournament_id not in self._all:
            raise Refused(TournamentWhy.TOURNAMENT_OVER)
        return self._all[tournament_id]

    def _waiting_for(self, table_id: int) -> LiveTournament | None:
        """Return the open tournament whose latest round has this table."""
        for live in self._all.values():
            if not live.state.finish and heats.has_table(live.state, table_id):
                return live
        return None

    def _admit(self, tournament: Tournament, clock_stopped_at: float) -> None:
        live = LiveTournament(self.context, tournament, clock_stopped_at, self.changed)
        self._all[tournament.id] = live

    async def _open(self, tournament: Tournament) -> None:
        async with self._opening:
            self.require_room(tournament.guild_id, tournament.channel_id)
            async with self.context.db.transaction() as sql:
                await write(sql, tournament, self.context.now())
            self._admit(tournament, self.context.now())
            self.wake(tournament)

    @asynccontextmanager
    async def _take_result(self, table: Table) -> AsyncIterator[Ruling]:
        """Record a table's result in its tournament. The table saves both in one transaction."""
        live = self._waiting_for(table.id)
        if not live:
            yield Ruling(verdict=None, save=None)
            return
        async with live.lock, live.changing(partial(heats.record, table=table)) as recorded:

            async def save(sql: Connection) -> None:
                await write(sql, recorded, self.context.now())
                await finished.save_match(sql, table.id, table.guild_id, recorded.round)

            yield Ruling(verdict_on(recorded, table.id), save)

    def _table_changed(self, live: LiveTable, before: Table) -> None:
        if live.table.policy != heats.POLICY:
            return
        if tournament := self._waiting_for(before.id):
            self.table_changed.notify(tournament.state)
