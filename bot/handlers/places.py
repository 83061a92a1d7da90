"""Whether the bot can run a game where it was asked to, and if not what to change."""

from collections.abc import Collection

import discord

from bot.handlers.services import Services
from bot.languages import _, listed
from bot.screens.refusals import PERMISSIONS
from bot.tables.refusals import Refused, Why
from bot.transport.channels import Channel, invite_link
from bot.transport.places import place_of
from bot.transport.request import Request


async def require_playable(services: Services, request: Request) -> None:
    channel = request.interaction.channel
    _require_bot_user(services, request)
    if not isinstance(channel, discord.Thread):
        return _require(request, "view_channel", "send_messages")
    if channel.locked and not request.interaction.app_permissions.manage_threads:
        raise Refused(Why.THREAD_LOCKED)
    if channel.is_private():
        try:
            await request.channel.last_message_id()
        except discord.Forbidden:
            raise Refused(Why.THREAD_NOT_JOINED) from None
    return _require(request, "view_channel", "send_messages_in_threads")


def thread_parent(services: Services, request: Request, *also: str) -> Channel:
    """Where a new thread would go. A thread cannot hold one, but its parent may."""
    _require_bot_user(services, request)
    channel = request.interaction.channel
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    if not parent or not place_of(parent).threads:
        raise Refused(Why.NO_THREADS_HERE)
    _require(request, "view_channel", "create_public_threads", "send_messages_in_threads", *also)
    return Channel(services.api, parent.id, place_of(parent))


def missing(permissions: Collection[str]) -> Refused:
    names = [f"**{_(PERMISSIONS[permission])}**" for permission in permissions]
    return Refused(Why.MISSING_PERMISSIONS, missing=listed(names))


def _require(request: Request, *permissions: str) -> None:
    allowed = request.interaction.app_permissions
    if lacking := [permission for permission in permissions if not getattr(allowed, permission)]:
        raise missing(lacking)


def _require_bot_user(services: Services, request: Request) -> None:
    """Discord tells the bot of every server that it is a member of."""
    client = services.api.client
    if not client.get_guild(request.guild_id):
        raise Refused(Why.NO_BOT_USER, link=invite_link(client))
