"""A tournament's standings, past tournaments and the list of champions."""

from bot.routing.presses import Number, Press
from bot.screens.layout import Layout
from bot.tables.refusals import Refused
from bot.transport.request import Request
from cogs.tournaments.handlers.services import TournamentServices
from cogs.tournaments.refusals import TournamentWhy
from cogs.tournaments.screens.past import CHAMPIONS_A_PAGE, champions_screen, past_screen
from cogs.tournaments.screens.standings import WHOLE_FIELD, standings_screen
from cogs.tournaments.store import finished


async def open_standings(services: TournamentServices, request: Request, press: Press) -> None:
    """Send the standings as a new message, so that a hand that was pressed stays as it is."""
    await request.reply(await _standings(services, request, press, WHOLE_FIELD))


async def show_round(
    services: TournamentServices, request: Request, press: Press, shown: Number
) -> None:
    """Turn the standings to a round, or to the whole field. The press's number is the page."""
    await request.show_menus(await _standings(services, request, press, shown))


async def show_past(services: TournamentServices, request: Request, press: Press) -> None:
    page = await finished.page_of(services.db, request.guild_id, press.number)
    await request.show(past_screen(page))


async def show_champions(services: TournamentServices, request: Request, press: Press) -> None:
    page = press.number
    found = await finished.champions(
        services.db, request.guild_id, page * CHAMPIONS_A_PAGE, CHAMPIONS_A_PAGE + 1
    )
    more = len(found) > CHAMPIONS_A_PAGE
    await request.show(champions_screen(found[:CHAMPIONS_A_PAGE], page, more=more))


async def _standings(
    services: TournamentServices, request: Request, press: Press, shown: int
) -> Layout:
    tournament = services.tournaments.get(press.subject_id)
    if not tournament:
        tournament = await finished.find(services.db, request.guild_id, press.subject_id)
    if not tournament or not tournament.bracket or tournament.guild_id != request.guild_id:
        raise Refused(TournamentWhy.TOURNAMENT_OVER)
    return standings_screen(tournament, tournament.bracket, request.person.id, shown, press.number)
