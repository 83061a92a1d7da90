"""The program: the Discord client with its cogs, and running it from first log line to last."""

import asyncio
import gc
import logging
import platform
import sys
from contextlib import suppress
from random import Random, SystemRandom
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.live.downtime import Downtime
from bot.operating.connection import GatewayConnection
from bot.operating.daily_backup import DailyBackup
from bot.operating.login import (
    LoginLimit,
    log_in_once,
    log_in_when_welcome,
    once_reachable,
    reaching_discord,
)
from bot.operating.logs import start_logging
from bot.operating.monitor import Monitor
from bot.operating.registration import CommandRegistration
from bot.operating.removals import Removals
from bot.operating.report import VERSION
from bot.operating.upkeep import Upkeep
from bot.players.thinker import Thinker
from bot.plumbing.signals import stop_signal
from bot.plumbing.tasks import BackgroundTasks
from bot.routing.boundary import serve
from bot.routing.feature import Services, make_services
from bot.routing.router import Router
from bot.settings import Settings
from bot.store.database import Database, open_database
from bot.store.files import check_usable
from bot.store.restoring import refuse_if_lost
from bot.tables.live import LiveTable, TableContext
from bot.tables.refusals import Refused, Why
from bot.tables.registry import TableRegistry
from bot.transport.api import Api
from bot.transport.channels import invite_link
from bot.transport.internals import watch_last_messages
from bot.transport.request import Request
from bot.transport.tokens import now
from bot.transport.translator import CommandTranslator
from cogs.daily.cog import DailyCog
from cogs.options.cog import OptionsCog
from cogs.play.cog import PlayCog
from cogs.privacy.cog import PrivacyCog
from cogs.records.cog import RecordsCog
from cogs.selftest.cog import SelfTestCog
from cogs.tournaments.cog import TournamentsCog

log = logging.getLogger(__name__)

# Everything that the bot does. Their buttons and lines appear on shared pages in this order.
COGS = (PlayCog, OptionsCog, DailyCog, TournamentsCog, RecordsCog, SelfTestCog, PrivacyCog)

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
        self.services = make_services(TableRegistry(context), Api(self, tasks, self._downtime))
        self.services.features.extend(cog(self.services) for cog in COGS)
        self.router = Router(self.services.features)
        self._asleep: list[LiveTable] = []
        self.connection = GatewayConnection(self, self._downtime)
        self._login_limit = LoginLimit(self)
        self.backup = DailyBackup(db, tasks, settings.backups)
        self.registration = CommandRegistration(self, tasks)
        self.removals = Removals(self, self.services, self.connection)
        self._upkeep = Upkeep(self.services, self.removals, settings.move_log_days)
        self.tree.error(self._on_command_error)
        self.services.last_message.add(self.services.publishers.note_last_message)
        watch_last_messages(self, self.services.last_message.notify)

    async def setup_hook(self) -> None:
        # Presses can arrive before on_ready, so the tables must be back before connecting.
        await self._downtime.restore()
        await self.services.card_words.load()
        await self.services.tables.restore()
        await self.services.publishers.restore()
        for feature in self.services.features:
            await feature.restore()
            # discord.py adds the whole of `/eights` again with each cog that has a part of it.
            await self.add_cog(feature, override=True)
        await self.tree.set_translator(CommandTranslator())
        self._asleep = list(self.services.tables)[::-1]
        self.services.tasks.start(self.services.emoji.upload())
        self.services.tasks.start(self._upkeep.start())
        # This runs in the background, or a rate limit on it would keep every game offline.
        self.services.tasks.start(self.registration.register())

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if not initial:  # the first login has waited before it opened a connection
            await self._login_limit.wait_for_turn()
        await super().before_identify_hook(shard_id, initial=initial)

    async def on_shard_ready(self, shard_id: int) -> None:
        """Wake a shard's restored games. Until now, their players could not have been heard."""
        self.connection.hold_unavailable_servers()
        waking = [live for live in self._asleep if self._shard_of(live.table.guild_id) == shard_id]
        self._asleep = [
            live for live in self._asleep if self._shard_of(live.table.guild_id) != shard_id
        ]
        await self.services.publishers.wake(waking)
        for feature in self.services.features:
            feature.wake(lambda guild_id: self._shard_of(guild_id) == shard_id)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self.router.route(self.services, interaction)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.services.tables.vacate(lambda table: table.channel_id == channel.id)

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

    async def finish(self) -> None:
        """Let what is in flight end, and start nothing more."""
        for feature in self.services.features:
            feature.close()
        await self.services.tasks.finish(SHUTDOWN_SECONDS)
        self._thinker.close()
        await self._downtime.note_uptime()

    def _shard_of(self, guild_id: int) -> int:
        return self.connection.shard_serving(guild_id)

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Answer a command that discord.py could not match. Handlers catch all other errors."""

        async def refuse(services: Services, request: Request) -> None:
            raise Refused(Why.UNKNOWN_COMMAND)

        log.warning("Channel %s: a command was not understood: %s", interaction.channel_id, error)
        if interaction.type is discord.InteractionType.application_command:
            await serve(self.services, interaction, refuse)


# uvloop takes less CPU than asyncio's own loop, but does not exist on Windows.
if sys.platform == "win32":
    run_loop = asyncio.run
else:
    import uvloop

    run_loop = uvloop.run


async def run(settings: Settings) -> None:
    """Run the bot until it is asked to stop, or cannot go on."""
    token, path = settings.token(), settings.database_path
    last_fault = start_logging(token)
    if not check_usable(path, settings.shards):
        refuse_if_lost(path, settings.backups)
        with suppress(ConnectionError), reaching_discord():
            await log_in_once(token)  # so that a bad token leaves no database behind
    log.info(
        "Starting Crazy Eights %s, on Python %s and discord.py %s.",
        VERSION,
        platform.python_version(),
        discord.__version__,
    )
    async with open_database(path) as db, EightsBot(settings, db) as bot:
        monitor = Monitor(
            bot.services, bot.connection, bot.registration, bot.removals, bot.backup, last_fault
        )
        async with monitor.watching():
            await _serve_until_stopped(bot, token)
        await db.check_health()
        if db.file_lost:
            raise db.file_lost
    log.info("Stopped. Every game is saved.")


async def _serve_until_stopped(bot: EightsBot, token: str) -> None:
    stopping = stop_signal()
    serving = asyncio.create_task(_serve(bot, token))
    try:
        await asyncio.wait([serving, stopping], return_when=asyncio.FIRST_COMPLETED)
        if serving.done():
            serving.result()  # raises whatever ended it
    finally:
        await bot.finish()
        serving.cancel()


async def _serve(bot: EightsBot, token: str) -> None:
    bot.connection.hold_until_connected()
    await log_in_when_welcome(bot, token)
    bot.backup.start()
    log.info("Restored %s tables. Invite the bot: %s", len(bot.services.tables), invite_link(bot))
    # Hide what is loaded by now from the garbage collector. It all stays for good, and skipping it
    # keeps each collection's pause short.
    gc.freeze()
    # Collect rarely. Only a closed table makes cyclic garbage, but every collection has to walk
    # the objects of all recent moves.
    gc.set_threshold(10_000, 2, 5)
    await once_reachable(bot.connect)
