"""A server's champion's role: making it, moving it to each new champion, and taking it back.

The bot gives only a role that it made itself. It cannot tell what any other role opens, because
Discord hides the overwrites of channels that the bot cannot see.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from bot.languages import ENGLISH, speaking
from bot.screens.layout import GOLD
from bot.store import servers
from bot.store.database import Database
from bot.store.schema import StoreError
from bot.tables.refusals import Refused
from bot.transport.api import Api
from bot.transport.errors import FAILED, describe
from cogs.tournaments.posts import roles
from cogs.tournaments.screens.settings import champion_role_name
from cogs.tournaments.store import role_holders as role_records
from cogs.tournaments.store.role_holders import Holder

log = logging.getLogger(__name__)


class ChampionRoles:
    """Each method is safe to repeat. Those that a person waits for refuse if Discord does."""

    def __init__(self, db: Database, api: Api) -> None:
        self._db = db
        self._api = api
        # By server. Without one, two champions crowned at once could each take the role from
        # the other, and a double tap would make two roles.
        self._locks: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def switch_on(self, guild_id: int, language: str) -> None:
        """Make the role now, so that the manager hears at once if that cannot be done."""
        async with self._locks[guild_id]:
            if not (await servers.load(self._db, guild_id)).own_champion_role:
                await self._make(guild_id, language)
            await servers.choose(self._db, guild_id, "gives_champion_role", value=True)

    async def switch_off(self, guild_id: int) -> None:
        """Take the role back. It is not deleted, since an admin may have restyled it."""
        async with self._locks[guild_id]:
            await servers.choose(self._db, guild_id, "gives_champion_role", value=False)
            await self._take_back(await role_records.holders(self._db, guild_id))

    async def move_to(self, guild_id: int, user_id: int, language: str) -> None:
        """Give the role, if the server wants that, and take back what earlier champions got."""
        async with self._locks[guild_id]:
            server = await servers.load(self._db, guild_id)
            if not server.gives_champion_role:
                return
            role_id = server.own_champion_role
            if not role_id or not await self._give(guild_id, role_id, user_id):
                role_id = await self._make(guild_id, language)
                await self._give(guild_id, role_id, user_id)
            earlier = await role_records.holders(self._db, guild_id)
            # A role that the server used earlier may by now be above the bot's own.
            with suppress(Refused):
                champion = Holder(guild_id, role_id, user_id)
                await self._take_back(holder for holder in earlier if holder != champion)

    async def take_from_forgotten(self, held: Iterable[Holder]) -> bool:
        """Take back the roles of someone who has just been erased. Returns whether that worked."""
        try:
            await self._take_back(held)
        except (Refused, *FAILED):
            return False
        return True

    async def catch_up(self) -> None:
        """On connecting, take back each role that is switched off or that the bot did not make."""
        for guild_id in await role_records.servers_with_stray_roles(self._db):
            guild = self._api.client.get_guild(guild_id)
            if not guild or guild.unavailable:
                continue
            try:
                await self._catch_up_in(guild_id)
            except Refused as refused:
                log.warning("Could not take back a champion's role: %s", refused.why.name)
            except (StoreError, *FAILED) as error:
                log.warning("Could not take back a champion's role: %s", describe(error))

    async def _catch_up_in(self, guild_id: int) -> None:
        server = await servers.load(self._db, guild_id)
        if not server.own_champion_role:
            # Whoever holds the role that was chosen under 1.2.0 gets its copy.
            for holder in await role_records.holders(self._db, guild_id):
                if holder.role_id == server.champion_role:
                    await self.move_to(guild_id, holder.user_id, ENGLISH)
        async with self._locks[guild_id]:
            server = await servers.load(self._db, guild_id)
            given = server.own_champion_role if server.gives_champion_role else None
            holders = await role_records.holders(self._db, guild_id)
            await self._take_back(holder for holder in holders if holder.role_id != given)

    async def _make(self, guild_id: int, language: str) -> int:
        """Make the role, with the name and colour of any that the server chose earlier."""
        server = await servers.load(self._db, guild_id)
        with speaking(server.language or language):
            name, colour = champion_role_name(), GOLD
        if earlier := roles.known_role(self._api, guild_id, server.champion_role):
            name, colour = earlier.name, earlier.colour.value
        role_id = await roles.create(self._api, guild_id, name, colour)
        await servers.choose(self._db, guild_id, "own_champion_role", role_id)
        return role_id

    async def _give(self, guild_id: int, role_id: int, user_id: int) -> bool:
        """Returns False if the role has been deleted."""
        # The record is written first and cleared last, so a kill leaves no holder unknown.
        await role_records.add_holder(self._db, guild_id, role_id, user_id)
        return await roles.give(self._api, guild_id, role_id, user_id)

    async def _take_back(self, holders: Iterable[Holder]) -> None:
        """Take each role that can be taken, and then refuse if there was one that cannot."""
        refusal = None
        for holder in holders:
            try:
                await roles.take_away(self._api, *holder)
            except Refused as refused:
                refusal = refused
            else:
                await role_records.remove_holder(self._db, holder.role_id, holder.user_id)
        if refusal:
            raise refusal
