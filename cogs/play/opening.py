"""Opening a new table, in the channel where it was asked for or in a thread."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import discord

from bot.publishing.single_mention import ping_role
from bot.routing import places
from bot.routing.feature import Services
from bot.routing.opening import new_lobby, open_in_thread
from bot.routing.presses import Press
from bot.routing.start_options import StartOptions, default_terms
from bot.screens import confirmations, mentions
from bot.screens.refusals import explain
from bot.screens.without_a_server import needs_a_server
from bot.screens.words import message_link
from bot.store import servers
from bot.store.servers import Server
from bot.tables import endings, lobby
from bot.tables.refusals import Refused, Why
from bot.tables.table import Table
from bot.transport.channels import invite_link
from bot.transport.errors import ForcedPrivate
from bot.transport.request import Request


async def start(services: Services, request: Request, options: StartOptions) -> None:
    """`/eights start`. If the channel has a table already, it offers one in a thread."""
    server = await servers.load(services.db, request.guild_id)
    table = _lobby_for(request, server, options)
    if request.location.alone:
        table = _dealt_against_computers(services, request, table)
    if not await try_to_open(services, request, server, table):
        await offer_thread(services, request, 0, options.as_detail())
    _ping_role(services, request)


async def start_in_thread(
    services: Services, request: Request, press: Press, options: StartOptions
) -> None:
    """Take up the offer that `/eights start` made in a channel that had a table already."""
    server = await servers.load(services.db, request.guild_id)
    await open_in_thread(services, request, _lobby_for(request, server, options))
    _ping_role(services, request)


async def copy_in_thread(services: Services, request: Request, press: Press) -> None:
    """Open a table in a thread, on the same terms as the one that had no seat for this person."""
    server = await servers.load(services.db, request.guild_id)
    terms = default_terms(server)
    if full := services.tables.in_channel(request.channel_id):
        terms = full.table.terms
    await open_in_thread(services, request, new_lobby(request, server, terms, []))
    _ping_role(services, request)


@asynccontextmanager
async def offering_another_table(request: Request) -> AsyncIterator[None]:
    """Wrap a request for a seat. If there is none to be had, offer a new table in a thread."""
    try:
        yield
    except Refused as refused:
        if refused.why not in (Why.TABLE_FULL, Why.LAST_HAND, Why.NOT_INVITED):
            raise
        await _offer_new_table(request, explain(refused), 0, "")


async def offer_thread(services: Services, request: Request, table_id: int, detail: str) -> None:
    """Say that the channel has a table, with a link to it, and offer a new one in a thread.

    `table_id` and `detail` go into the button's custom id, and say what table it is to open.
    """
    message_id = None
    if live := services.tables.in_channel(request.channel_id):
        publisher = services.publishers.attending(request, live)
        await request.post_table_if_due()  # first, since it may post the table anew
        message_id = publisher.table.message_id
    address = message_link(request.guild_id, request.channel_id, message_id)
    await _offer_new_table(request, confirmations.table_link(address), table_id, detail)


async def _offer_new_table(request: Request, why: str, table_id: int, detail: str) -> None:
    """Say why this table will not do. Offer one in a thread, or say that threads need a server."""
    if request.location.installed:
        await request.reply(confirmations.new_table_offer(why, table_id, detail))
    else:
        await request.reply(needs_a_server(invite_link(request.interaction.client), why))


async def try_to_open(services: Services, request: Request, server: Server, table: Table) -> bool:
    """Save and show a table where the server wants its games.

    Returns False, having answered nothing, if the channel has a table already.
    """
    wants_thread = server.threads and request.location.installed
    if wants_thread and not isinstance(request.interaction.channel, discord.Thread):
        await open_in_thread(services, request, table)
        return True
    await places.require_playable(services, request)
    await places.keep_records(services, request)
    try:
        publisher = services.publishers.serving(request, await services.tables.open(table))
    except Refused as refused:
        if refused.why is Why.TABLE_EXISTS:
            return False
        raise
    publisher.announce((mentions.invited, sorted(table.invited)))
    try:
        await publisher.table.reply_with(request)
    except ForcedPrivate:
        await publisher.live.change(endings.stop)  # nobody else could see it
        raise
    await publisher.hand(table.host_id).open(request)
    return True


def _ping_role(services: Services, request: Request) -> None:
    """Tell the server's role about the lobby that a request opened, if anyone can join it."""
    live, channel = services.tables.get(request.interaction.id), request.interaction.channel
    if not request.location.installed:
        return  # it may have chosen a role before it removed the bot
    if not live or live.table.match or live.table.locked:
        return
    if isinstance(channel, discord.Thread) and channel.is_private():
        return
    table = live.table
    compose = partial(mentions.lobby_open, request.person.name, table.channel_id)
    services.tasks.start(
        ping_role(services.publishing, table.guild_id, request.channel_id, table.language, compose)
    )


def _dealt_against_computers(services: Services, request: Request, table: Table) -> Table:
    """Skip the lobby, for someone whom nobody can join. They get a computer if they have none."""
    if len(table.seats) == 1:
        return lobby.start_against_computer(table, request.person, services.rng)
    return lobby.first_deal(table, services.rng)


def _lobby_for(request: Request, server: Server, options: StartOptions) -> Table:
    terms = options.terms(default_terms(server))
    return new_lobby(request, server, terms, options.computer_levels())
