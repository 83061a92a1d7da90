"""The only ways in which a hand leaves the engine: to everyone, or to one seat."""

from dataclasses import dataclass

from bot.engine.cards import Card, Suit
from bot.engine.hand import Hand
from bot.engine.moves import Draw, Event, Play
from bot.engine.rules import Rules
from bot.engine.scoring import Outcome


@dataclass(frozen=True, slots=True)
class PublicView:
    rules: Rules
    top: Card
    suit: Suit  # to follow
    named: Suit | None
    discards: tuple[Card, ...]
    counts: tuple[int, ...]
    stock: int
    reshuffles: int
    turn: int
    direction: int
    penalty: int
    called: frozenset[int]
    exposed: int | None
    move_number: int
    turn_number: int
    log: tuple[Event, ...]
    outcome: Outcome | None
    shown: tuple[tuple[Card, ...], ...]  # everyone's cards, once the hand is over


@dataclass(frozen=True, slots=True)
class SeatView:
    public: PublicView
    seat: int
    cards: tuple[Card, ...]
    fresh: tuple[Card, ...]
    on_turn: bool
    playable: tuple[Card, ...]
    may_draw: bool
    may_call: bool

    def moves(self) -> list[Play | Draw]:
        """Every legal way to go on with the turn."""
        moves: list[Play | Draw] = []
        for card in self.playable:
            moves += [Play(card, suit) for suit in Suit] if self.names_suit(card) else [Play(card)]
        return [*moves, Draw()] if self.may_draw else moves

    def names_suit(self, card: Card) -> bool:
        return card.is_eight and len(self.cards) > 1


def public_view(hand: Hand) -> PublicView:
    return PublicView(
        rules=hand.rules,
        top=hand.top,
        suit=hand.suit,
        named=hand.named,
        discards=hand.discards,
        counts=tuple(map(len, hand.held)),
        stock=len(hand.stock),
        reshuffles=hand.reshuffles,
        turn=hand.turn,
        direction=hand.direction,
        penalty=hand.penalty,
        called=hand.called,
        exposed=hand.exposed,
        move_number=hand.move_number,
        turn_number=hand.turn_number,
        log=hand.log,
        outcome=hand.outcome,
        shown=hand.held if hand.outcome else (),
    )


def seat_view(hand: Hand, seat: int) -> SeatView:
    on_turn = seat == hand.turn and not hand.outcome
    return SeatView(
        public=public_view(hand),
        seat=seat,
        cards=hand.held[seat],
        fresh=hand.fresh[seat],
        on_turn=on_turn,
        playable=hand.playable(seat) if on_turn else (),
        may_draw=on_turn and hand.may_draw(),
        may_call=hand.may_call(seat),
    )
