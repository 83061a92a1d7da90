"""Keeping a thread, with its table, for each of a round's heats."""

import logging
from collections.abc import Callable

import discord

from bot.languages import speaking
from bot.publishing.posting import Poster
from bot.publishing.publishers import Publishers
from bot.screens.tournament import thread_name
from bot.store.schema import StoreError
from bot.tournaments.bracket import Heat
from bot.tournaments.registry import TournamentRegistry
from bot.tournaments.tournament import Tournament, call_off
from bot.transport.errors import FAILED, Code, may_pass

log = logging.getLogger(__name__)

RETRY_SECONDS = 30
MOST_REFUSALS = 20  # ten minutes, for an admin to give a permission back


class HeatThreads:
    def __init__(
        self,
        tournament_id: int,
        registry: TournamentRegistry,
        poster: Poster,
        publishers: Publishers,
        at_rest: Callable[[], None],
    ) -> None:
        self.busy = False
        self._id = tournament_id
        self._registry = registry
        self._poster = poster
        self._publishers = publishers
        self._at_rest = at_rest
        self._refusals = 0

    def refresh(self) -> None:
        if not self.busy and (tournament := self._registry.get(self._id)):
            self.busy = self._registry.needs_tending(tournament)
            if self.busy:
                self._registry.context.tasks.start(self._tend())

    async def _tend(self) -> None:
        """One at a time, so that other tables' calls are never far back in the queue."""
        registry = self._registry
        try:
            while (tournament := registry.get(self._id)) and registry.needs_tending(tournament):
                await registry.tell_tables(tournament)
                if heat := registry.without_thread(tournament):
                    await self._open(tournament, heat)
            self.busy = False
        except FAILED as error:
            self._poster.note("make a thread", error)
        except StoreError as error:
            log.warning("%s: could not save a table: %s", self._poster.owner, error)
        finally:
            if self.busy:
                registry.context.tasks.later(RETRY_SECONDS, self._tend)
        self._at_rest()

    async def _open(self, tournament: Tournament, heat: Heat) -> None:
        with speaking(tournament.language):
            name = thread_name(tournament, heat)
        channel = self._poster.channel
        try:
            # A kill can fall between making a thread and recording it.
            empty = await channel.empty_threads(name)
            spare = (n for n in empty if not self._registry.tables.in_channel(n))
            thread_id = next(spare, None) or await channel.create_thread(name)
        except discord.HTTPException as error:
            self._refusals += not may_pass(error)
            if error.code != Code.UNKNOWN_CHANNEL and self._refusals < MOST_REFUSALS:
                raise
            await self._registry.change(self._id, call_off)
        else:
            self._refusals = 0
            self._publishers.of(await self._registry.seat(self._id, heat, thread_id)).refresh()
