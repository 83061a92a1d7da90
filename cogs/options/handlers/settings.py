"""The pages of `/eights settings`, which need the Manage Server permission."""

from dataclasses import replace
from typing import Annotated

from bot.languages import LANGUAGES
from bot.routing.feature import Services
from bot.routing.places import require_manager
from bot.routing.presses import Press, one_of
from bot.routing.server_settings import show_more
from bot.routing.start_options import default_terms, saved_rules
from bot.screens.refusals import explain
from bot.screens.without_a_server import no_settings
from bot.store import servers
from bot.store.servers import Server
from bot.tables.refusals import Refused
from bot.tables.snapshot import dump_terms
from bot.transport.channels import invite_link
from bot.transport.request import Request
from cogs.options import store
from cogs.options.handlers.terms_edits import Edit, Page
from cogs.options.screens import settings as screens
from cogs.options.screens.options import SERVER, Editing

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
        pages = [b for feature in services.features for b in feature.settings_buttons(server)]
        screen = screens.settings_screen(terms, saved, pages, note)
    await request.show_menus(screen)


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


async def save_defaults(services: Services, guild_id: int, edit: Edit) -> None:
    """Make an edit to the server's default terms, and refuse it if they could not be played."""

    def edit_stored(stored: str | None) -> str:
        terms = edit(default_terms(Server(terms=stored)))
        terms.check()
        return dump_terms(terms)

    await store.edit_terms(services.db, guild_id, edit_stored)


async def _switch_open_games(services: Services, guild_id: int, language: str) -> None:
    """Change the language of the server's open tables, and of any other open game."""
    for feature in services.features:
        await feature.change_language(guild_id, language)
    for live in services.tables:
        if live.table.guild_id == guild_id:
            await live.change(lambda table: replace(table, language=language))
