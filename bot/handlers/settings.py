"""The pages of `/eights settings`, which need the Manage Server permission."""

from dataclasses import replace
from typing import Annotated

from bot.handlers.places import require_server
from bot.handlers.presses import Number, Press, one_of
from bot.handlers.records import announce_end_of_season
from bot.handlers.services import Services
from bot.handlers.start_options import default_terms
from bot.handlers.terms_edits import Edit, Page, saved_rules
from bot.languages import LANGUAGES
from bot.screens import settings as screens
from bot.screens.layout import notice
from bot.screens.options import SERVER, Editing
from bot.screens.refusals import explain
from bot.screens.without_a_server import no_settings
from bot.store import boards, daily_boards, servers, unlisted
from bot.store.servers import Server
from bot.tables.refusals import Refused, Why
from bot.tables.snapshot import dump_terms
from bot.transport.channels import invite_link
from bot.transport.request import Request
from bot.transport.tokens import now

Language = Annotated[str, one_of(LANGUAGES)]


async def show(services: Services, request: Request) -> None:
    if request.location.installed:
        await edit_defaults(services, request, edit=None, page=None)
    else:
        await request.reply(no_settings(invite_link(services.api.client)))


async def edit_defaults(
    services: Services, request: Request, edit: Edit | None, page: Page | None
) -> None:
    """Make any edit to the server's default terms. Then show `page`, or else the first page."""
    guild_id = require_manager(request)
    note = ""
    if edit:
        try:
            await save_defaults(services, guild_id, edit)
        except Refused as refused:
            note = explain(refused)
    server = await servers.load(services.db, guild_id)
    terms = default_terms(server)
    if page:
        screen = page(Editing(SERVER, terms, note))
    else:
        saved = await saved_rules(services.db, guild_id)
        screen = screens.settings_screen(terms, saved, server.season, note)
    await request.show_menus(screen)


async def show_more(services: Services, request: Request, press: Press, note: str = "") -> None:
    """Show the page behind `More settings`. The press's number is a page of people."""
    db, guild_id = services.db, require_manager(request)
    server = await servers.load(db, guild_id)
    people = screens.People(
        ranked=await boards.everyone_listed(db, guild_id, now()),
        daily=await daily_boards.names(db, guild_id),
        taken_off=await unlisted.names(db, guild_id, server.season),
    )
    await request.show_menus(screens.server_screen(server, people, press.number, note))


async def choose_threads(services: Services, request: Request, press: Press, threads: bool) -> None:
    """Choose whether every game is played in a thread."""
    await servers.choose(services.db, require_manager(request), "threads", threads)
    await show_more(services, request, press)


async def choose_language(
    services: Services, request: Request, press: Press, language: Language | None = None
) -> None:
    """Choose the language of public messages. With none, each table has its host's."""
    guild_id = require_manager(request)
    await servers.choose(services.db, guild_id, "language", language)
    if language:
        await _switch_open_games(services, guild_id, language)
    await show_more(services, request, press)


async def choose_organisers(
    services: Services, request: Request, press: Press, role_ids: list[Number]
) -> None:
    """Choose the one role that may organise tournaments. With none picked, anyone may."""
    role_id = next(iter(role_ids), None)
    await servers.choose(services.db, require_manager(request), "organiser_role", role_id)
    await show_more(services, request, press)


async def put_on_boards(
    services: Services, request: Request, press: Press, user_ids: list[Number]
) -> None:
    await _set_listed(services, request, press, user_ids, listed=True)


async def take_off_boards(
    services: Services, request: Request, press: Press, user_ids: list[Number]
) -> None:
    await _set_listed(services, request, press, user_ids, listed=False)


async def ask_about_new_season(services: Services, request: Request, press: Press) -> None:
    current = await servers.current_season(services.db, require_manager(request))
    await request.show(screens.new_season_question(current))


async def start_new_season(services: Services, request: Request, press: Press) -> None:
    """End the season that the press names, unless it has ended since the question was asked."""
    guild_id = require_manager(request)
    begun = await servers.end_season(services.db, guild_id, press.number)
    current = await servers.current_season(services.db, guild_id)
    await request.show(notice(screens.season_answer(current, begun=begun)))
    if begun:
        await announce_end_of_season(services, request, press.number)


async def keep_season(services: Services, request: Request, press: Press) -> None:
    await show(services, request)


async def save_defaults(services: Services, guild_id: int, edit: Edit) -> None:
    """Make an edit to the server's default terms, and refuse it if they could not be played."""

    def edit_stored(stored: str | None) -> str:
        terms = edit(default_terms(Server(terms=stored)))
        terms.check()
        return dump_terms(terms)

    await servers.edit_terms(services.db, guild_id, edit_stored)


async def _set_listed(
    services: Services, request: Request, press: Press, user_ids: list[int], *, listed: bool
) -> None:
    """Show or hide people on all of this season's boards."""
    guild_id = require_manager(request)
    season = await servers.current_season(services.db, guild_id)
    note = ""
    for user_id in user_ids:
        if listed:
            await unlisted.remove(services.db, guild_id, season, user_id)
        else:
            await unlisted.add(services.db, guild_id, season, user_id)
        note = screens.listing_changed(user_id, listed=listed)
    await show_more(services, request, press, note)


async def _switch_open_games(services: Services, guild_id: int, language: str) -> None:
    """Change the language of the server's open tournaments and tables."""
    for tournament in services.tournaments.in_server(guild_id):
        await services.tournaments.change(tournament.id, lambda t: replace(t, language=language))
    for live in services.tables:
        if live.table.guild_id == guild_id:
            await live.change(lambda table: replace(table, language=language))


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
