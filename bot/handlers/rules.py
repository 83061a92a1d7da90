"""The rules pages."""

from bot.handlers.opening import usual_terms
from bot.handlers.presses import Press
from bot.handlers.services import Services
from bot.screens.rules import PAGES, rules_screen
from bot.store import servers
from bot.transport.request import Request


async def show(
    services: Services, request: Request, table_id: int | None = None, page: int = 0
) -> None:
    """Those of a table, by default the channel's, or else the server's."""
    live = services.pressed(request, table_id).live if table_id else None
    if table_id is None:
        live = services.tables.in_channel(request.channel_id)
    terms = (
        live.table.terms if live else usual_terms(await servers.load(services.db, request.guild_id))
    )
    await request.show(rules_screen(terms, live.table.id if live else 0, page % len(PAGES)))


async def turn_to(services: Services, request: Request, press: Press) -> None:
    await show(services, request, press.table_id, press.number)
