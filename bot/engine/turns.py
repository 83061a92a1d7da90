"""A move gives a new hand; what happened is at the end of its log."""

from dataclasses import replace
from random import Random
from typing import TypeVar

from bot.engine.actions import ActionCard
from bot.engine.cards import Card, Suit, in_order
from bot.engine.hand import Hand
from bot.engine.moves import Act, Call, Catch, Draw, Event, Fault, IllegalMove, Move, Play
from bot.engine.rules import CATCH_PENALTY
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
            return _pass_the_stuck(_catch(hand, seat))
        case _ if seat != hand.turn:
            raise IllegalMove(Fault.OUT_OF_TURN)
        case Draw():
            return _pass_the_stuck(_draw(hand))
        case Play(card, suit):
            return _pass_the_stuck(_play(hand, card, suit))


def _play(hand: Hand, card: Card, suit: Suit | None) -> Hand:
    seat = hand.turn
    left = list(hand.held[seat])
    if card not in left:
        raise IllegalMove(Fault.NOT_HELD)
    if card not in hand.playable(seat):
        raise IllegalMove(Fault.DOES_NOT_FIT)
    if suit and not card.is_eight:
        raise IllegalMove(Fault.SUIT_NOT_WANTED)
    left.remove(card)
    if card.is_eight and left and not suit:
        raise IllegalMove(Fault.SUIT_NEEDED)
    named = suit if left else None
    forgot = hand.rules.last_card_call and len(left) == 1 and seat not in hand.called
    hand = replace(
        hand,
        held=_with(hand.held, seat, tuple(left)),
        fresh=_with(hand.fresh, seat, ()),
        discards=(*hand.discards, card),
        move_number=hand.move_number + 1,
        named=named,
        must_play=None,
        exposed=seat if forgot else None,
        log=(*hand.log, Event(Act.PLAYED, seat, card, named)),
    )
    if not left:
        return _finish(hand)
    action = hand.rules.action_of(card)
    return _act(hand, action) if action else _next_turn(hand)


def _act(hand: Hand, action: ActionCard) -> Hand:
    if action.reverses and len(hand.held) > 2:
        hand = _note(replace(hand, direction=-hand.direction), Event(Act.REVERSED, hand.turn))
    hand = _next_turn(replace(hand, penalty=hand.penalty + action.draws))
    if action.stacks and hand.rules.stacking:
        return hand
    if action.draws:
        hand = _pay_penalty(hand)
    elif action.skips:
        hand = _note(hand, Event(Act.SKIPPED, hand.turn))
    return _next_turn(hand) if action.skips else hand


def _draw(hand: Hand) -> Hand:
    if not hand.may_draw():
        raise IllegalMove(Fault.MUST_PLAY)
    seat = hand.turn
    hand = replace(hand, move_number=hand.move_number + 1, exposed=None)
    if hand.penalty:
        return _next_turn(_pay_penalty(hand))
    forced = not hand.playable(seat)
    hand, drawn = _take(hand, seat, 1)
    while forced and not hand.rules.draw_one and not hand.exhausted and not hand.playable(seat):
        hand, more = _take(hand, seat, 1)
        drawn += more
    hand = replace(hand, fresh=_with(hand.fresh, seat, drawn))
    hand = _note(hand, Event(Act.DREW, seat, hand.top, hand.suit, len(drawn)))
    if forced and hand.rules.draw_one:
        return replace(hand, must_play=drawn[0]) if hand.fits(drawn[0]) else _next_turn(hand)
    return hand


def _call(hand: Hand, seat: int) -> Hand:
    if not hand.may_call(seat):
        raise IllegalMove(Fault.NOTHING_TO_CALL)
    exposed = None if hand.exposed == seat else hand.exposed
    hand = replace(hand, called=hand.called | {seat}, exposed=exposed)
    return _note(hand, Event(Act.CALLED, seat))


def _catch(hand: Hand, catcher: int) -> Hand:
    seat = hand.exposed
    if seat is None or seat == catcher:
        raise IllegalMove(Fault.NOBODY_TO_CATCH)
    hand, drawn = _take(replace(hand, exposed=None), seat, CATCH_PENALTY)
    return _note(hand, Event(Act.CAUGHT, seat, count=len(drawn), by=catcher))


def _pay_penalty(hand: Hand) -> Hand:
    hand, drawn = _take(replace(hand, penalty=0), hand.turn, hand.penalty)
    return _note(hand, Event(Act.TOOK, hand.turn, count=len(drawn)))


def _take(hand: Hand, seat: int, count: int) -> tuple[Hand, tuple[Card, ...]]:
    """Move up to `count` cards from the stock to a seat."""
    drawn, stock = hand.stock[:count], hand.stock[count:]
    if len(drawn) < count and hand.can_reshuffle:
        under = list(hand.discards[:-1])
        Random(hand.seed + hand.reshuffles).shuffle(under)
        short = count - len(drawn)
        drawn, stock = (*drawn, *under[:short]), tuple(under[short:])
        hand = replace(hand, discards=(hand.top,), reshuffles=hand.reshuffles + 1)
        hand = _note(hand, Event(Act.RESHUFFLED, seat))
    if not drawn:
        return hand, ()
    return replace(
        hand,
        held=_with(hand.held, seat, in_order(hand.held[seat] + drawn)),
        fresh=_with(hand.fresh, seat, drawn),
        stock=stock,
        called=hand.called - {seat},
        exposed=None if hand.exposed == seat else hand.exposed,
    ), drawn


def _pass_the_stuck(hand: Hand) -> Hand:
    """With nothing to draw, find the next player who can play, or end the hand as blocked."""
    while not hand.outcome and hand.exhausted and not hand.playable(hand.turn):
        hand = replace(hand, move_number=hand.move_number + 1)
        if hand.penalty:
            hand = _next_turn(_pay_penalty(hand))
        elif any(hand.playable(seat) for seat in range(len(hand.held))):
            hand = _next_turn(_note(hand, Event(Act.PASSED, hand.turn, hand.top, hand.suit)))
        else:
            hand = _finish(hand)
    return hand


def _next_turn(hand: Hand) -> Hand:
    turn = (hand.turn + hand.direction) % len(hand.held)
    return replace(hand, turn=turn, turn_number=hand.turn_number + 1)


def _finish(hand: Hand) -> Hand:
    outcome = score_hand(hand.held)
    return replace(hand, outcome=outcome, penalty=0, exposed=None, turn_number=hand.turn_number + 1)


def _note(hand: Hand, event: Event) -> Hand:
    return replace(hand, log=(*hand.log, event))


def _with(items: tuple[T, ...], seat: int, item: T) -> tuple[T, ...]:
    return (*items[:seat], item, *items[seat + 1 :])
