"""A tournament in memory, which starts each round when it is due."""

from aiosqlite import Connection

from bot.events import Listeners
from bot.live.state import Live, Transition
from bot.store import boards, tournaments
from bot.tables.live import TableContext
from bot.tournaments.snapshot import dump_tournament
from bot.tournaments.tournament import Tournament, advance, postponed, settle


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

    async def next_round(self) -> Transition[Tournament]:
        """The change that begins the next round. The first is seeded by today's ratings."""
        ratings = await boards.ratings(self._context.db, self.state.guild_id)
        table_ids = iter(lambda: self._context.rng.getrandbits(62), None)
        return lambda tournament: advance(tournament, ratings, table_ids)

    async def _settled(self, before: Tournament, state: Tournament, now: float) -> Tournament:
        return settle(state, now)

    async def _save(self, before: Tournament, state: Tournament, now: float) -> None:
        async with self._context.db.transaction() as sql:
            await write(sql, state, now)

    def _changed(self, before: Tournament) -> None:
        self._listeners.notify(self.state)

    def _due_at(self) -> float | None:
        if self.state.finish:
            return None
        return self.state.due_at

    async def _transition_when_due(self) -> Transition[Tournament]:
        return await self.next_round()

    def _postponed(self, seconds: float, now: float) -> Tournament:
        return postponed(self.state, seconds)


async def write(sql: Connection, tournament: Tournament, now: float) -> None:
    """Save a tournament, with its title if it has been won, inside a transaction."""
    id_, guild_id = tournament.id, tournament.guild_id
    snapshot = dump_tournament(tournament)
    await tournaments.save(sql, id_, guild_id, snapshot, now, is_open=not tournament.finish)
    if tournament.champion:
        await tournaments.save_title(sql, id_, guild_id, tournament.champion.user_id)
