"""Moving a server's champion's role to each new champion."""

import asyncio
from contextlib import suppress

import discord

from bot.store import roles as role_records
from bot.store import servers
from bot.store.database import Database
from bot.store.roles import Holder
from bot.tables.refusals import Refused
from bot.tournaments.refusals import TournamentWhy
from bot.transport import roles
from bot.transport.api import Api


class ChampionRoles:
    def __init__(self, db: Database, api: Api) -> None:
        self._db = db
        self._api = api
        # Without this, two champions crowned at once could each take the role from the other.
        self._moving = asyncio.Lock()

    async def move_to(self, guild_id: int, user_id: int) -> None:
        """Give the server's role, if it has one, and take back what earlier champions got.

        This is safe to repeat. It refuses if the role cannot be given or is no longer harmless.
        """
        server = await servers.load(self._db, guild_id)
        if not server.champion_role:
            return
        role = roles.find_role(self._api, guild_id, server.champion_role)
        roles.require_harmless(role)
        roles.require_bot_can_give(role)
        try:
            async with self._moving:
                await self._move(role, user_id)
        except discord.Forbidden:
            raise Refused(TournamentWhy.BOT_LACKS_MANAGE_ROLES, role=role.mention) from None

    async def _move(self, role: discord.Role, user_id: int) -> None:
        # The record is written first and cleared last, so a kill leaves no holder unknown.
        await role_records.add_holder(self._db, role.guild.id, role.id, user_id)
        await roles.give(self._api, role.guild.id, role.id, user_id)
        for holder in await role_records.holders(self._db, role.guild.id):
            if holder == Holder(role.id, user_id):
                continue
            # A role that the server used earlier may by now be above the bot's own.
            with suppress(discord.Forbidden):
                await roles.take_away(self._api, role.guild.id, holder.role_id, holder.user_id)
                await role_records.remove_holder(self._db, holder.role_id, holder.user_id)
