"""Making a role, giving it and taking it away."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import discord

from bot.tables.refusals import Refused
from bot.transport.api import Api
from bot.transport.errors import Code
from cogs.tournaments.refusals import TournamentWhy

_MEMBER_ROLE = "/guilds/{guild_id}/members/{user_id}/roles/{role_id}"


def known_role(api: Api, guild_id: int, role_id: int | None) -> discord.Role | None:
    """Return one of a server's roles, as the gateway last told of it."""
    guild = api.client.get_guild(guild_id)
    if not guild or not role_id:
        return None
    return guild.get_role(role_id)


def find_role(api: Api, guild_id: int, role_id: int) -> discord.Role:
    """Return one of a server's roles, or refuse if it has been deleted or is @everyone."""
    role = known_role(api, guild_id, role_id)
    if not role:
        raise Refused(TournamentWhy.ROLE_GONE)
    if role.is_default():
        raise Refused(TournamentWhy.ROLE_IS_EVERYONE)
    return role


def require_bot_can_give(role: discord.Role) -> None:
    me = role.guild.me
    if not me.guild_permissions.manage_roles or me.top_role <= role:
        raise Refused(TournamentWhy.BOT_CANNOT_MANAGE_ROLE)


async def create(api: Api, guild_id: int, name: str, colour: int) -> int:
    """Make a role with no permissions, and return its id."""
    # If the permissions were left out, Discord would copy @everyone's.
    body = {"name": name, "color": colour, "permissions": "0"}
    with _explaining_refusals():
        role = await api.as_bot("POST", "/guilds/{guild_id}/roles", body, guild_id=guild_id)
    return int(role["id"])


async def give(api: Api, guild_id: int, role_id: int, user_id: int) -> bool:
    """Give a role to someone, unless they have left. Returns whether the role still exists."""
    try:
        await _call(api, "PUT", guild_id, role_id, user_id)
    except discord.NotFound as error:
        return error.code != Code.UNKNOWN_ROLE
    return True


async def take_away(api: Api, guild_id: int, role_id: int, user_id: int) -> None:
    # If the member has left or the role has been deleted, there is nothing to do.
    with suppress(discord.NotFound):
        await _call(api, "DELETE", guild_id, role_id, user_id)


async def _call(api: Api, method: str, guild_id: int, role_id: int, user_id: int) -> None:
    ids = {"guild_id": guild_id, "user_id": user_id, "role_id": role_id}
    with _explaining_refusals():
        await api.as_bot(method, _MEMBER_ROLE, None, **ids)


@contextmanager
def _explaining_refusals() -> Iterator[None]:
    """Turn Discord's refusal into one that says what an admin can do about it."""
    try:
        yield
    except discord.HTTPException as error:
        if error.code == Code.NEEDS_TWO_FACTOR:
            raise Refused(TournamentWhy.SERVER_NEEDS_TWO_FACTOR) from None
        if error.code == Code.TOO_MANY_ROLES:
            raise Refused(TournamentWhy.TOO_MANY_ROLES) from None
        if isinstance(error, discord.Forbidden):
            raise Refused(TournamentWhy.BOT_CANNOT_MANAGE_ROLE) from None
        raise
