"""The rules pages."""

from bot.routing.feature import Services
from bot.routing.presses import Press
from bot.routing.start_options import default_terms
from bot.store import servers
from bot.tables.table import Table
from bot.tables.terms import Terms
from bot.transport.request import Request
from cogs.play.screens import PAGES, rules_screen


async def show(services: Services, request: Request) -> None:
    """`/eights rules`: the rules of the channel's table, or else the server's defaults."""
    live = services.tables.in_channel(request.channel_id)
    if live:
        await _show_table_rules(request, live.table, page=0)
    else:
        await _show_default_rules(services, request, page=0)


async def turn_to(services: Services, request: Request, press: Press) -> None:
    """Show the page that the press's number names. Table 0 stands for the server's defaults."""
    page = press.number % len(PAGES)
    if press.subject_id:
        await _show_table_rules(
            request, services.pressed(request, press.subject_id).live.table, page
        )
    else:
        await _show_default_rules(services, request, page)


async def _show_table_rules(request: Request, table: Table, page: int) -> None:
    await _show_rules(request, table.terms, table.id, page)


async def _show_default_rules(services: Services, request: Request, page: int) -> None:
    server = await servers.load(services.db, request.guild_id)
    await _show_rules(request, default_terms(server), 0, page)


async def _show_rules(request: Request, terms: Terms, table_id: int, page: int) -> None:
    # Outside a server that has the bot, only those who added the app have `/eights forget-me`.
    lacks_commands = not request.location.installed
    await request.show(rules_screen(terms, table_id, page, offer_forgetting=lacks_commands))
