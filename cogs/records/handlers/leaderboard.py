"""The leaderboard, stats, and being forgotten."""

from bot.languages import speaking
from bot.routing.feature import Services
from bot.routing.presses import Number, Press
from bot.routing.sharing import public_language, share
from bot.screens.layout import Layout
from bot.store.records import Period
from bot.transport.request import Request
from bot.transport.tokens import now
from cogs.records import store
from cogs.records.screens import leaderboard
from cogs.records.views import Board, Measure, Stats


async def first_board(services: Services, request: Request) -> None:
    """Send the leaderboard's first page, by rating, as a new message."""
    found = await store.leaderboard(services.db, request.guild_id, request.person.id, now())
    await request.reply(_board_screen(services, request, found))


async def open_board(services: Services, request: Request, press: Press) -> None:
    await first_board(services, request)


async def show_board(
    services: Services,
    request: Request,
    press: Press,
    measure: Measure,
    period: Period,
    season: Number,
) -> None:
    """Turn the leaderboard to another ranking, season or page. The press's number is the page."""
    board = await _load_board(services, request, measure, period, season, press.number)
    await request.show(_board_screen(services, request, board))


async def share_board(
    services: Services,
    request: Request,
    press: Press,
    measure: Measure,
    period: Period,
    season: Number,
) -> None:
    board = await _load_board(services, request, measure, period, season, press.number)
    with speaking(await public_language(services, request)):
        page = leaderboard.shared_board(board)
    await share(request, page)


async def announce_end_of_season(services: Services, request: Request, season: int) -> None:
    """Post the first three of a season that has just ended, in the request's channel."""
    top = await store.leaderboard(
        services.db, request.guild_id, request.person.id, now(), season=season
    )
    with speaking(await public_language(services, request)):
        page = leaderboard.season_end_screen(top)
    await share(request, page)


async def stats_of(
    services: Services, request: Request, user_id: int, name: str, season: int | None = None
) -> None:
    """Show someone's stats. Without a name, they go by the last one in the records."""
    guild_id, asker = request.guild_id, request.person.id
    found = await _load_stats(services, request, user_id, season)
    name = name or await store.last_name(services.db, guild_id, user_id)
    more = await _more_stats(services, guild_id, user_id)
    page = leaderboard.stats_screen(found, name, more, own=user_id == asker)
    services.figures.cancel(request.message_id)
    handle = await request.show(page)
    services.lifecycle.stop_holding(request)
    await services.figures.add(request, handle, page, leaderboard.rating_figure(found))


async def stats_in_season(
    services: Services,
    request: Request,
    press: Press,
    user_id: Number,
    season: Number,
    name: str = "",
) -> None:
    if user_id == request.person.id:
        name = request.person.name
    await stats_of(services, request, user_id, name, season)


async def share_stats(services: Services, request: Request, press: Press) -> None:
    """Post the presser's own stats. The press's number is the season."""
    person = request.person
    found = await _load_stats(services, request, person.id, press.number)
    with speaking(await public_language(services, request)):
        more = await _more_stats(services, request.guild_id, person.id)
        page, figure = (
            leaderboard.shared_stats(found, person.name, more),
            leaderboard.rating_figure(found),
        )
    handle = await share(request, page)
    services.lifecycle.stop_holding(request)
    await services.figures.add(request, handle, page, figure)


def _board_screen(services: Services, request: Request, board: Board) -> Layout:
    return leaderboard.board_screen(
        board, [feature.board_buttons(request) for feature in services.features]
    )


async def _load_stats(
    services: Services, request: Request, user_id: int, season: int | None
) -> Stats:
    asker = request.person.id
    return await store.stats(services.db, request.guild_id, user_id, asker, now(), season)


async def _more_stats(services: Services, guild_id: int, user_id: int) -> list[str]:
    lines = []
    for feature in services.features:
        lines += await feature.stats_lines(guild_id, user_id)
    return lines


async def _load_board(
    services: Services, request: Request, measure: Measure, period: Period, season: int, page: int
) -> Board:
    return await store.leaderboard(
        services.db, request.guild_id, request.person.id, now(), measure, period, season, page
    )
