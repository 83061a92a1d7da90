"""Presses on a hand, and the ways to open one."""

from bot.engine.cards import Card, Suit
from bot.engine.moves import Call, Draw, Fault, Move, Play
from bot.engine.views import SeatView
from bot.handlers.services import Services
from bot.players.normal import advise
from bot.publishing.publisher import Publisher
from bot.screens.hand import seat_offer
from bot.screens.hints import hint
from bot.screens.ids import Action, Press, understood
from bot.screens.refusals import explain
from bot.tables import lobby, play, seating
from bot.tables.refusals import Refused, Why
from bot.tables.table import Table
from bot.tables.views import own_view
from bot.transport.request import Request

_ON_A_HAND = {Action.PLAY, Action.PICK_SUIT, Action.DRAW, Action.CALL, Action.HINT, Action.SIT}


async def open_hand(publisher: Publisher, request: Request) -> None:
    """A spectator is offered a seat instead."""
    table, user_id = publisher.live.table, request.person.id
    if user_id in table.barred:
        raise Refused(Why.KICKED)
    if _has_hand(table, user_id):
        await publisher.hand(user_id).open(request)
        return
    try:
        lobby.require_room(table)
    except Refused:
        raise Refused(Why.NO_FREE_SEAT) from None
    await request.reply(seat_offer(publisher.live.view))


async def nudged(services: Services, request: Request, press: Press) -> None:
    await open_hand(services.pressed(request, press.table_id), request)


async def play_card(services: Services, request: Request, press: Press) -> None:
    with understood():
        card, _, suit = press.detail.partition(" ")
        move = Play(Card(card), Suit(suit) if suit else None)
    await _move(services, request, press, move)


async def draw(services: Services, request: Request, press: Press) -> None:
    await _move(services, request, press, Draw())


async def call(services: Services, request: Request, press: Press) -> None:
    await _move(services, request, press, Call())


async def pick_suit(services: Services, request: Request, press: Press) -> None:
    with understood():
        eight = Card(press.detail)
    publisher = services.pressed(request, press.table_id)
    own = _on_turn(publisher.live.table, request, press)
    if eight not in own.playable or not own.names_suit(eight):
        raise Refused(Fault.DOES_NOT_FIT)
    await publisher.hand(request.person.id).answer_press(request, eight=(eight, press.number))


async def give_hint(services: Services, request: Request, press: Press) -> None:
    publisher = services.pressed(request, press.table_id)
    table = publisher.live.table
    if not table.terms.hints:
        raise Refused(Why.HINTS_OFF)
    note = hint(advise(_on_turn(table, request, press)))
    await publisher.hand(request.person.id).answer_press(request, note)


async def refresh(services: Services, request: Request, press: Press) -> None:
    await services.pressed(request, press.table_id).hand(request.person.id).answer_press(request)


async def sit(services: Services, request: Request, press: Press) -> None:
    publisher = services.pressed(request, press.table_id)
    await publisher.live.change(lambda table: seating.join(table, request.person))
    await publisher.hand(request.person.id).answer_press(request)


async def show_refusal(
    services: Services, request: Request, press: Press, refused: Refused
) -> bool:
    """A refused press on a hand shows the true hand, with a line saying why."""
    if press.action not in _ON_A_HAND or not request.on_private or refused.why is Why.TOO_FAST:
        return False
    publisher = services.pressed(request, press.table_id)
    if not _has_hand(publisher.live.table, request.person.id):
        return False
    await publisher.hand(request.person.id).answer_press(request, f"⚠️ {explain(refused)}")
    return True


async def _move(services: Services, request: Request, press: Press, move: Move) -> None:
    publisher, person = services.pressed(request, press.table_id), request.person
    await publisher.live.change(lambda table: play.press(table, person, move, press.number))
    services.flood.forgive(person.id)
    await publisher.hand(person.id).answer_press(request)


def _has_hand(table: Table, user_id: int) -> bool:
    return table.seat_of(user_id) is not None or table.queued(user_id)


def _on_turn(table: Table, request: Request, press: Press) -> SeatView:
    table.require_playing(request.person.id)
    own = own_view(table, request.person.id)
    if own and not own.on_turn:
        raise Refused(Fault.OUT_OF_TURN)
    if not own or own.public.move_number != press.number:
        raise Refused(Why.OUTDATED)
    return own
