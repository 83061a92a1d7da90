"""One hand, secrets included, and how it is dealt."""

from collections.abc import Container
from dataclasses import dataclass
from itertools import islice
from random import Random

from bot.engine.cards import Card, Suit, in_order
from bot.engine.chart import Chart
from bot.engine.moves import Event
from bot.engine.rules import MAX_RESHUFFLES, Rules
from bot.engine.scoring import Outcome
from bot.engine.several import Several, several_among


@dataclass(frozen=True, slots=True)
class Hand:
    rules: Rules
    held: tuple[tuple[Card, ...], ...]
    fresh: tuple[tuple[Card, ...], ...]  # what each seat last drew, until it next plays
    stock: tuple[Card, ...]  # drawn from the front
    discards: tuple[Card, ...]  # the top card is last
    turn: int
    seed: int  # for reshuffles
    # Both counters run on through a match, so a number names one position in it.
    move_number: int = 1
    turn_number: int = 1
    named: Suit | None = None
    direction: int = 1
    penalty: int = 0
    must_play: Card | None = None  # the one card drawn, when it fits and no other may be played
    called: frozenset[int] = frozenset()
    exposed: int | None = None  # who can be caught
    reshuffles: int = 0
    log: tuple[Event, ...] = ()
    outcome: Outcome | None = None
    numbers: tuple[int, ...] = ()  # each seat's, in Countdown

    @property
    def top(self) -> Card:
        return self.discards[-1]

    @property
    def suit(self) -> Suit | None:
        """The suit to follow. There is none only once a joker has ended the hand."""
        return self.named or self.top.suit

    @property
    def can_reshuffle(self) -> bool:
        return self.rules.reshuffle and self.reshuffles < MAX_RESHUFFLES and len(self.discards) > 1

    @property
    def exhausted(self) -> bool:
        """No card can be drawn."""
        return not self.stock and not self.can_reshuffle

    def chart(self, seat: int) -> Chart:
        return self.rules.chart(self.numbers[seat] if self.numbers else 0)

    def fits(self, card: Card) -> bool:
        """For the seat on turn."""
        return self.chart(self.turn).fits(card, self.top, self.named, self.penalty)

    def playable(self, seat: int) -> tuple[Card, ...]:
        """The different cards that this seat could play if it were its turn."""
        if self.must_play and seat == self.turn:
            return (self.must_play,)
        cards, chart = self.held[seat], self.chart(seat)
        if len(cards) == 1 and cards[0] in chart.barred:
            return ()
        top, named, penalty = self.top, self.named, self.penalty
        return tuple([c for c in dict.fromkeys(cards) if chart.fits(c, top, named, penalty)])

    def several(self) -> tuple[Several, ...]:
        """The cards that the seat on turn may play together."""
        if not self.rules.several or self.must_play:
            return ()
        return several_among(self.held[self.turn], self.playable(self.turn), self.chart(self.turn))

    def may_draw(self) -> bool:
        if self.exhausted or self.must_play:
            return False
        by_choice = self.rules.draw_by_choice or self.rules.draw_and_pass
        return bool(self.penalty) or by_choice or not self.playable(self.turn)

    def may_pass(self) -> bool:
        return self.rules.draw_and_pass and self.must_play is not None

    def may_call(self, seat: int) -> bool:
        if not self.rules.last_card_call or self.outcome or seat in self.called:
            return False
        count = len(self.held[seat])
        return count == 1 or (count == 2 and seat == self.turn)


def deal(rules: Rules, players: int, lead: int, rng: Random, numbers: tuple[int, ...] = ()) -> Hand:
    """Shuffle and deal a hand in which the seat `lead` plays first.

    Where seats have numbers, each is dealt its own. They default to the starting number.
    """
    starting_number = rules.scoring().starting_number
    if starting_number and not numbers:
        numbers = (starting_number,) * players
    sizes = numbers or (rules.cards_dealt(players),) * players
    chart = rules.chart()
    cards = list(chart.deck * rules.decks_used(players))
    if not chart.starters or sum(sizes) >= len(cards):
        raise ValueError("these rules cannot be dealt")
    rng.shuffle(cards)
    # With many special cards, all the plain ones can land in the players' hands.
    while chart.starters.isdisjoint(cards[sum(sizes) :]):
        rng.shuffle(cards)
    undealt = iter(cards)
    held = tuple(in_order(islice(undealt, size)) for size in sizes)
    starter, stock = turn_starter(list(undealt), chart.starters)
    seed = rng.getrandbits(63)
    return Hand(rules, held, ((),) * players, stock, (starter,), lead, seed, numbers=numbers)


def turn_starter(
    cards: list[Card], starters: Container[Card] = Rules().chart().starters
) -> tuple[Card, tuple[Card, ...]]:
    """Turn the top card, burying each that may not start in the middle of the stock."""
    # Burying them all at once cannot bring the same one up again, however short the stock.
    buried = next(n for n, card in enumerate(cards) if card in starters)
    starter, *rest = cards[buried:]
    middle = len(rest) // 2
    return starter, (*rest[:middle], *cards[:buried], *rest[middle:])
