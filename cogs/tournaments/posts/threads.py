"""Giving each heat of a tournament's round a thread, and opening its table there."""

import discord

from bot.languages import speaking
from bot.plumbing.events import Listeners
from bot.publishing.publishers import Publishers
from bot.publishing.retry import Job, LoopGroup
from bot.transport.channels import SLOW_THREAD_SECONDS, Channel, find_channel
from bot.transport.errors import Code, is_temporary
from cogs.tournaments.registry import TournamentRegistry
from cogs.tournaments.rules.bracket import Heat
from cogs.tournaments.rules.rounds import call_off
from cogs.tournaments.rules.tournament import Tournament
from cogs.tournaments.screens.post import ThreadDelay, carrying_on, thread_name

RETRY_SECONDS = 30
MOST_REFUSALS = 20  # which is ten minutes, for an admin to give a permission back


class HeatThreads(Job[Tournament]):
    """Makes one thread at a time, so that other tables' calls never queue behind many of these."""

    action = "open a table"

    def __init__(
        self,
        tournament_id: int,
        registry: TournamentRegistry,
        publishers: Publishers,
        channel: Channel,
        loops: LoopGroup,
    ) -> None:
        self.loop = loops.add(self)
        self.delayed: Listeners[ThreadDelay] = Listeners()
        self.all_open: Listeners[()] = Listeners()  # the last table that lacked a thread has one
        self._tasks = loops.tasks
        self._tournament_id = tournament_id
        self._registry = registry
        self._publishers = publishers
        self._channel = channel
        self._refusals = 0  # in a row

    def next_work(self) -> Tournament | None:
        tournament = self._registry.get(self._tournament_id)
        if tournament and self._registry.needs_tending(tournament):
            return tournament
        return None

    async def attempt(self, tournament: Tournament) -> None:
        """Bring the open tables into line with the tournament, then open one that is missing."""
        await self._registry.tell_tables(tournament)
        if heat := self._registry.without_thread(tournament):
            await self._open_table(tournament, heat)

    def seconds_to_retry(self, error: Exception, earlier_failures: int) -> float:
        """Never give up, because a round cannot go on without its tables."""
        return RETRY_SECONDS

    async def _open_table(self, tournament: Tournament, heat: Heat) -> None:
        """Open a heat's table in a thread, or call the tournament off if there can be none."""
        slow_timer = self._tasks.later(SLOW_THREAD_SECONDS, self._report_slowness)
        try:
            with speaking(tournament.language):
                thread_id = await self._thread_for(tournament, heat)
        except discord.HTTPException as error:
            if is_temporary(error):
                raise
            self._refusals += 1
            if error.code != Code.UNKNOWN_CHANNEL and self._refusals < MOST_REFUSALS:
                self.delayed.notify(ThreadDelay.REFUSED)
                raise
            await self._registry.change(tournament.id, call_off)
            return
        finally:
            slow_timer.cancel()
        self._refusals = 0
        live = await self._registry.seat(tournament.id, heat, thread_id)
        self._publishers.of(live).refresh()
        if not self._registry.without_thread(tournament):
            self.all_open.notify()

    async def _report_slowness(self) -> None:
        if not self._refusals:
            self.delayed.notify(ThreadDelay.SLOW)

    async def _thread_for(self, tournament: Tournament, heat: Heat) -> int:
        """Return the thread that the heat had, if it can be played in again, or else a new one."""
        live = self._registry.table_of(heat)
        if live and await self._can_return_to(live.table.channel_id):
            return live.table.channel_id
        return await self._find_or_create_thread(thread_name(tournament, heat))

    async def _can_return_to(self, thread_id: int) -> bool:
        """Whether a thread can be seen and is unlocked. This raises if the bot may not post in it.

        A new thread would be no better then, because threads have their channel's permissions.
        """
        thread = find_channel(self._channel.api, thread_id)
        try:
            if await thread.is_locked():
                return False
            await thread.delete(await thread.post(carrying_on()))
        except discord.HTTPException as error:
            if error.code in (Code.UNKNOWN_CHANNEL, Code.NO_ACCESS):
                return False
            raise
        return True

    async def _find_or_create_thread(self, name: str) -> int:
        """Return an unused thread of this name. A kill just after making one leaves it behind."""
        for thread_id in await self._channel.empty_threads(name):
            if not self._registry.tables.in_channel(thread_id):
                return thread_id
        return await self._channel.create_thread(name)
