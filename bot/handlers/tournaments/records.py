"""A tournament's standings, past tournaments and the list of champions."""

from bot.handlers.presses import Number, Press
from bot.handlers.services import Services
from bot.screens.layout import Layout
from bot.screens.tournaments.past import CHAMPIONS_A_PAGE, champions_screen, past_screen
from bot.screens.tournaments.standings import WHOLE_FIELD, standings_screen
from bot.store import past_tournaments
from bot.tables.refusals import Refused
from bot.tournaments import past
from bot.tournaments.refusals import TournamentWhy
from bot.transport.request import Request


async def open_standings(services: Services, request: Request, press: Press) -> None:
    """Send the standings as a new message, so that a hand that was pressed stays as it is."""
    await request.reply(await _standings(services, request, press, WHOLE_FIELD))


async def show_round(services: Services, request: Request, press: Press, shown: Number) -> None:
    """Turn the standings to a round, or to the whole field. The press's number is the page."""
    await request.show_menus(await _standings(services, request, press, shown))


async def show_past(services: Services, request: Request, press: Press) -> None:
    await request.show(past_screen(await past.page_of(services.db, request.guild_id, press.number)))


async def show_champions(services: Services, request: Request, press: Press) -> None:
    page = press.number
    found = await past_tournaments.champions(
        services.db, request.guild_id, page * CHAMPIONS_A_PAGE, CHAMPIONS_A_PAGE + 1
    )
    more = len(found) > CHAMPIONS_A_PAGE
    await request.show(champions_screen(found[:CHAMPIONS_A_PAGE], page, more=more))


async def _standings(services: Services, request: Request, press: Press, shown: int) -> Layout:
    tournament = services.tournaments.get(press.table_id)
    if not tournament:
        tournament = await past.find(services.db, request.guild_id, press.table_id)
    if not tournament or not tournament.bracket or tournament.guild_id != request.guild_id:
        raise Refused(TournamentWhy.TOURNAMENT_OVER)
    return standings_screen(tournament, tournament.bracket, request.person.id, shown, press.number)
