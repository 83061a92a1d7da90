"""Making a move. Each gives a new `Hand`, with what happened added to the end of its log."""

from dataclasses import replace
from random import Random
from typing import TypeVar

from bot.engine.cards import Card, in_order
from bot.engine.hand import Hand
from bot.engine.limits import CATCH_PENALTY
from bot.engine.moves import Act, Call, Catch, Draw, Event, Fault, IllegalMove, Move, Pass, Play
from bot.engine.roles import Role
from bot.engine.scoring import score_hand

T = TypeVar("T")


def apply(hand: Hand, seat: int, move: Move) -> Hand:
    """Make the move and all that follows without a choice, or raise IllegalMove."""
    if hand.outcome:
        raise IllegalMove(Fault.HAND_OVER)
    match move:
        case Call():
            return _call(hand, seat)
        case Catch():
            return _pass_stuck_seats(_catch(hand, seat))
        case _ if seat != hand.turn:
            raise IllegalMove(Fault.OUT_OF_TURN)
        case Draw():
            return _pass_stuck_seats(_draw(hand))
        case Pass():
            return _pass_stuck_seats(_pass(hand))
        case Play():
            return _pass_stuck_seats(_play(hand, move))


def time_out(hand: Hand) -> Hand:
    """Note in the log that the clock ran out on the seat on turn. The turn is still theirs."""
    return _logged(hand, Event(Act.TIMED_OUT, hand.turn))


def _play(hand: Hand, play: Play) -> Hand:
    seat, cards = hand.turn, play.cards
    left = _left_after(hand, cards)
    role = hand.chart(seat).roles[play.card]
    if play.suit and not role.wild:
        raise IllegalMove(Fault.SUIT_NOT_WANTED)
    if role.wild and left and not play.suit:
        raise IllegalMove(Fault.SUIT_NEEDED)
    named = play.suit
    if not left:
        named = None
    exposed = None
    if hand.rules.last_card_call and len(left) == 1 and seat not in hand.called:
        exposed = seat
    hand = replace(
        hand,
        held=_with_item(hand.held, seat, left),
        fresh=_with_item(hand.fresh, seat, ()),
        drawn=tuple([(drawer, card) for drawer, card in hand.drawn if drawer != seat]),
        discards=hand.discards + cards,
        move_number=hand.move_number + 1,
        named=named,
        must_play=None,
        exposed=exposed,
        log=(*hand.log, Event(Act.PLAYED, seat, play.card, named, under=play.under)),
    )
    if not left:
        return _finish(hand)
    return _carry_out_role(hand, role, len(cards))


def _left_after(hand: Hand, cards: tuple[Card, ...]) -> tuple[Card, ...]:
    """What the seat on turn would hold after playing these. It raises if they may not be played."""
    left = list(hand.held[hand.turn])
    for card in cards:
        if card not in left:
            raise IllegalMove(Fault.NOT_HELD)
        left.remove(card)
    if set(cards).isdisjoint(hand.playable(hand.turn)):
        raise IllegalMove(Fault.DOES_NOT_FIT)
    if len(cards) > 1 and not any(several.allows(cards) for several in hand.several()):
        raise IllegalMove(Fault.NOT_TOGETHER)
    return tuple(left)


def _carry_out_role(hand: Hand, role: Role, count: int) -> Hand:
    """Do what `count` cards of this role do, and hand the turn on."""
    seat, others = hand.turn, len(hand.held) - 1
    if role.cancels and hand.penalty:
        hand = _logged(replace(hand, penalty=0), Event(Act.CANCELLED, seat, count=hand.penalty))
    if role.reverses and others > 1 and count % 2:
        hand = _logged(replace(hand, direction=-hand.direction), Event(Act.REVERSED, seat))
    if role.draws:
        hand = _next_turn(replace(hand, penalty=hand.penalty + role.draws * count))
        if hand.top in hand.chart(seat).answers:
            return hand
        # No card could answer this penalty, so the next player takes it without being asked.
        return _next_turn(_pay_penalty(hand))
    if role.again:
        return _logged(replace(hand, turn_number=hand.turn_number + 1), Event(Act.WENT_AGAIN, seat))
    hand = _next_turn(hand)
    if role.skips:
        for _ in range(min(count, others)):
            hand = _next_turn(_logged(hand, Event(Act.SKIPPED, hand.turn)))
    return hand


def _draw(hand: Hand) -> Hand:
    if not hand.may_draw():
        raise IllegalMove(Fault.MUST_PLAY)
    seat = hand.turn
    hand = replace(hand, move_number=hand.move_number + 1, exposed=None)
    if hand.penalty:
        return _next_turn(_pay_penalty(hand))
    forced = not hand.playable(seat)
    only_one = hand.rules.draw_and_pass or (forced and hand.rules.draw_one)
    hand, drawn = _take(hand, seat, 1)
    while forced and not only_one and not hand.exhausted and not hand.playable(seat):
        hand, more = _take(hand, seat, 1)
        drawn += more
    drew = Event(Act.DREW, seat, hand.top, hand.suit, len(drawn))
    hand = replace(hand, fresh=_with_item(hand.fresh, seat, drawn), log=(*hand.log, drew))
    if not only_one:
        return hand
    if hand.fits(drawn[0]):
        return replace(hand, must_play=drawn[0])
    if hand.rules.draw_and_pass:
        return _keep(hand)
    return _next_turn(hand)


def _pass(hand: Hand) -> Hand:
    if not hand.may_pass():
        raise IllegalMove(Fault.NOTHING_TO_PASS)
    return _keep(replace(hand, must_play=None, move_number=hand.move_number + 1))


def _keep(hand: Hand) -> Hand:
    """End the turn of a seat that keeps the card that it drew."""
    return _next_turn(_logged(hand, Event(Act.KEPT, hand.turn)))


def _call(hand: Hand, seat: int) -> Hand:
    if not hand.may_call(seat):
        raise IllegalMove(Fault.NOTHING_TO_CALL)
    hand = replace(hand, called=hand.called | {seat}, exposed=_exposed_but_for(hand, seat))
    return _logged(hand, Event(Act.CALLED, seat))


def _catch(hand: Hand, catcher: int) -> Hand:
    seat = hand.exposed
    if seat is None or seat == catcher:
        raise IllegalMove(Fault.NOBODY_TO_CATCH)
    hand, drawn = _take(replace(hand, exposed=None), seat, CATCH_PENALTY)
    return _logged(hand, Event(Act.CAUGHT, seat, count=len(drawn), by=catcher))


def _pay_penalty(hand: Hand) -> Hand:
    hand, drawn = _take(replace(hand, penalty=0), hand.turn, hand.penalty)
    return _logged(hand, Event(Act.TOOK, hand.turn, count=len(drawn)))


def _take(hand: Hand, seat: int, count: int) -> tuple[Hand, tuple[Card, ...]]:
    """Move up to `count` cards from the stock to a seat, reshuffling if needed and allowed.

    It returns the new position and the cards that were moved.
    """
    drawn, stock = hand.stock[:count], hand.stock[count:]
    if len(drawn) < count and hand.can_reshuffle:
        under = list(hand.discards[:-1])
        Random(hand.seed + hand.reshuffles).shuffle(under)
        short = count - len(drawn)
        drawn, stock = (*drawn, *under[:short]), tuple(under[short:])
        hand = replace(hand, discards=(hand.top,), reshuffles=hand.reshuffles + 1)
        hand = _logged(hand, Event(Act.RESHUFFLED, seat))
    if not drawn:
        return hand, ()
    return replace(
        hand,
        held=_with_item(hand.held, seat, in_order(hand.held[seat] + drawn)),
        fresh=_with_item(hand.fresh, seat, drawn),
        drawn=(*hand.drawn, *[(seat, card) for card in drawn]),
        stock=stock,
        called=hand.called - {seat},
        exposed=_exposed_but_for(hand, seat),
    ), drawn


def _exposed_but_for(hand: Hand, seat: int) -> int | None:
    """The seat that can be caught, once this seat has made itself safe."""
    if hand.exposed == seat:
        return None
    return hand.exposed


def _pass_stuck_seats(hand: Hand) -> Hand:
    """With nothing left to draw, pass each seat that cannot play. If none can, end the hand.

    A pending penalty then costs its seat only the turn.
    """
    while not hand.outcome and hand.exhausted and not hand.playable(hand.turn):
        hand = replace(hand, move_number=hand.move_number + 1)
        if hand.penalty:
            hand = _next_turn(_pay_penalty(hand))
        elif any(hand.playable(seat) for seat in range(len(hand.held))):
            hand = _next_turn(_logged(hand, Event(Act.PASSED, hand.turn, hand.top, hand.suit)))
        else:
            hand = _finish(hand)
    return hand


def _next_turn(hand: Hand) -> Hand:
    turn = (hand.turn + hand.direction) % len(hand.held)
    return replace(hand, turn=turn, turn_number=hand.turn_number + 1)


def _finish(hand: Hand) -> Hand:
    """End the hand, and score it."""
    outcome = score_hand(hand.held, [hand.chart(seat) for seat in range(len(hand.held))])
    if outcome.blocked:
        outcome = hand.rules.scoring().blocked_outcome(outcome.left)
    return replace(hand, outcome=outcome, penalty=0, exposed=None, turn_number=hand.turn_number + 1)


def _logged(hand: Hand, event: Event) -> Hand:
    return replace(hand, log=(*hand.log, event))


def _with_item(items: tuple[T, ...], seat: int, item: T) -> tuple[T, ...]:
    return (*items[:seat], item, *items[seat + 1 :])
