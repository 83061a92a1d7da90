"""`Challenge`, under Apps on a person: a table for two, dealt as soon as they join it."""

from dataclasses import replace

import discord

from bot.routing.feature import Services
from bot.routing.opening import new_lobby, open_in_thread
from bot.routing.presses import Press
from bot.routing.start_options import default_terms
from bot.store import servers
from bot.store.servers import Server
from bot.tables import lobby
from bot.tables.refusals import Refused
from bot.tables.table import Table
from bot.transport.request import Request
from cogs.play import opening
from cogs.play.refusals import PlayWhy

DETAIL = "challenge"  # of a `New table` button whose subject is the person to challenge


async def in_this_channel(
    services: Services, request: Request, rival: discord.User | discord.Member
) -> None:
    """Open the table. If the channel is taken, offer a thread."""
    if rival.id == request.person.id:
        raise Refused(PlayWhy.CHALLENGING_ONESELF)
    if rival.bot:
        raise Refused(PlayWhy.CHALLENGING_A_BOT)
    if _is_out_of_reach(request, rival):
        raise Refused(PlayWhy.RIVAL_NOT_HERE)
    server = await servers.load(services.db, request.guild_id)
    table = _new_table(request, server, rival.id)
    if not await opening.try_to_open(services, request, server, table):
        await opening.offer_thread(services, request, rival.id, DETAIL)


async def in_thread(services: Services, request: Request, press: Press) -> None:
    server = await servers.load(services.db, request.guild_id)
    await open_in_thread(services, request, _new_table(request, server, press.subject_id))


def _is_out_of_reach(request: Request, rival: discord.User | discord.Member) -> bool:
    """Whether they are known not to see this channel. Discord does not say who is in a chat."""
    if isinstance(rival, discord.Member):
        allowed = rival.resolved_permissions
        return allowed is not None and not allowed.view_channel
    return request.location.installed or request.location.alone


def _new_table(request: Request, server: Server, rival_id: int) -> Table:
    table = new_lobby(request, server, default_terms(server), [])
    return replace(lobby.wait_for(table, request.person, [rival_id]), locked=True)
