"""Opening a new table: its lobby, and a thread for it."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from bot.languages import speaking
from bot.players.levels import Level
from bot.routing import places
from bot.routing.feature import Services
from bot.screens import confirmations, mentions
from bot.screens.layout import notice
from bot.screens.names import visible
from bot.screens.words import relative
from bot.store.servers import Server
from bot.tables import lobby
from bot.tables.policy import Policy
from bot.tables.refusals import Refused, Why
from bot.tables.table import Table
from bot.tables.terms import Terms
from bot.transport.channels import SLOW_THREAD_SECONDS, Channel
from bot.transport.errors import FAILED
from bot.transport.request import Request
from bot.transport.tokens import now


def new_lobby(request: Request, server: Server, terms: Terms, computers: list[Level]) -> Table:
    """A lobby hosted by whoever made the request. It is not saved or shown yet."""
    table = lobby.open_lobby(
        request.interaction.id,
        request.guild_id,
        request.channel_id,
        request.person,
        terms,
        computers,
    )
    return replace(
        table,
        language=server.language or request.language,
        policy=Policy(always_reachable=request.channel.place.channel_calls),
        locked=request.location.alone,
    )


async def open_in_thread(services: Services, request: Request, table: Table) -> None:
    """Make a thread, save and show a table there, and link to it from the channel."""
    host, parent = request.person, places.thread_parent(services, request)
    services.tables.require_free_host(table.guild_id, host.id)
    if wait := services.thread_limit.seconds_to_wait(host.id):
        raise Refused(Why.TOO_MANY_THREADS, when=relative(now() + wait))
    with services.opening_threads(host.id):
        with speaking(table.language):
            name = confirmations.thread_name(visible(host.name))
        thread_id = await _create_thread(services, request, parent, name)
        services.thread_limit.record(host.id)
        publisher = services.publishers.of(
            await services.tables.open(replace(table, channel_id=thread_id))
        )
        publisher.announce(
            (mentions.table_ready, [host.id]), (mentions.invited, sorted(table.invited))
        )
        publisher.refresh()
        with speaking(table.language):
            link = confirmations.thread_link(host.name, thread_id)
        if not request.on_private:
            await request.reply(link, private=False)
            return
        await request.update(notice(confirmations.your_thread(thread_id)))
    await request.channel.post(link)


async def _create_thread(services: Services, request: Request, parent: Channel, name: str) -> int:
    """Open a thread. If Discord's rate limit holds that up, tell the person why they wait."""
    creating = services.tasks.watch(places.create_thread(parent, name))
    await asyncio.wait([creating], timeout=SLOW_THREAD_SECONDS)
    if not creating.done():
        # The thread is on its way whether or not this can be said.
        with suppress(*FAILED):
            await request.show(notice(confirmations.thread_is_slow()))
    return await creating
