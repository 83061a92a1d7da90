"""Whether the bot can run a game where it was asked to, and if not what to change."""

from collections.abc import Collection

import discord

from bot.languages import _, listed
from bot.routing.feature import Services
from bot.screens.refusals import PERMISSIONS
from bot.store import server_erasure
from bot.tables.refusals import Refused, Why
from bot.transport.channels import Channel, invite_link
from bot.transport.errors import Code
from bot.transport.places import place_of
from bot.transport.request import Request
from bot.transport.tokens import now

UNUSED_DAYS = 365


def require_server(request: Request) -> None:
    """Refuse anywhere but in a server that has added the app, and give the link that adds it."""
    if not request.location.installed:
        raise Refused(Why.NOT_IN_A_SERVER, link=invite_link(request.interaction.client))


async def keep_records(services: Services, request: Request) -> None:
    """Keep this place's records for another `UNUSED_DAYS`. Call this before storing any.

    Only a server that has the bot ever says that it has gone, so any other is erased once unused.
    """
    if not request.location.installed:
        due_at = now() + UNUSED_DAYS * 24 * 3600
        await server_erasure.plan_unless_used(services.db, request.guild_id, due_at)


async def require_playable(services: Services, request: Request) -> None:
    """Refuse unless the bot can post and edit a table in the request's channel."""
    if not request.location.installed:
        return  # permissions are given to a server's members, and the bot is not one
    channel = request.interaction.channel
    _require_bot_user(services, request)
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        _require_permissions(request, "view_channel", "connect", "send_messages")
        return
    if not isinstance(channel, discord.Thread):
        _require_permissions(request, "view_channel", "send_messages")
        return
    if channel.locked:
        raise Refused(Why.THREAD_LOCKED)
    if channel.is_private():
        # The bot can use a private thread only after joining it, and fetching it tells if it has.
        try:
            await request.channel.last_message_id()
        except discord.Forbidden:
            raise Refused(Why.THREAD_NOT_JOINED) from None
    _require_permissions(request, "view_channel", "send_messages_in_threads")


def thread_parent(services: Services, request: Request, *other_permissions: str) -> Channel:
    """Return the channel in which to open a thread, or refuse if the bot could not open one.

    That is the request's channel or, since a thread cannot hold another, that thread's parent.
    """
    require_server(request)
    _require_bot_user(services, request)
    parent = request.interaction.channel
    if isinstance(parent, discord.Thread):
        parent = parent.parent
    if not parent or not place_of(parent).threads:
        raise Refused(Why.NO_THREADS_HERE)
    for_threads = "view_channel", "create_public_threads", "send_messages_in_threads"
    _require_permissions(request, *for_threads, *other_permissions)
    return Channel(services.api, parent.id, place_of(parent))


async def create_thread(parent: Channel, name: str) -> int:
    """Open a thread and return its id. If Discord will not, refuse with the reason."""
    try:
        return await parent.create_thread(name)
    except discord.HTTPException as error:
        if error.code == Code.TOO_MANY_ACTIVE_THREADS:
            raise Refused(Why.SERVER_FULL_OF_THREADS) from None
        if error.code == Code.TITLE_BLOCKED:
            raise Refused(Why.THREAD_NAME_BLOCKED) from None
        if isinstance(error, discord.Forbidden):
            raise missing(["create_public_threads"]) from None
        raise


def missing(permissions: Collection[str]) -> Refused:
    """Return a refusal that names these permissions as Discord's settings do."""
    names = [f"**{_(PERMISSIONS[permission])}**" for permission in permissions]
    return Refused(Why.MISSING_PERMISSIONS, missing=listed(names))


def _require_permissions(request: Request, *permissions: str) -> None:
    allowed = request.interaction.app_permissions
    lacking = [permission for permission in permissions if not getattr(allowed, permission)]
    if lacking:
        raise missing(lacking)


def _require_bot_user(services: Services, request: Request) -> None:
    """Refuse if the server has the commands but not the bot as a member.

    Discord lists every server that the bot is a member of, so such a server is not in the cache.
    """
    client = services.api.client
    if not client.get_guild(request.guild_id):
        raise Refused(Why.NO_BOT_USER, link=invite_link(client))


def require_manager(request: Request) -> int:
    """Refuse anyone without Manage Server, and return the server's id.

    Every press checks this, since the permission can be taken away while a page is open.
    """
    require_server(request)
    if not is_manager(request):
        raise Refused(Why.MANAGERS_ONLY)
    return request.guild_id


def is_manager(request: Request) -> bool:
    return request.location.installed and request.interaction.permissions.manage_guild
