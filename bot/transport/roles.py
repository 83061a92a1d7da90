"""Giving a role and taking it away, and whether that is safe and possible."""

from contextlib import suppress

import discord

from bot.tables.refusals import Refused
from bot.tournaments.refusals import TournamentWhy
from bot.transport.api import Api

# Whatever gives power over other people, their messages or the server.
MODERATING = discord.Permissions.elevated() | discord.Permissions(
    mention_everyone=True,
    manage_nicknames=True,
    manage_events=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    pin_messages=True,
    view_audit_log=True,
    view_guild_insights=True,
)

_MEMBER_ROLE = "/guilds/{guild_id}/members/{user_id}/roles/{role_id}"


def find_role(api: Api, guild_id: int, role_id: int) -> discord.Role:
    """Return one of a server's roles, or refuse if it has been deleted or is @everyone."""
    guild = api.client.get_guild(guild_id)
    role = None
    if guild:
        role = guild.get_role(role_id)
    if not role:
        raise Refused(TournamentWhy.ROLE_GONE)
    if role.is_default():
        raise Refused(TournamentWhy.ROLE_IS_EVERYONE)
    return role


def require_harmless(role: discord.Role) -> None:
    """Refuse a role that cannot be a prize: one that moderates anywhere, or that an app owns."""
    if role.managed:
        raise Refused(TournamentWhy.ROLE_MANAGED, role=role.mention)
    granted = role.permissions
    for channel in role.guild.channels:
        allowed, _denied = channel.overwrites_for(role).pair()
        granted = granted | allowed
    if (granted & MODERATING).value:
        raise Refused(TournamentWhy.ROLE_MODERATES, role=role.mention)


def require_bot_can_give(role: discord.Role) -> None:
    me = role.guild.me
    if not me.guild_permissions.manage_roles:
        raise Refused(TournamentWhy.BOT_LACKS_MANAGE_ROLES, role=role.mention)
    if not could_give(me, role):
        raise Refused(TournamentWhy.ROLE_ABOVE_BOT, role=role.mention)


def could_give(member: discord.Member, role: discord.Role) -> bool:
    """Whether Discord would let this member give the role to someone."""
    if member.id == role.guild.owner_id:
        return True
    return member.guild_permissions.manage_roles and member.top_role > role


async def give(api: Api, guild_id: int, role_id: int, user_id: int) -> None:
    await _call(api, "PUT", guild_id, role_id, user_id)


async def take_away(api: Api, guild_id: int, role_id: int, user_id: int) -> None:
    await _call(api, "DELETE", guild_id, role_id, user_id)


async def _call(api: Api, method: str, guild_id: int, role_id: int, user_id: int) -> None:
    # If the member has left or the role has been deleted, there is nothing to do.
    with suppress(discord.NotFound):
        ids = {"guild_id": guild_id, "user_id": user_id, "role_id": role_id}
        await api.as_bot(method, _MEMBER_ROLE, None, **ids)
