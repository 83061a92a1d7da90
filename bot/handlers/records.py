"""The leaderboard, stats, and being forgotten."""

import logging
from dataclasses import replace

from bot.handlers.presses import Number, Press
from bot.handlers.services import Services
from bot.languages import _, speaking
from bot.screens import forgetting, records
from bot.screens.layout import Layout, notice
from bot.store import boards, daily_boards, roles, servers
from bot.store.records import Board, Measure, Period, Stats
from bot.store.schema import StoreError
from bot.transport.request import Request
from bot.transport.tokens import MessageHandle, now

log = logging.getLogger(__name__)


async def first_board(services: Services, request: Request) -> None:
    """Send the leaderboard's first page, by rating, as a new message."""
    found = await boards.leaderboard(services.db, request.guild_id, request.person.id, now())
    await request.reply(records.board_screen(found))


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
    await request.show(records.board_screen(board))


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
        page = records.shared_board(board)
    await share(request, page)


async def announce_end_of_season(services: Services, request: Request, season: int) -> None:
    """Post the first three of a season that has just ended, in the request's channel."""
    top = await boards.leaderboard(
        services.db, request.guild_id, request.person.id, now(), season=season
    )
    with speaking(await public_language(services, request)):
        page = records.season_end_screen(top)
    await share(request, page)


async def stats_of(
    services: Services, request: Request, user_id: int, name: str, season: int | None = None
) -> None:
    """Show someone's stats. Without a name, they go by the last one in the records."""
    guild_id, asker = request.guild_id, request.person.id
    found = await _load_stats(services, request, user_id, season)
    name = name or await boards.last_name(services.db, guild_id, user_id)
    page = records.stats_screen(found, name, own=user_id == asker)
    services.figures.cancel(request.message_id)
    handle = await request.show(page)
    services.lifecycle.stop_holding(request)
    await services.figures.add(request, handle, page, records.rating_figure(found))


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
        page, figure = records.shared_stats(found, person.name), records.rating_figure(found)
    handle = await share(request, page)
    services.lifecycle.stop_holding(request)
    await services.figures.add(request, handle, page, figure)


async def ask_to_forget(services: Services, request: Request, press: Press | None = None) -> None:
    await request.reply(forgetting.forget_question())


async def forget(services: Services, request: Request, press: Press) -> None:
    """Replace the presser's id with a random negative one everywhere, and erase their name."""
    anonymous_id = -1 - services.rng.getrandbits(62)
    try:
        held = await roles.held_by(services.db, request.person.id)
        # One at a time, so that a move never has more than one of them ahead of it.
        async with services.forgetting:
            await services.tournaments.forget(request.person.id, anonymous_id)
            await services.tables.forget(request.person.id, anonymous_id)
        await services.card_words.load()
        words = forgetting.FORGOTTEN
        if not await services.champion_roles.take_from_forgotten(held):
            words = forgetting.FORGOTTEN_BUT_FOR_ROLE
    except StoreError as error:
        log.warning("Could not finish forgetting someone: %s", error)
        words = forgetting.NOT_ALL_FORGOTTEN
    await request.show(notice(_(words)))


async def cancel_forgetting(services: Services, request: Request, press: Press) -> None:
    await request.show(notice(_(forgetting.NOT_FORGOTTEN)))


async def _load_stats(
    services: Services, request: Request, user_id: int, season: int | None
) -> Stats:
    db, guild_id = services.db, request.guild_id
    found = await boards.stats(db, guild_id, user_id, request.person.id, now(), season)
    streak = await daily_boards.streak_in_server(db, guild_id, user_id, services.daily.today)
    return replace(found, daily_streak=streak)


async def _load_board(
    services: Services, request: Request, measure: Measure, period: Period, season: int, page: int
) -> Board:
    return await boards.leaderboard(
        services.db, request.guild_id, request.person.id, now(), measure, period, season, page
    )


async def public_language(services: Services, request: Request) -> str:
    """The language of a page for the whole channel: the server's, or else the presser's."""
    server = await servers.load(services.db, request.guild_id)
    return server.language or request.language


async def share(request: Request, page: Layout) -> MessageHandle:
    """Post a page for the whole channel."""
    # Defer first, or the post would be shown as a reply to a page that others cannot see.
    # With tokens only, a follow-up would be no better.
    if request.channel.place.channel_calls:
        await request.defer()
    return await request.reply(page, private=False)
