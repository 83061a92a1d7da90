"""All the tournaments of this process, and their tables."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

from bot.events import Listeners
from bot.live.state import Transition
from bot.store import saved_tables, tournaments
from bot.store.schema import StoreError
from bot.tables.live import LiveTable, Ruling
from bot.tables.refusals import Refused, Why
from bot.tables.registry import TableRegistry
from bot.tables.seats import Person
from bot.tables.snapshot import Unreadable
from bot.tables.table import Table
from bot.tables.views import Verdict
from bot.tournaments import heats
from bot.tournaments.bracket import Heat
from bot.tournaments.live import LiveTournament, write
from bot.tournaments.snapshot import load_tournament
from bot.tournaments.tournament import Tournament, forget, require_start

log = logging.getLogger(__name__)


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

    def in_server(self, guild_id: int) -> Tournament | None:
        """The server's open tournament."""
        return next((t for t in self if t.guild_id == guild_id and not t.finish), None)

    async def restore(self) -> None:
        """Load every saved tournament. Each stays asleep, with its clock stopped, until `wake`."""
        db, downtime = self.context.db, self.context.downtime
        for saved in await tournaments.load_all(db):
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
        """Save a new tournament and start its clock, or refuse if the server has one."""
        # Shielded, so that cancelling the caller cannot leave the file ahead of memory.
        await asyncio.shield(self.context.tasks.watch(self._open(tournament)))

    async def change(self, tournament_id: int, transition: Transition[Tournament]) -> None:
        await self._live(tournament_id).change(transition)

    async def start(self, tournament: Tournament, person: Person) -> None:
        """Begin the first round early, because someone pressed Start."""
        live = self._live(tournament.id)
        first_round = await live.next_round()

        def start(current: Tournament) -> Tournament:
            require_start(current, person)
            return first_round(current)

        await live.change(start)

    async def forget(self, user_id: int, anonymous_id: int) -> None:
        # The lock keeps a table from being made meanwhile with the name that is being erased.
        async with self._seating:
            for live in list(self._all.values()):
                await live.change(partial(forget, user_id=user_id, anonymous_id=anonymous_id))

    async def discard(self, tournament: Tournament) -> None:
        """Let go of a finished tournament, once its last bracket has been shown."""
        self._all.pop(tournament.id, None)
        try:
            await tournaments.discard(self.context.db, tournament.id)
        except StoreError as error:
            log.warning("Tournament %s: stays until the next start: %s", tournament.id, error)

    def table_of(self, heat: Heat) -> LiveTable | None:
        return self.tables.get(heat.table_id)

    def verdict(self, guild_id: int, table_id: int) -> Verdict | None:
        """Who went through from this table, if it is of an open tournament's latest round."""
        tournament = self.in_server(guild_id)
        return heats.verdict(tournament, table_id) if tournament else None

    def without_thread(self, tournament: Tournament) -> Heat | None:
        """A heat whose table is yet to be opened, or has lost its thread."""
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
            raise Refused(Why.TOURNAMENT_OVER)
        return self._all[tournament_id]

    def _admit(self, tournament: Tournament, clock_stopped_at: float) -> None:
        live = LiveTournament(self.context, tournament, clock_stopped_at, self.changed)
        self._all[tournament.id] = live

    async def _open(self, tournament: Tournament) -> None:
        async with self._opening:
            if self.in_server(tournament.guild_id):
                raise Refused(Why.TOURNAMENT_EXISTS)
            async with self.context.db.transaction() as sql:
                await write(sql, tournament, self.context.now())
            self._admit(tournament, self.context.now())
            self.wake(tournament)

    @asynccontextmanager
    async def _take_result(self, table: Table) -> AsyncIterator[Ruling]:
        """Record a table's result in its tournament. The table saves both in one transaction."""
        tournament = self.in_server(table.guild_id)
        if not tournament:
            yield Ruling(verdict=None, save=None)
            return
        live = self._all[tournament.id]
        async with live.lock, live.changing(partial(heats.record, table=table)) as recorded:
            save = partial(write, tournament=recorded, now=self.context.now())
            yield Ruling(heats.verdict(recorded, table.id), save)

    def _table_changed(self, live: LiveTable, before: Table) -> None:
        if live.table.policy == heats.POLICY and (tournament := self.in_server(before.guild_id)):
            self.table_changed.notify(tournament)
