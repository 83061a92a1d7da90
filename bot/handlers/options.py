"""The rules page, the host's options and the server's settings."""

from bot.handlers.opening import server_terms
from bot.handlers.services import Services
from bot.players.levels import Level
from bot.screens import setup
from bot.screens.ids import Press, understood
from bot.screens.layout import notice
from bot.screens.refusals import explain
from bot.screens.rules import rules_screen
from bot.store import servers
from bot.tables import lobby
from bot.tables.live import Step
from bot.tables.refusals import Refused, Why
from bot.tables.snapshot import dump_terms
from bot.tables.table import Table
from bot.tables.terms import Terms
from bot.transport.request import Request


async def rules(services: Services, request: Request) -> None:
    live = services.tables.in_channel(request.channel_id)
    terms = live.table.terms if live else await server_terms(services, request.guild_id)
    await request.reply(rules_screen(terms))


async def table_rules(services: Services, request: Request, press: Press) -> None:
    await request.reply(rules_screen(services.pressed(request, press.table_id).live.table.terms))


async def options(services: Services, request: Request, press: Press) -> None:
    live = services.pressed(request, press.table_id).live
    lobby.require_host(live.table, request.person)
    await request.reply(setup.options_screen(live.view))


async def amend(services: Services, request: Request, press: Press) -> None:
    def edit(terms: Terms) -> Terms:
        return setup.chosen_terms(terms, press.detail, press.values)

    await _change_lobby(services, request, press, lambda t: lobby.amend(t, request.person, edit))


async def computers(services: Services, request: Request, press: Press) -> None:
    def step(table: Table) -> Table:
        with understood():
            verb, which = press.values[0].split()
            level = None if verb == "remove" else Level(which)
        if level:
            return lobby.add_computer(table, request.person, level)
        return lobby.remove_computer(table, request.person, which)

    await _change_lobby(services, request, press, step)


async def settings(services: Services, request: Request, note: str = "") -> None:
    guild_id = _managed_server(request)
    terms = await server_terms(services, guild_id)
    current = await servers.current_season(services.db, guild_id)
    await request.show(setup.settings_screen(terms, current, note))


async def defaults(services: Services, request: Request, press: Press) -> None:
    guild_id = _managed_server(request)
    terms = setup.chosen_terms(await server_terms(services, guild_id), press.detail, press.values)
    try:
        terms.check()
    except Refused as refused:
        await settings(services, request, explain(refused))
    else:
        await servers.save_default_terms(services.db, guild_id, dump_terms(terms))
        await settings(services, request)


async def season(services: Services, request: Request, press: Press) -> None:
    guild_id = _managed_server(request)
    if press.detail == "ask":
        current = await servers.current_season(services.db, guild_id)
        await request.show(setup.new_season_question(current))
    elif press.detail == "yes":
        await servers.end_season(services.db, guild_id, press.number)
        current = await servers.current_season(services.db, guild_id)
        await request.show(notice(setup.season_begun(current)))
    else:
        await settings(services, request)


async def _change_lobby(services: Services, request: Request, press: Press, step: Step) -> None:
    live, note = services.pressed(request, press.table_id).live, ""
    try:
        await live.change(step)
    except Refused as refused:
        lobby.require_host(live.table, request.person)
        # Only a redraw puts the menu back: the app keeps showing what was picked.
        note = explain(refused)
    await request.show(setup.options_screen(live.view, note))


def _managed_server(request: Request) -> int:
    """Checked at every press, since the permission can be taken away with the page still open."""
    guild_id = request.guild_id
    if not request.interaction.permissions.manage_guild:
        raise Refused(Why.MANAGERS_ONLY)
    return guild_id
