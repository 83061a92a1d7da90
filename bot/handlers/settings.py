"""A manager's settings."""

from dataclasses import replace

from bot.handlers.opening import usual_terms
from bot.handlers.presses import Press, number_in, people_picked, understood
from bot.handlers.services import Services
from bot.handlers.terms_menus import card_editor, edit_asked
from bot.languages import LANGUAGES
from bot.screens import settings as screens
from bot.screens.layout import notice
from bot.screens.names import visible
from bot.screens.refusals import explain
from bot.screens.terms import TITLE_WIDTH
from bot.store import boards, servers
from bot.store.servers import MOST_RULE_SETS, Server
from bot.tables.refusals import Refused, Why
from bot.tables.snapshot import dump_terms
from bot.transport.request import Request


async def show(
    services: Services, request: Request, press: Press | None = None, note: str = ""
) -> None:
    guild_id = _managed_server(request)
    server, saved = (
        await servers.load(services.db, guild_id),
        await servers.rule_sets(services.db, guild_id),
    )
    terms = usual_terms(server)
    editor = press and card_editor(press, terms, note)
    await request.show_menus(editor or screens.settings_screen(terms, saved, server.season, note))


async def defaults(services: Services, request: Request, press: Press) -> None:
    guild_id, note = _managed_server(request), ""
    if edit := edit_asked(request, press, await servers.rule_sets(services.db, guild_id)):

        def edited(saved: str | None) -> str:
            terms = edit(usual_terms(Server(terms=saved)))
            terms.check()
            return dump_terms(terms)

        try:
            await servers.edit_terms(services.db, guild_id, edited)
        except Refused as refused:
            note = explain(refused)
    await show(services, request, press, note)


async def server(services: Services, request: Request, press: Press) -> None:
    db, guild_id, note = services.db, _managed_server(request), ""
    with understood():
        match press.detail, *press.values:
            case "threads", value:
                await servers.choose(db, guild_id, "threads", value == "1")
            case "language", value:
                await _choose_language(services, guild_id, value if value in LANGUAGES else None)
            case "organisers", *roles:
                role = number_in(roles[0]) if roles else None
                await servers.choose(db, guild_id, "organiser_role", role)
            case ("list" | "unlist", _):
                season, listed = await servers.current_season(db, guild_id), press.detail == "list"
                for user_id in people_picked(request.interaction, press):
                    await boards.set_listed(db, guild_id, season, user_id, listed)
                    note = screens.listing_changed(user_id, listed=listed)
    saved = await servers.load(db, guild_id)
    unlisted = await boards.unlisted(db, guild_id, saved.season)
    await request.show_menus(screens.server_screen(saved, unlisted, note))


async def rule_sets(services: Services, request: Request, press: Press) -> None:
    db, guild_id, note = services.db, _managed_server(request), ""
    match press.detail, *press.values:
        case ("ask",):
            return await request.ask(screens.name_form())
        case "save", typed:
            try:
                await _save_rules(services, guild_id, visible(typed))
            except Refused as refused:
                note = explain(refused)
        case "delete", value:
            with understood():
                await servers.delete_rule_set(db, guild_id, number_in(value))
    await request.show_menus(screens.rule_sets_screen(await servers.rule_sets(db, guild_id), note))
    return None


async def season(services: Services, request: Request, press: Press) -> None:
    guild_id = _managed_server(request)
    if press.detail == "ask":
        current = await servers.current_season(services.db, guild_id)
        await request.show(screens.new_season_question(current))
    elif press.detail == "yes":
        begun = await servers.end_season(services.db, guild_id, press.number)
        current = await servers.current_season(services.db, guild_id)
        await request.show(notice(screens.season_answer(current, begun=begun)))
    else:
        await show(services, request)


async def _choose_language(services: Services, guild_id: int, language: str | None) -> None:
    """Games under way switch too."""
    await servers.choose(services.db, guild_id, "language", language)
    if not language:
        return
    if tournament := services.tournaments.in_server(guild_id):
        await services.tournaments.change(tournament.id, lambda t: replace(t, language=language))
    for live in services.tables:
        if live.table.guild_id == guild_id:
            await live.change(lambda table: replace(table, language=language))


async def _save_rules(services: Services, guild_id: int, name: str) -> None:
    if not 0 < len(name) <= TITLE_WIDTH:
        raise Refused(Why.NAME_NEEDED, most=TITLE_WIDTH)
    terms = replace(usual_terms(await servers.load(services.db, guild_id)), title=name)
    if not await servers.save_rule_set(services.db, guild_id, name, dump_terms(terms)):
        raise Refused(Why.TOO_MANY_RULE_SETS, most=MOST_RULE_SETS)


def _managed_server(request: Request) -> int:
    """Checked at every press, since the permission can be taken away with the page still open."""
    guild_id = request.guild_id
    if not request.interaction.permissions.manage_guild:
        raise Refused(Why.MANAGERS_ONLY)
    return guild_id
