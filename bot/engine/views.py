"""What everyone may see of a hand, and what one seat may. Nothing else leaves the engine."""

from dataclasses import dataclass, replace

from bot.engine.cards import Card, Suit, in_order
from bot.engine.chart import Chart
from bot.engine.hand import Hand
from bot.engine.moves import Act, Draw, Event, Pass, Play, TurnMove
from bot.engine.roles import Role
from bot.engine.rules import Rules
from bot.engine.scoring import Outcome, Sheet
from bot.engine.several import Several


@dataclass(frozen=True, slots=True)
class PublicView:
    """What the whole table can see. Fields that `Hand` also has mean the same here."""

    rules: Rules
    top: Card
    suit: Suit | None  # The suit to follow. It is None only if a joker ended the hand.
    named: Suit | None
    discards: tuple[Card, ...]
    counts: tuple[int, ...]  # How many cards each seat holds.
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
    shown: tuple[tuple[Card, ...], ...]  # Everyone's cards, once the hand is over.
    numbers: tuple[int, ...] = ()
    can_reshuffle: bool = False

    def number_of(self, seat: int) -> int:
        """A seat's number in this hand, or 0 if the way of scoring gives seats no numbers."""
        if self.numbers:
            return self.numbers[seat]
        return 0

    def chart(self, seat: int) -> Chart:
        return self.rules.chart(self.number_of(seat))

    @property
    def answers(self) -> tuple[Card, ...]:
        """The cards of the deck that would answer the pending penalty, held or not."""
        if not self.penalty:
            return ()
        chart = self.chart(self.turn)
        cards = chart.answers.get(self.top, ())
        return in_order(c for c in cards if chart.fits(c, self.top, self.named, self.penalty))


@dataclass(frozen=True, slots=True)
class SeatView:
    """What one seat can see, and what it may do now."""

    public: PublicView
    seat: int
    cards: tuple[Card, ...]
    fresh: tuple[Card, ...]
    on_turn: bool
    playable: tuple[Card, ...]
    may_draw: bool
    may_call: bool
    may_pass: bool = False
    several: tuple[Several, ...] = ()  # The cards that may be played together now.
    sheet: Sheet | None = None
    drawn: tuple[Card, ...] = ()  # All that the seat has drawn since it last played.

    @property
    def chart(self) -> Chart:
        return self.public.chart(self.seat)

    @property
    def barred(self) -> bool:
        """Whether the seat holds just one card, and may not go out on it."""
        return len(self.cards) == 1 and self.cards[0] in self.chart.barred

    @property
    def fresh_cause(self) -> Event | None:
        """The event that brought the seat its `fresh` cards: a DREW, a TOOK or a CAUGHT.

        A TOOK is returned with its `card` set to the card that gave the penalty.
        """
        if not self.fresh:
            return None
        cause = top = None
        for event in self.public.log:
            if event.act is Act.PLAYED:
                top = event.card
            elif event.seat == self.seat and event.taken:
                cause = event
                if event.act is Act.TOOK:
                    cause = replace(event, card=top)
        return cause

    def role(self, card: Card) -> Role:
        return self.chart.roles[card]

    def points(self, card: Card) -> int:
        return self.chart.points[card]

    def names_suit(self, card: Card, count: int = 1) -> bool:
        """Whether a play of `count` cards, with this one on top, needs a suit."""
        return card in self.chart.wild and len(self.cards) > count

    def suit_counts(self) -> dict[Suit, int]:
        """How many cards are held in each suit. Wild cards fit anything, so they count in none."""
        wild = self.chart.wild
        suits = [card.suit for card in self.cards if card not in wild]
        return {suit: suits.count(suit) for suit in Suit}

    def moves(self) -> list[TurnMove]:
        """Every legal way to go on with the turn."""
        moves: list[TurnMove] = []
        for play in self._plays_without_suits():
            if self.names_suit(play.card, len(play.cards)):
                moves += [Play(play.card, suit, play.under) for suit in Suit]
            else:
                moves.append(play)
        if self.may_draw:
            moves.append(Draw())
        if self.may_pass:
            moves.append(Pass())
        return moves

    def _plays_without_suits(self) -> list[Play]:
        """Each playable card alone, and each set of cards with each different one on top."""
        plays = [Play(card) for card in self.playable]
        for several in self.several:
            for cards in several.choices():
                for top in dict.fromkeys(cards):
                    under = list(cards)
                    under.remove(top)
                    plays.append(Play(top, None, tuple(under)))
        return plays


@dataclass(frozen=True, slots=True)
class Decision:
    """A move that a seat made, and what it could see when it did."""

    ordinal: int  # Its place among everyone's plays, draws and passes in the hand, from 1.
    view: SeatView
    move: TurnMove
    turn: int = 1  # Which of the seat's own turns in the hand it was part of, from 1.


def public_view(hand: Hand) -> PublicView:
    shown: tuple[tuple[Card, ...], ...] = ()
    if hand.outcome:
        shown = hand.held
    return PublicView(
        rules=hand.rules,
        top=hand.top,
        suit=hand.suit,
        named=hand.named,
        discards=hand.discards,
        counts=tuple(map(len, hand.held)),
        stock=len(hand.stock),
        reshuffles=hand.reshuffles,
        can_reshuffle=hand.can_reshuffle,
        turn=hand.turn,
        direction=hand.direction,
        penalty=hand.penalty,
        called=hand.called,
        exposed=hand.exposed,
        move_number=hand.move_number,
        turn_number=hand.turn_number,
        log=hand.log,
        outcome=hand.outcome,
        shown=shown,
        numbers=hand.numbers,
    )


def seat_view(hand: Hand, seat: int, sheet: Sheet | None = None) -> SeatView:
    on_turn = seat == hand.turn and not hand.outcome
    playable: tuple[Card, ...] = ()
    several: tuple[Several, ...] = ()
    if on_turn:
        playable, several = hand.playable(seat), hand.several()
    return SeatView(
        public=public_view(hand),
        seat=seat,
        cards=hand.held[seat],
        fresh=hand.fresh[seat],
        on_turn=on_turn,
        playable=playable,
        may_draw=on_turn and hand.may_draw(),
        may_call=hand.may_call(seat),
        may_pass=on_turn and hand.may_pass(),
        several=several,
        sheet=sheet,
        drawn=hand.drawn_by(seat),
    )
