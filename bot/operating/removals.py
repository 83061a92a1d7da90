"""Erasing a server: 30 days after it removes the bot, or at once when the operator orders it.

A chat, or a server without the bot, is erased in the same way once it has long been unused.
"""

import asyncio
import logging
from contextlib import suppress

import discord
from discord.ext import commands

from bot.operating.connection import GatewayConnection
from bot.routing.feature import Services
from bot.routing.places import UNUSED_DAYS
from bot.store import server_erasure
from bot.store.chats import is_chat
from bot.store.schema import StoreError
from bot.tables import endings
from bot.transport.tokens import now

log = logging.getLogger(__name__)

KEEP_DAYS = 30


class Removals:
    """Only Discord's own word that a server removed the bot starts the 30 days.

    A server that is merely missing from the gateway's list gets a year from when that was noticed,
    since the bot may have been started with another application's token.
    """

    def __init__(
        self, client: commands.AutoShardedBot, services: Services, connection: GatewayConnection
    ) -> None:
        self._client = client
        self._services = services
        self._db = services.db
        self._connection = connection
        self._checking = asyncio.Lock()
        client.add_listener(self.note_missing_servers, "on_ready")
        client.add_listener(self._on_join, "on_guild_join")
        client.add_listener(self._on_remove, "on_guild_remove")
        self._strays: set[int] = set()
        if client.shard_ids:
            client.add_listener(self._note_if_stray, "on_interaction")

    async def erase_those_due(self) -> None:
        """Erase each server whose time has come, and spare each that has the bot back.

        Whatever fails is tried again by the next call.
        """
        if not self._client.shards:
            return  # the bot is still restoring its games, so it could not stop them all
        async with self._checking:
            try:
                for plan in await server_erasure.planned(self._db, now()):
                    await self._carry_out(plan)
            except StoreError as error:
                log.warning("Could not finish erasing servers, and will try again: %s", error)

    async def note_missing_servers(self) -> None:
        """Start the year of each stored server that the bot has left without hearing of it."""
        due_at = now() + UNUSED_DAYS * 24 * 3600
        try:
            for guild_id in await server_erasure.unplanned(self._db):
                if self._connection.covers(guild_id) and not self._client.get_guild(guild_id):
                    await server_erasure.plan_missing(self._db, guild_id, due_at)
        except StoreError as error:
            log.warning("Could not look for servers that have gone, and will try again: %s", error)

    async def _note_if_stray(self, interaction: discord.Interaction) -> None:
        """Note that a server of another process's shard lacks the bot, since it was heard here.

        The next start would otherwise take its rows for a sign of wrong SHARD_IDS.
        """
        guild_id = interaction.guild_id
        if guild_id and guild_id not in self._strays and self._connection.is_stray(guild_id):
            with suppress(StoreError):  # its next press tries again
                due_at = now() + UNUSED_DAYS * 24 * 3600
                await server_erasure.plan_unless_used(self._db, guild_id, due_at)
                self._strays.add(guild_id)

    async def _on_join(self, guild: discord.Guild) -> None:
        log.info("Joined server %s.", guild.id)
        await self.erase_those_due()

    async def _on_remove(self, guild: discord.Guild) -> None:
        log.info(
            "Left server %s. It is erased in %s days unless invited back.", guild.id, KEEP_DAYS
        )
        try:
            await server_erasure.plan(self._db, guild.id, now() + KEEP_DAYS * 24 * 3600)
        except StoreError as error:
            log.warning("Server %s: will be kept for a year instead: %s", guild.id, error)

    async def _carry_out(self, plan: server_erasure.Plan) -> None:
        if plan.ordered:
            await self._erase(plan.guild_id)
        elif not self._connection.covers(plan.guild_id):
            return  # it may have invited the bot back without our hearing of it
        elif self._client.get_guild(plan.guild_id):
            await server_erasure.cancel(self._db, plan.guild_id)
            log.info("Server %s has the bot back, and will not be erased.", plan.guild_id)
        elif plan.due_at <= now():
            await self._erase(plan.guild_id)

    async def _erase(self, guild_id: int) -> None:
        """Stop the server's games, which would otherwise write new rows, and erase its rows."""
        await self._stop_games(guild_id)
        while True:
            await server_erasure.erase(self._db, guild_id)
            self._strays.discard(guild_id)
            await self._services.card_words.load()
            # Go round again if someone there opened a game in the meantime.
            if not await self._stop_games(guild_id):
                break
        await self._services.tables.scrubber.scrub_soon()
        if is_chat(guild_id):
            log.info("Erased a chat.")  # its id may be made from a person's
        else:
            log.info("Erased server %s.", guild_id)

    async def _stop_games(self, guild_id: int) -> bool:
        """Stop a server's open games, and return whether it had any."""
        stopped = [await feature.forget_server(guild_id) for feature in self._services.features]
        for live in self._services.tables:
            if live.table.guild_id == guild_id and not live.table.ending:
                await live.change(endings.stop)
                stopped.append(True)
        return any(stopped)
