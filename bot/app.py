"""The Discord client, with everything wired to it."""

import logging
from random import Random, SystemRandom
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.delivery.boundary import serve
from bot.delivery.errors import FAILED, describe
from bot.delivery.request import Request
from bot.delivery.router import route
from bot.delivery.venue import Venue
from bot.delivery.wire import NO_PINGS, now
from bot.players.thinker import Thinker
from bot.settings import Settings
from bot.store import saved_tables
from bot.store.database import Database
from bot.store.files import shard_of
from bot.store.schema import StoreError
from bot.tables.chores import Chores
from bot.tables.live import House, LiveTable
from bot.tables.refusals import Refused, Why
from bot.tables.room import Room
from bot.tables.table import Table
from cogs.eights import Eights

log = logging.getLogger(__name__)

DAY = 24 * 3600
SHUTDOWN_SECONDS = 8  # within the 10 that Docker allows


class EightsBot(commands.AutoShardedBot):
    def __init__(
        self,
        settings: Settings,
        db: Database,
        rng: Random | None = None,
        chores: Chores | None = None,
    ) -> None:
        sharding: dict[str, Any] = {"shard_count": settings.shard_count}
        if shards := settings.shards:
            sharding["shard_ids"] = list(shards.ids)
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=NO_PINGS,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            **sharding,
        )
        self._move_log_days = settings.move_log_days
        self._thinker = Thinker(settings.search_workers)
        self._cut_off: set[int] = set()  # shards
        house = House(
            db,
            self._thinker,
            rng or SystemRandom(),
            now,
            settings.computer_pause,
            hears=lambda table: self._shard_of(table) not in self._cut_off,
            chores=chores or Chores(),
        )
        self.venue = Venue(self, Room(house))
        self._asleep: list[LiveTable] = []
        self.tree.error(self._on_command_error)
        self._watch_last_messages()

    async def setup_hook(self) -> None:
        # Presses can arrive before on_ready, so the tables must be back before connecting.
        await self.venue.room.restore()
        self._asleep = list(self.venue.room)[::-1]
        await self.add_cog(Eights(self.venue))
        self.venue.chores.start(self.venue.deck.upload())
        self.venue.chores.start(self._prune_daily())
        # Not awaited: a rate limit on it would keep every game offline.
        self.venue.chores.start(self._register_commands())

    async def on_shard_ready(self, shard_id: int) -> None:
        """Each shard's tables wait for it, so that no clock runs while its players are unheard."""
        waking = [live for live in self._asleep if self._shard_of(live.table) == shard_id]
        self._asleep = [live for live in self._asleep if self._shard_of(live.table) != shard_id]
        await self.venue.wake(waking)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._cut_off.add(shard_id)

    async def on_shard_connect(self, shard_id: int) -> None:
        self._cut_off.discard(shard_id)

    on_shard_resumed = on_shard_connect

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await route(self.venue, interaction)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.venue.vacate(lambda table: table.channel_id == channel.id)

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self.venue.vacate(lambda table: table.channel_id == thread.thread_id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.venue.vacate(lambda table: table.guild_id == guild.id)

    async def finish(self) -> None:
        """Let what is in flight end, and start nothing more."""
        await self.venue.chores.finish(SHUTDOWN_SECONDS)
        self._thinker.close()

    def _shard_of(self, table: Table) -> int:
        return shard_of(table.guild_id, self.shard_count or 1)

    async def _register_commands(self) -> None:
        try:
            await self.tree.sync()
        except FAILED as error:
            log.warning("Could not register the commands; any earlier stay: %s", describe(error))

    async def _prune_daily(self) -> None:
        self.venue.chores.later(DAY, self._prune_daily)
        try:
            await saved_tables.prune_moves(self.venue.db, now() - self._move_log_days * DAY)
        except StoreError as error:
            log.warning("Could not prune the move log: %s", error)

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Commands catch their own errors, so this is one that discord.py could not match."""

        async def refuse(venue: Venue, request: Request) -> None:
            raise Refused(Why.UNKNOWN_COMMAND)

        log.warning("Channel %s: a command was not understood: %s", interaction.channel_id, error)
        if interaction.type is discord.InteractionType.application_command:
            await serve(self.venue, interaction, refuse)

    def _watch_last_messages(self) -> None:
        """discord.py drops a press's `last_message_id` for a cached channel, so read it first."""
        parsers = self._connection.parsers
        parse = parsers["INTERACTION_CREATE"]

        def parse_interaction(data: dict[str, Any]) -> None:
            channel = data.get("channel", {})
            if last := channel.get("last_message_id"):
                # Outside this call, where an error would end the gateway connection.
                self.loop.call_soon(self.venue.saw, int(channel["id"]), int(last))
            parse(data)

        parsers["INTERACTION_CREATE"] = parse_interaction
