"""Giving each heat of a tournament's round a thread, and opening its table there."""

import discord

from bot.languages import speaking
from bot.publishing.publishers import Publishers
from bot.publishing.retry import LoopGroup, RetryLoop
from bot.screens.tournament import thread_name
from bot.tournaments.bracket import Heat
from bot.tournaments.registry import TournamentRegistry
from bot.tournaments.tournament import Tournament, call_off
from bot.transport.channels import Channel
from bot.transport.errors import Code, is_temporary

RETRY_SECONDS = 30
MOST_REFUSALS = 20  # which is ten minutes, for an admin to give a permission back


class HeatThreads:
    """Makes one thread at a time, so that other tables' calls never queue behind many of these."""

    def __init__(
        self,
        tournament_id: int,
        registry: TournamentRegistry,
        publishers: Publishers,
        channel: Channel,
        loops: LoopGroup,
    ) -> None:
        self.loop = RetryLoop(loops, "open a table", self._next_work, self._tend, _keep_trying)
        self._tournament_id = tournament_id
        self._registry = registry
        self._publishers = publishers
        self._channel = channel
        self._refusals = 0  # in a row

    def _next_work(self) -> Tournament | None:
        tournament = self._registry.get(self._tournament_id)
        if tournament and self._registry.needs_tending(tournament):
            return tournament
        return None

    async def _tend(self, tournament: Tournament) -> None:
        """Bring the open tables into line with the tournament, then open one that is missing."""
        await self._registry.tell_tables(tournament)
        if heat := self._registry.without_thread(tournament):
            await self._open_table(tournament, heat)

    async def _open_table(self, tournament: Tournament, heat: Heat) -> None:
        """Open a heat's table in a thread, or call the tournament off if there can be none."""
        with speaking(tournament.language):
            name = thread_name(tournament, heat)
        try:
            thread_id = await self._find_or_create_thread(name)
        except discord.HTTPException as error:
            if not is_temporary(error):
                self._refusals += 1
            if error.code != Code.UNKNOWN_CHANNEL and self._refusals < MOST_REFUSALS:
                raise
            await self._registry.change(tournament.id, call_off)
            return
        self._refusals = 0
        live = await self._registry.seat(tournament.id, heat, thread_id)
        self._publishers.of(live).refresh()

    async def _find_or_create_thread(self, name: str) -> int:
        """Return an unused thread of this name. A kill just after making one leaves it behind."""
        for thread_id in await self._channel.empty_threads(name):
            if not self._registry.tables.in_channel(thread_id):
                return thread_id
        return await self._channel.create_thread(name)


def _keep_trying(error: Exception, earlier_failures: int) -> float:
    """Never give up, because a round cannot go on without its tables."""
    return RETRY_SECONDS
