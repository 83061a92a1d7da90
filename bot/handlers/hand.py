"""Presses on a hand, and the ways to open one."""

from bot.engine.cards import Suit
from bot.engine.moves import Call, Draw, Fault, Move, Pass, Play
from bot.engine.views import SeatView
from bot.handlers.opening import offering_another_table
from bot.handlers.presses import Press, cards_in, number_in, understood
from bot.handlers.services import Services
from bot.publishing.publisher import Publisher
from bot.screens.hand import seat_offer
from bot.screens.hints import hint
from bot.screens.history import over_screen
from bot.screens.ids import Action
from bot.screens.layout import warning
from bot.screens.pickers import Picking
from bot.screens.refusals import explain
from bot.screens.tournament import verdict_lines
from bot.store import boards
from bot.tables import play, powers, seating
from bot.tables.live import Step
from bot.tables.refusals import Refused, Why
from bot.tables.snapshot import load_terms
from bot.tables.views import hand_view
from bot.transport.request import Request

_ON_A_HAND = {
    *(Action.PLAY, Action.PICK_SUIT, Action.SEVERAL, Action.DRAW, Action.PASS, Action.CALL),
    *(Action.HINT, Action.SIT, Action.CLAIM, Action.REFRESH, Action.NEXT_HAND, Action.VOTE),
}


async def open_hand(publisher: Publisher, request: Request) -> None:
    """A spectator is offered a seat instead."""
    table, user_id = publisher.live.table, request.person.id
    if table.find(user_id) and not table.bars(user_id):
        await publisher.hand(user_id).open(request)
        return
    async with offering_another_table(request):
        powers.require_welcome(table, user_id)
        await request.reply(seat_offer(publisher.live.view))


async def from_mention(services: Services, request: Request, press: Press) -> None:
    await open_hand(services.pressed(request, press.table_id), request)


async def play_cards(services: Services, request: Request, press: Press) -> None:
    with understood():
        cards, _, suit = press.detail.partition(" ")
        *under, top = cards_in(cards)
        move = Play(top, Suit(suit) if suit else None, tuple(under))
    await _move(services, request, press, move)


async def draw(services: Services, request: Request, press: Press) -> None:
    await _move(services, request, press, Draw())


async def pass_(services: Services, request: Request, press: Press) -> None:
    await _move(services, request, press, Pass())


async def call(services: Services, request: Request, press: Press) -> None:
    await _move(services, request, press, Call())


async def pick_suit(services: Services, request: Request, press: Press) -> None:
    with understood():
        picking = Picking(press.number, cards_in(press.detail), suit_wanted=True)
    await _pick(services.pressed(request, press.table_id), request, picking)


async def pick_several(services: Services, request: Request, press: Press) -> None:
    publisher = services.pressed(request, press.table_id)
    only_group = 0 if len(_on_turn(publisher, request, press.number).several) == 1 else None
    with understood():
        group, _, cards = press.detail.partition(" ")
        picking = Picking(
            press.number, cards_in(cards), group=number_in(group) if group else only_group
        )
    await _pick(publisher, request, picking)


async def give_hint(services: Services, request: Request, press: Press) -> None:
    publisher = services.pressed(request, press.table_id)
    if not publisher.live.table.terms.hints:
        raise Refused(Why.HINTS_OFF)
    note = hint(_on_turn(publisher, request, press.number))
    await publisher.hand(request.person.id).answer_press(request, note)


async def refresh(services: Services, request: Request, press: Press) -> None:
    await services.pressed(request, press.table_id).hand(request.person.id).answer_press(request)


async def sit(services: Services, request: Request, press: Press) -> None:
    async with offering_another_table(request):
        await _change(services, request, press, lambda table: seating.join(table, request.person))


async def claim(services: Services, request: Request, press: Press) -> None:
    await _change(services, request, press, lambda table: powers.claim(table, request.person))


async def show_refusal(
    services: Services, request: Request, press: Press, refused: Refused
) -> bool:
    """A refused press on a hand shows the true hand, or how its match ended, and says why."""
    if press.action not in _ON_A_HAND or not request.on_private or refused.why is Why.TOO_FAST:
        return False
    if refused.why is Why.GAME_OVER:
        if match := await boards.find_match(services.db, request.guild_id, press.table_id):
            verdict = services.tournaments.verdict(request.guild_id, match.id)
            reader, terms = request.person.id, load_terms(match.terms)
            lines = verdict_lines(verdict, match.placings, reader)
            await request.update(over_screen(match, terms, reader, explain(refused), lines))
        return match is not None
    publisher = services.pressed(request, press.table_id)
    if not publisher.live.table.find(request.person.id):
        return False
    await publisher.hand(request.person.id).answer_press(request, warning(explain(refused)))
    return True


async def _change(services: Services, request: Request, press: Press, step: Step) -> None:
    publisher = services.pressed(request, press.table_id)
    await publisher.live.change(step)
    await publisher.hand(request.person.id).answer_press(request)


async def _move(services: Services, request: Request, press: Press, move: Move) -> None:
    publisher, person = services.pressed(request, press.table_id), request.person
    before = publisher.live.table
    if (
        await publisher.live.change(lambda t: play.press(t, person, move, press.number))
        is not before
    ):
        services.flood.forgive(person.id)
    await publisher.hand(person.id).answer_press(request)


async def _pick(publisher: Publisher, request: Request, picking: Picking) -> None:
    if not picking.fits(_on_turn(publisher, request, picking.move_number)):
        raise Refused(Fault.DOES_NOT_FIT)
    await publisher.hand(request.person.id).answer_press(request, picking=picking)


def _on_turn(publisher: Publisher, request: Request, move_number: int) -> SeatView:
    live = publisher.live
    live.table.require_playing(request.person.id)
    if not (own := hand_view(live.table, live.view, request.person.id).turn):
        raise Refused(Fault.OUT_OF_TURN)
    if own.public.move_number != move_number:
        raise Refused(Why.OUTDATED)
    return own
