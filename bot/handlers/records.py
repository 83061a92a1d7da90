"""The leaderboard, stats, history, and being forgotten."""

import logging

from bot.handlers.presses import Press, number_in, understood
from bot.handlers.services import Services
from bot.languages import _, speaking
from bot.screens import history as past
from bot.screens import records
from bot.screens.layout import notice
from bot.store import boards, servers
from bot.store.records import Board, Measure, Period
from bot.store.schema import StoreError
from bot.tables.refusals import Refused, Why
from bot.tables.snapshot import load_terms
from bot.transport.request import Request
from bot.transport.tokens import now

log = logging.getLogger(__name__)


async def first_board(services: Services, request: Request) -> None:
    found = await boards.leaderboard(services.db, request.guild_id, request.person.id, now())
    await request.reply(records.board_screen(found))


async def board(services: Services, request: Request, press: Press) -> None:
    if press.detail == "open":
        await first_board(services, request)
    else:
        choice = press.values[0] if press.values else press.detail
        await request.show(
            records.board_screen(await _board(services, request, choice, press.number))
        )


async def stats_of(
    services: Services, request: Request, user_id: int, name: str, season: int | None = None
) -> None:
    guild_id, asker = request.guild_id, request.person.id
    found = await boards.stats(services.db, guild_id, user_id, asker, season)
    name = name or await boards.last_name(services.db, guild_id, user_id)
    await request.show(records.stats_screen(found, name, own=user_id == asker))


async def stats(services: Services, request: Request, press: Press) -> None:
    with understood():
        user_id, season, *name = press.values[0].split(" ", 2)
        whose, when = number_in(user_id), number_in(season)
    own_name = request.person.name if whose == request.person.id else ""
    await stats_of(services, request, whose, own_name or "".join(name), when)


async def share(services: Services, request: Request, press: Press) -> None:
    db, guild_id, person = services.db, request.guild_id, request.person
    with speaking((await servers.load(db, guild_id)).language or request.language):
        if press.detail == "stats":
            found = await boards.stats(db, guild_id, person.id, person.id, press.number)
            screen = records.shared_stats(found, person.name)
        else:
            choice = press.detail.removeprefix("board ")
            screen = records.shared_board(await _board(services, request, choice, press.number))
    await request.defer()  # or it would be shown as a reply to a page that others cannot see
    await request.reply(screen, private=False)


async def history(services: Services, request: Request, press: Press | None = None) -> None:
    found = await boards.history(services.db, request.guild_id, press.number if press else 0)
    await request.show(past.history_screen(found, [load_terms(m.terms) for m in found.matches]))


async def sheet(services: Services, request: Request, press: Press) -> None:
    with understood():
        history_page = number_in(press.detail)
    match = await boards.find_match(services.db, request.guild_id, press.table_id)
    if not match:
        raise Refused(Why.UNKNOWN_BUTTON)
    await request.show(
        past.sheet_screen(match, load_terms(match.terms), press.number, history_page)
    )


async def ask_to_forget(services: Services, request: Request) -> None:
    await request.reply(past.forget_question())


async def forget(services: Services, request: Request, press: Press) -> None:
    words = past.NOT_FORGOTTEN
    if press.detail == "yes":
        placeholder = -1 - services.rng.getrandbits(62)
        try:
            await services.tournaments.forget(request.person.id, placeholder)
            await services.tables.forget(request.person.id, placeholder)
            words = past.FORGOTTEN
        except StoreError as error:
            log.warning("Could not finish forgetting someone: %s", error)
            words = past.NOT_ALL_FORGOTTEN
    await request.show(notice(_(words)))


async def _board(services: Services, request: Request, choice: str, page: int) -> Board:
    with understood():
        measure, period, season, *_rest = choice.split()
        chosen = Measure(measure), Period(period), number_in(season), page
    return await boards.leaderboard(
        services.db, request.guild_id, request.person.id, now(), *chosen
    )
