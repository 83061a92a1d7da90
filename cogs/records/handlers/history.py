"""Past matches, their score sheets, and a manager's way to strike one out."""

from bot.routing.places import is_manager, require_manager
from bot.routing.presses import Number, Press
from bot.store import history
from bot.store.records import MatchRecord, Voider
from bot.tables.refusals import Refused, Why
from bot.tables.snapshot import load_terms
from bot.transport.request import Request
from cogs.records.handlers.services import RecordsServices
from cogs.records.refusals import RecordsWhy
from cogs.records.screens import history as screens
from cogs.records.voiding import void_match


async def show(services: RecordsServices, request: Request, page: int = 0) -> None:
    found = await history.page_of(services.db, request.guild_id, page)
    await request.show(screens.history_screen(found, [load_terms(m.terms) for m in found.matches]))


async def turn_to(services: RecordsServices, request: Request, press: Press) -> None:
    await show(services, request, page=press.number)


async def sheet(
    services: RecordsServices, request: Request, press: Press, history_page: Number
) -> None:
    """Show a page of a match's score sheet. Its `Back` button leads to `history_page`."""
    match = await _find(services, request, press)
    terms, may_void = load_terms(match.terms), match.counts and is_manager(request)
    screen = screens.sheet_screen(match, terms, press.number, history_page, may_void=may_void)
    await request.show(screen)


async def ask_to_void(
    services: RecordsServices, request: Request, press: Press, history_page: Number
) -> None:
    match = await _find_voidable(services, request, press)
    await request.show(screens.void_question(match, history_page))


async def void(
    services: RecordsServices, request: Request, press: Press, history_page: Number
) -> None:
    """Strike a match out, and show its sheet as it is afterwards."""
    voider = Voider(request.person.id, request.person.name)
    async with services.voiding[request.guild_id]:
        match = await _find_voidable(services, request, press)
        await void_match(services.db, request.guild_id, match, voider)
    await sheet(services, request, press, history_page)


async def _find(services: RecordsServices, request: Request, press: Press) -> MatchRecord:
    match = await history.find_match(services.db, request.guild_id, press.subject_id)
    if not match:
        raise Refused(Why.UNKNOWN_BUTTON)
    return match


async def _find_voidable(services: RecordsServices, request: Request, press: Press) -> MatchRecord:
    require_manager(request)
    match = await _find(services, request, press)
    if not match.counts:
        raise Refused(RecordsWhy.NOTHING_TO_VOID)
    return match
