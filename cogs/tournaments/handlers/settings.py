"""A server's time zone, its champion's role, and the role that is told about games."""

import asyncio
from functools import partial

from bot.routing.places import require_manager
from bot.routing.presses import Number, Press
from bot.routing.server_settings import show_more
from bot.screens.refusals import explain
from bot.store import servers
from bot.store.servers import Server
from bot.tables.refusals import Refused, Why
from bot.transport.request import Request
from bot.transport.tokens import now
from cogs.tournaments.handlers.services import TournamentServices
from cogs.tournaments.posts import roles
from cogs.tournaments.posts.server_event import may_create_events
from cogs.tournaments.rules import timing, zones
from cogs.tournaments.screens import settings as screens


async def show(
    services: TournamentServices, request: Request, press: Press, note: str = ""
) -> None:
    server = await servers.load(services.db, require_manager(request))
    warnings = [note, *_problems(services, request.guild_id, server)]
    await request.show_menus(screens.nights_screen(server, now(), warnings))


async def switch_champion_role(
    services: TournamentServices, request: Request, press: Press, on: bool
) -> None:
    guild_id, note = require_manager(request), ""
    try:
        if on:
            await services.champion_roles.switch_on(guild_id, request.language)
        else:
            await services.champion_roles.switch_off(guild_id)
    except Refused as refused:
        note = explain(refused)
    await show(services, request, press, note)


async def choose_ping_role(
    services: TournamentServices, request: Request, press: Press, role_ids: list[Number]
) -> None:
    guild_id, role_id = require_manager(request), next(iter(role_ids), None)
    try:
        if role_id:
            roles.find_role(services.api, guild_id, role_id)
    except Refused as refused:
        await show(services, request, press, explain(refused))
        return
    await servers.choose(services.db, guild_id, "ping_role", role_id)
    await show(services, request, press)


async def show_zones(services: TournamentServices, request: Request, press: Press) -> None:
    require_manager(request)
    await request.show_menus(screens.zone_question(None, now()))


async def ask_for_city(services: TournamentServices, request: Request, press: Press) -> None:
    await request.ask(screens.search_form())


async def search_zones(
    services: TournamentServices, request: Request, press: Press, typed: str
) -> None:
    """Choose the zone that was named beyond doubt, or else offer all those that fit."""
    require_manager(request)
    if zone := await asyncio.to_thread(zones.certain, typed, now()):
        await choose_zone(services, request, press, zone)
    else:
        found = await asyncio.to_thread(zones.search, typed, now())
        await request.show_menus(screens.zone_question(found, now()))


async def choose_zone(
    services: TournamentServices, request: Request, press: Press, zone: str
) -> None:
    """Save the server's time zone, and move the sign-ups that go by it."""
    guild_id = require_manager(request)
    if zone not in await asyncio.to_thread(zones.known):
        raise Refused(Why.UNKNOWN_BUTTON)
    await servers.choose(services.db, guild_id, "time_zone", zone)
    move = partial(timing.in_zone, zone=zone, now=now())
    for tournament in services.tournaments.in_server(guild_id):
        await services.tournaments.change(tournament.id, move)
    await show(services, request, press)


def _problems(services: TournamentServices, guild_id: int, server: Server) -> list[str]:
    """Say what would keep the server's chosen roles and its events from working as things stand."""
    problems = []
    try:
        role = roles.known_role(services.api, guild_id, server.own_champion_role)
        if role and server.gives_champion_role:
            roles.require_bot_can_give(role)
    except Refused as refused:
        problems.append(explain(refused))
    try:
        if server.ping_role:
            role = roles.find_role(services.api, guild_id, server.ping_role)
            if not role.mentionable and not role.guild.me.guild_permissions.mention_everyone:
                problems.append(screens.role_is_silent(role.mention))
    except Refused as refused:
        problems.append(explain(refused))
    if not may_create_events(services.api, guild_id):
        problems.append(screens.no_events())
    return problems


async def choose_organisers(
    services: TournamentServices, request: Request, press: Press, role_ids: list[Number]
) -> None:
    """Choose the one role that may organise tournaments. With none picked, anyone may."""
    role_id = next(iter(role_ids), None)
    await servers.choose(services.db, require_manager(request), "organiser_role", role_id)
    await show_more(services, request, press)
