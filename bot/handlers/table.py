"""Presses on the public table."""

from bot.engine.moves import Catch
from bot.handlers.hand import open_hand
from bot.handlers.opening import open_table
from bot.handlers.services import Services
from bot.players.levels import Level
from bot.publishing.publisher import Publisher
from bot.screens.ids import Press
from bot.store import boards
from bot.tables import lobby, play, seating
from bot.tables.live import Step
from bot.tables.refusals import Refused, Why
from bot.tables.snapshot import load_terms
from bot.tables.table import Table
from bot.transport.request import Request


async def join(services: Services, request: Request, press: Press) -> None:
    def step(table: Table) -> Table:
        if press.detail == "back" and table.seat_of(request.person.id) is None:
            raise Refused(Why.NOT_SEATED)
        return seating.join(table, request.person)

    publisher = await _change(services, request, press, step)
    await publisher.hand(request.person.id).open(request)


async def leave(services: Services, request: Request, press: Press) -> None:
    await _change(services, request, press, lambda table: seating.leave(table, request.person))


async def start(services: Services, request: Request, press: Press) -> None:
    rng = services.tables.context.rng
    await _change(services, request, press, lambda table: lobby.start(table, request.person, rng))


async def add_computer(services: Services, request: Request, press: Press) -> None:
    person = request.person
    await _change(services, request, press, lambda t: lobby.add_computer(t, person, Level.NORMAL))


async def catch(services: Services, request: Request, press: Press) -> None:
    person = request.person
    await _change(services, request, press, lambda t: play.press(t, person, Catch(), press.number))


async def next_hand(services: Services, request: Request, press: Press) -> None:
    person, rng = request.person, services.tables.context.rng
    await _change(services, request, press, lambda t: play.next_hand(t, person, press.number, rng))


async def vote(services: Services, request: Request, press: Press) -> None:
    agrees = press.detail == "yes"
    await _change(
        services, request, press, lambda t: seating.vote(t, request.person, agrees=agrees)
    )


async def my_hand(services: Services, request: Request, press: Press) -> None:
    publisher = services.pressed(request, press.table_id)
    await publisher.table.answer_press(request, update=False)
    await open_hand(publisher, request)


async def rematch(services: Services, request: Request, press: Press) -> None:
    match = await boards.find_match(services.db, request.guild_id, press.table_id)
    if not match:
        raise Refused(Why.GAME_OVER)
    if all(placing.user_id != request.person.id for placing in match.placings):
        raise Refused(Why.NOT_THEIR_MATCH)
    levels = [Level(placing.level) for placing in match.placings if placing.level]
    await open_table(services, request, load_terms(match.terms), levels)


async def _change(services: Services, request: Request, press: Press, step: Step) -> Publisher:
    publisher = services.pressed(request, press.table_id)
    await publisher.live.change(step)
    await publisher.table.answer_press(request)
    return publisher
