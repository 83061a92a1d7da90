"""Posting a private page for the whole channel."""

from bot.routing.feature import Services
from bot.screens.layout import Layout
from bot.store import servers
from bot.transport.request import Request
from bot.transport.tokens import MessageHandle


async def public_language(services: Services, request: Request) -> str:
    """The language of a page for the whole channel: the server's, or else the presser's."""
    server = await servers.load(services.db, request.guild_id)
    return server.language or request.language


async def share(request: Request, page: Layout) -> MessageHandle:
    """Post a page for the whole channel."""
    # Defer first, or the post would be shown as a reply to a page that others cannot see.
    # With tokens only, a follow-up would be no better.
    if request.channel.place.channel_calls:
        await request.defer()
    return await request.reply(page, private=False)
