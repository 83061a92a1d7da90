"""A tournament in memory, which reminds its entrants and starts each round when that is due."""

import asyncio
from functools import partial

from aiosqlite import Connection

from bot.events import Listeners
from bot.live.state import Live, Transition
from bot.store import boards, past_tournaments, tournaments
from bot.tables.live import TableContext
from bot.tournaments import rounds, timing
from bot.tournaments.snapshot import dump_tournament
from bot.tournaments.tournament import Reminder, Tournament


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
        ratings = await boards.ratings(self._context.db, self.state.guild_id)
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
        if tournament.reminder is Reminder.WAITING:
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
    await tournaments.save(sql, id_, guild_id, snapshot, now, is_open=not tournament.finish)
    if tournament.finish and tournament.bracket:
        await past_tournaments.save(sql, id_, guild_id, snapshot, now)
    if champion := tournament.champion:
        await past_tournaments.save_title(sql, id_, guild_id, champion.user_id)
