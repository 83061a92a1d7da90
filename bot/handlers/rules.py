"""The rules pages."""

from bot.handlers.presses import Press
from bot.handlers.services import Services
from bot.handlers.start_options import default_terms
from bot.screens.rules import PAGES, rules_screen
from bot.store import servers
from bot.tables.table import Table
from bot.transport.request import Request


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
    if press.table_id:
        await _show_table_rules(request, services.pressed(request, press.table_id).live.table, page)
    else:
        await _show_default_rules(services, request, page)


async def _show_table_rules(request: Request, table: Table, page: int) -> None:
    await request.show(rules_screen(table.terms, table.id, page))


async def _show_default_rules(services: Services, request: Request, page: int) -> None:
    server = await servers.load(services.db, request.guild_id)
    await request.show(rules_screen(default_terms(server), 0, page))
