"""The Discord client, with everything wired to it."""

import logging
from random import Random, SystemRandom
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.handlers.boundary import serve
from bot.handlers.router import route
from bot.handlers.rule_names import correct_stored_names
from bot.handlers.services import Services
from bot.live.downtime import Downtime
from bot.operating.connection import GatewayConnection
from bot.operating.registration import CommandRegistration
from bot.operating.removals import Removals
from bot.operating.upkeep import Upkeep
from bot.players.thinker import Thinker
from bot.settings import Settings
from bot.store.database import Database
from bot.store.files import shard_of
from bot.tables.live import LiveTable, TableContext
from bot.tables.refusals import Refused, Why
from bot.tables.registry import TableRegistry
from bot.tasks import BackgroundTasks
from bot.transport.api import Api
from bot.transport.internals import watch_last_messages
from bot.transport.request import Request
from bot.transport.tokens import now
from bot.transport.translator import CommandTranslator
from cogs.eights import Eights

log = logging.getLogger(__name__)

SHUTDOWN_SECONDS = 8  # within the 10 that Docker allows


class EightsBot(commands.AutoShardedBot):
    def __init__(
        self,
        settings: Settings,
        db: Database,
        rng: Random | None = None,
        tasks: BackgroundTasks | None = None,
    ) -> None:
        sharding: dict[str, Any] = {"shard_count": settings.shard_count}
        if shards := settings.shards:
            sharding["shard_ids"] = list(shards.ids)
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            **sharding,
        )
        self._thinker = Thinker(settings.search_workers)
        tasks = tasks or BackgroundTasks()
        self._downtime = Downtime(db, tasks, now, self._shard_of)
        context = TableContext(
            db,
            self._thinker,
            rng or SystemRandom(),
            now,
            self._downtime,
            tasks,
            settings.computer_pause,
        )
        self.services = Services(TableRegistry(context), Api(self, tasks, self._downtime))
        self._asleep: list[LiveTable] = []
        self.connection = GatewayConnection(self, self._downtime)
        self.registration = CommandRegistration(self, tasks)
        self.removals = Removals(self, self.services, self.connection)
        self._upkeep = Upkeep(self.services, self.removals, settings.move_log_days)
        self.tree.error(self._on_command_error)
        watch_last_messages(self, self.services.note_last_message)

    async def setup_hook(self) -> None:
        # Presses can arrive before on_ready, so the tables must be back before connecting.
        await self._downtime.restore()
        await self.services.card_words.load()
        await correct_stored_names(self.services.db)
        await self.services.tables.restore()
        await self.services.publishers.restore()
        await self.services.tournaments.restore()
        await self.services.brackets.restore()
        await self.services.daily.dealer.restore()
        await self.tree.set_translator(CommandTranslator())
        self._asleep = list(self.services.tables)[::-1]
        await self.add_cog(Eights(self.services))
        self.services.tasks.start(self.services.emoji.upload())
        self.services.tasks.start(self._upkeep.start())
        self.services.tasks.start(self.services.daily_posts.start())
        # This runs in the background, or a rate limit on it would keep every game offline.
        self.services.tasks.start(self.registration.register())

    async def on_shard_ready(self, shard_id: int) -> None:
        """Wake a shard's restored games. Until now, their players could not have been heard."""
        self.connection.hold_unavailable_servers()
        waking = [live for live in self._asleep if self._shard_of(live.table.guild_id) == shard_id]
        self._asleep = [
            live for live in self._asleep if self._shard_of(live.table.guild_id) != shard_id
        ]
        await self.services.publishers.wake(waking)
        for tournament in self.services.tournaments:
            if self._shard_of(tournament.guild_id) == shard_id:
                self.services.tournaments.wake(tournament)
        self.services.tasks.start(self.services.champion_roles.catch_up())

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await route(self.services, interaction)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.services.tables.vacate(lambda table: table.channel_id == channel.id)
        await self.services.tournaments.vacate(lambda each: each.channel_id == channel.id)

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self.services.tables.vacate(lambda table: table.channel_id == thread.thread_id)

    async def on_raw_thread_update(self, thread: discord.RawThreadUpdateEvent) -> None:
        locked = bool(thread.data["thread_metadata"].get("locked"))
        await self.services.tables.note_thread_lock(thread.thread_id, locked=locked)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        # These may have been locked or unlocked while the bot was not listening.
        for thread in guild.threads:
            await self.services.tables.note_thread_lock(thread.id, locked=thread.locked)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.services.tables.vacate(lambda table: table.guild_id == guild.id)
        await self.services.tournaments.vacate(lambda each: each.guild_id == guild.id)

    async def finish(self) -> None:
        """Let what is in flight end, and start nothing more."""
        self.services.self_tests.end_all()
        await self.services.tasks.finish(SHUTDOWN_SECONDS)
        self._thinker.close()
        await self._downtime.note_uptime()

    def _shard_of(self, guild_id: int) -> int:
        return shard_of(guild_id, self.shard_count or 1)

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Answer a command that discord.py could not match. Handlers catch all other errors."""

        async def refuse(services: Services, request: Request) -> None:
            raise Refused(Why.UNKNOWN_COMMAND)

        log.warning("Channel %s: a command was not understood: %s", interaction.channel_id, error)
        if interaction.type is discord.InteractionType.application_command:
            await serve(self.services, interaction, refuse)
