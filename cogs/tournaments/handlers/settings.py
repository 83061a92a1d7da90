"""A server's time zone, its champion's role, and the role that is told about games."""

from functools import partial

from bot.routing.places import require_manager
from bot.routing.presses import Number, Press
from bot.routing.server_settings import show_more
from bot.screens.layout import notice
from bot.screens.refusals import explain
from bot.store import servers
from bot.store.servers import Server
from bot.tables.refusals import Refused, Why
from bot.transport.request import Request
from bot.transport.tokens import now
from cogs.tournaments.handlers.organising import organise, require_organiser
from cogs.tournaments.handlers.services import TournamentServices
from cogs.tournaments.posts import roles
from cogs.tournaments.posts.server_event import may_create_events
from cogs.tournaments.rules import timing, zones
from cogs.tournaments.screens import settings as screens
from cogs.tournaments.screens.settings import FROM_SETTINGS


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
    await request.show_menus(screens.zone_question(FROM_SETTINGS, None, now()))


async def ask_for_city(services: TournamentServices, request: Request, press: Press) -> None:
    await request.ask(screens.search_form(press.subject_id))


async def search_zones(
    services: TournamentServices, request: Request, press: Press, typed: str
) -> None:
    """Choose the zone that fits what was typed, or offer all those that do."""
    found = zones.search(typed)
    if len(found) == 1:
        await choose_zone(services, request, press, found[0])
    else:
        await request.show_menus(screens.zone_question(press.subject_id, found, now()))


async def choose_zone(
    services: TournamentServices, request: Request, press: Press, zone: str
) -> None:
    """Save the server's time zone, chosen in the settings or in answer to a command's question.

    In the second case, `press.subject_id` is the key of that command, which now goes ahead.
    """
    if zone not in zones.known():
        raise Refused(Why.UNKNOWN_BUTTON)
    if press.subject_id == FROM_SETTINGS:
        await _change_zone(services, require_manager(request), zone)
        await show(services, request, press)
        return
    server = await servers.load(services.db, request.guild_id)
    require_organiser(request, server)
    # An organiser may set a zone but not change one, and someone else may have set it meanwhile.
    if not server.time_zone:
        await _change_zone(services, request.guild_id, zone)
    saved = screens.zone_saved(server.time_zone or zone)
    options = services.waiting_for_zone.pop(press.subject_id, None)
    if not options:
        await request.show(notice(saved, screens.command_expired()))
        return
    await request.show(notice(saved))
    await organise(services, request, options)


async def _change_zone(services: TournamentServices, guild_id: int, zone: str) -> None:
    await servers.choose(services.db, guild_id, "time_zone", zone)
    move = partial(timing.in_zone, zone=zone, now=now())
    for tournament in services.tournaments.in_server(guild_id):
        await services.tournaments.change(tournament.id, move)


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
