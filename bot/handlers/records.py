"""The leaderboard, stats, history, and being forgotten."""

import logging

from bot.handlers.services import Services
from bot.screens import records
from bot.screens.ids import Press, number_in, understood
from bot.screens.layout import notice
from bot.store import boards
from bot.store.records import Measure, Period
from bot.store.schema import StoreError
from bot.tables.refusals import Refused, Why
from bot.transport.request import Request
from bot.transport.tokens import now

log = logging.getLogger(__name__)


async def first_board(services: Services, request: Request) -> None:
    found = await boards.leaderboard(services.db, request.guild_id, request.person.id, now())
    await request.reply(records.board_screen(found))


async def board(services: Services, request: Request, press: Press) -> None:
    if press.detail == "open":
        return await first_board(services, request)
    with understood():
        measure, period, season, *_ = (press.values[0] if press.values else press.detail).split()
        choice = Measure(measure), Period(period), number_in(season), press.number
    found = await boards.leaderboard(
        services.db, request.guild_id, request.person.id, now(), *choice
    )
    await request.show(records.board_screen(found))
    return None


async def stats_of(
    services: Services, request: Request, user_id: int, name: str | None, season: int | None = None
) -> None:
    guild_id = request.guild_id
    found = await boards.stats(services.db, guild_id, user_id, request.person.id, season)
    name = name or await boards.last_name(services.db, guild_id, user_id)
    await request.show(records.stats_screen(found, name))


async def stats(services: Services, request: Request, press: Press) -> None:
    with understood():
        user_id, season = map(number_in, press.values[0].split())
    own_name = request.person.name if user_id == request.person.id else None
    await stats_of(services, request, user_id, own_name, season)


async def history(services: Services, request: Request, press: Press | None = None) -> None:
    found = await boards.history(services.db, request.guild_id, press.number if press else 0)
    await request.show(records.history_screen(found))


async def sheet(services: Services, request: Request, press: Press) -> None:
    with understood():
        history_page = number_in(press.detail)
    match = await boards.find_match(services.db, request.guild_id, press.table_id)
    if not match:
        raise Refused(Why.UNKNOWN_BUTTON)
    await request.show(records.sheet_screen(match, press.number, history_page))


async def ask_to_forget(services: Services, request: Request) -> None:
    await request.reply(records.FORGET_QUESTION)


async def forget(services: Services, request: Request, press: Press) -> None:
    words = records.NOT_FORGOTTEN
    if press.detail == "yes":
        try:
            await services.tables.forget(request.person.id)
            words = records.FORGOTTEN
        except StoreError as error:
            log.warning("Could not finish forgetting someone: %s", error)
            words = records.NOT_ALL_FORGOTTEN
    await request.show(notice(words))
