"""All the tournaments of this process: their changes, their timers and their tables."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from aiosqlite import Connection
from pydantic import TypeAdapter

from bot.events import Listeners
from bot.store import boards, saved_tables, tournaments
from bot.store.schema import StoreError
from bot.tables import lobby
from bot.tables.live import LiveTable
from bot.tables.refusals import Refused, Why
from bot.tables.registry import TableRegistry
from bot.tables.seats import Person, Seat
from bot.tables.snapshot import Codec, Saved, Unreadable
from bot.tables.table import Table
from bot.tables.upgrades import TOURNAMENT
from bot.tables.views import Verdict
from bot.tasks import Timer
from bot.tournaments import tournament as steps
from bot.tournaments.bracket import Heat
from bot.tournaments.tournament import Tournament

log = logging.getLogger(__name__)

RETRY_SECONDS = 10

Step = Callable[[Tournament], Tournament]
SNAPSHOT = Codec(TypeAdapter(Saved[Tournament]), TOURNAMENT)


class TournamentRegistry:
    """Every change is made inside a transaction, so the database's one writer is their lock."""

    def __init__(self, tables: TableRegistry) -> None:
        self.changed: Listeners[Tournament] = Listeners()
        self.table_changed: Listeners[Tournament] = Listeners()
        self.tables = tables
        self.context = tables.context
        self._all: dict[int, Tournament] = {}
        self._timers: dict[int, Timer] = {}
        self._recording: dict[int, Tournament] = {}  # by table, until its result is committed
        self._seating = asyncio.Lock()
        self.context.referee = self._record
        self.context.changed.add(self._table_changed)

    def __iter__(self) -> Iterator[Tournament]:
        return iter(list(self._all.values()))

    def get(self, tournament_id: int) -> Tournament | None:
        return self._all.get(tournament_id)

    def in_server(self, guild_id: int) -> Tournament | None:
        return next((t for t in self if t.guild_id == guild_id and not t.finish), None)

    async def restore(self) -> None:
        """Their timers wait for `wake`."""
        for tournament_id, snapshot in await tournaments.load_all(self.context.db):
            try:
                self._all[tournament_id] = SNAPSHOT.load(snapshot)
            except Unreadable as error:
                log.error(
                    "Tournament %s: set aside, as it cannot be read: %s", tournament_id, error
                )
                await saved_tables.set_aside(
                    self.context.db, tournament_id, str(error), "tournaments"
                )

    def wake(self, tournament: Tournament) -> None:
        """Set its timer, and tell the listeners how it stands."""
        self._all[tournament.id] = tournament
        if timer := self._timers.pop(tournament.id, None):
            timer.cancel()
        if tournament.due_at and not tournament.finish:
            self._ring_in(tournament.due_at - self.context.now(), tournament)
        self.changed.notify(tournament)

    async def open(self, tournament: Tournament) -> None:
        def first() -> Tournament:
            if self.in_server(tournament.guild_id):
                raise Refused(Why.TOURNAMENT_EXISTS)
            return tournament

        await self._shielded(first)

    async def change(self, tournament_id: int, step: Step) -> None:
        def changed() -> Tournament:
            if not (tournament := self._all.get(tournament_id)):
                raise Refused(Why.TOURNAMENT_OVER)
            return step(tournament)

        await self._shielded(changed)

    async def start(self, tournament: Tournament, person: Person) -> None:
        advance = await self._advance(tournament)

        def step(current: Tournament) -> Tournament:
            steps.require_start(current, person)
            return advance(current)

        await self.change(tournament.id, step)

    async def forget(self, user_id: int, placeholder: int) -> None:
        # Not while a table is being made from names read earlier.
        async with self._seating:
            for each in self:
                if steps.forget(each, user_id, placeholder) is not each:
                    step = partial(steps.forget, user_id=user_id, placeholder=placeholder)
                    await self.change(each.id, step)

    async def discard(self, tournament: Tournament) -> None:
        """Let go of a finished one, once its last bracket has been shown."""
        self._all.pop(tournament.id, None)
        try:
            await tournaments.discard(self.context.db, tournament.id)
        except StoreError as error:
            log.warning("Tournament %s: stays until the next start: %s", tournament.id, error)

    def table_of(self, heat: Heat) -> LiveTable | None:
        return self.tables.get(heat.table_id)

    def verdict(self, guild_id: int, table_id: int) -> Verdict | None:
        tournament = self.in_server(guild_id)
        return steps.verdict(tournament, table_id) if tournament else None

    def without_thread(self, tournament: Tournament) -> Heat | None:
        """A table that is yet to be opened, or whose thread was deleted."""
        for heat in _undecided(tournament) if not tournament.finish else ():
            live = self.table_of(heat)
            if not live or live.table.channel_lost:
                return heat
        return None

    async def seat(self, tournament_id: int, heat: Heat, thread_id: int) -> LiveTable:
        """The table's id was fixed with the round, so no restart can open it twice."""
        if live := self.table_of(heat):
            await live.change(lambda t: replace(t, channel_id=thread_id, channel_lost=False))
            return live
        async with self._seating:
            t = self._all[tournament_id]
            seats = tuple(Seat(t.entrants[n].name, t.entrants[n].user_id) for n in heat.players)
            table = Table(heat.table_id, t.guild_id, thread_id, 0, t.terms, seats)
            table = replace(table, refereed=True, language=t.language)
            return await self.tables.open(lobby.first_deal(table, self.context.rng))

    def needs_tending(self, tournament: Tournament) -> bool:
        return bool(self.without_thread(tournament) or self._to_tell(tournament))

    async def tell_tables(self, tournament: Tournament) -> None:
        for live in self._to_tell(tournament):
            await live.change(partial(steps.told, tournament))

    def _to_tell(self, tournament: Tournament) -> list[LiveTable]:
        tables = filter(None, map(self.table_of, _undecided(tournament)))
        return [live for live in tables if steps.told(tournament, live.table) is not live.table]

    async def _shielded(self, change: Callable[[], Tournament]) -> None:
        async def commit() -> None:
            async with self.context.db.transaction() as sql:
                tournament = await self._save(sql, change())
            self.wake(tournament)

        # A cancelled caller must not separate the commit from the swap.
        await asyncio.shield(self.context.tasks.watch(commit()))

    async def _save(self, sql: Connection, tournament: Tournament) -> Tournament:
        t = steps.settle(tournament, self.context.now())
        champion = t.champion.user_id if t.champion else None
        snapshot = SNAPSHOT.dump(t)
        await tournaments.save(
            sql, t.id, t.guild_id, snapshot, is_open=not t.finish, champion=champion
        )
        return t

    async def _record(self, table: Table, sql: Connection) -> Verdict | None:
        if not (tournament := self.in_server(table.guild_id)):
            return None
        recorded = self._recording[table.id] = await self._save(
            sql, steps.record(tournament, table)
        )
        return steps.verdict(recorded, table.id)

    def _table_changed(self, live: LiveTable, before: Table) -> None:
        table = live.table
        if table.refereed:
            recorded = self._recording.pop(table.id, None)
            if recorded and live.placings:
                self.wake(recorded)
            elif tournament := self.in_server(table.guild_id):
                self.table_changed.notify(tournament)

    async def _advance(self, tournament: Tournament) -> Step:
        ratings = await boards.ratings(self.context.db, tournament.guild_id)
        ids = iter(lambda: self.context.rng.getrandbits(62), None)
        return lambda current: steps.advance(current, ratings, ids)

    def _ring_in(self, delay: float, tournament: Tournament) -> None:
        self._timers[tournament.id] = self.context.tasks.later(delay, self._ring, tournament)

    async def _ring(self, due: Tournament) -> None:
        try:
            if not self.context.downtime.holds(due.guild_id):
                advance = await self._advance(due)
                # Any change since has set its own timer.
                await self.change(due.id, lambda now: advance(now) if now is due else now)
        except StoreError as error:
            log.warning("Tournament %s: could not save, will try again: %s", due.id, error)
        finally:
            if self.get(due.id) is due:
                self._ring_in(RETRY_SECONDS, due)


def _undecided(tournament: Tournament) -> list[Heat]:
    heats = tournament.bracket.heats if tournament.bracket else ()
    return [heat for heat in heats if heat.through is None]
