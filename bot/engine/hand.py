"""One hand, secrets included, and how it is dealt."""

from collections.abc import Container
from dataclasses import dataclass
from itertools import islice
from random import Random

from bot.engine.cards import Card, Suit, in_order
from bot.engine.chart import Chart
from bot.engine.limits import MAX_RESHUFFLES
from bot.engine.moves import Event
from bot.engine.rules import Rules
from bot.engine.scoring import Outcome
from bot.engine.several import Several, several_among


@dataclass(frozen=True, slots=True)
class Hand:
    """One position in a hand. `held`, `fresh` and `numbers` have an item for each seat."""

    rules: Rules
    held: tuple[tuple[Card, ...], ...]
    fresh: tuple[tuple[Card, ...], ...]  # What each seat last drew, until it next plays.
    stock: tuple[Card, ...]  # Cards are drawn from the front.
    discards: tuple[Card, ...]  # The top card is last.
    turn: int
    seed: int  # This fixes the order of any reshuffles.
    # Neither counter restarts with a new hand, so no value is used twice in a match.
    move_number: int = 1
    turn_number: int = 1
    named: Suit | None = None
    direction: int = 1
    penalty: int = 0
    # The single card that was just drawn, if it fits. No other may be played on this turn.
    must_play: Card | None = None
    called: frozenset[int] = frozenset()  # The seats that have called their last card.
    exposed: int | None = None  # The seat that can be caught for not calling.
    reshuffles: int = 0
    log: tuple[Event, ...] = ()
    outcome: Outcome | None = None
    numbers: tuple[int, ...] = ()  # This is empty unless the way of scoring gives seats numbers.
    # Every card that a seat has drawn since it last played, with that seat.
    drawn: tuple[tuple[int, Card], ...] = ()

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
        """Whether there is nothing left to draw, even by reshuffling."""
        return not self.stock and not self.can_reshuffle

    def chart(self, seat: int) -> Chart:
        """What each card is and does for this seat."""
        if self.numbers:
            return self.rules.chart(self.numbers[seat])
        return self.rules.chart()

    def drawn_by(self, seat: int) -> tuple[Card, ...]:
        """All that a seat has drawn since it last played. `fresh` has only its latest draw."""
        return tuple([card for drawer, card in self.drawn if drawer == seat])

    def fits(self, card: Card) -> bool:
        """Whether the seat on turn could put this card on the discards."""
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
        """Whether the seat on turn may draw, or take a pending penalty."""
        if self.exhausted or self.must_play:
            return False
        by_choice = self.rules.draw_by_choice or self.rules.draw_and_pass
        return bool(self.penalty) or by_choice or not self.playable(self.turn)

    def may_pass(self) -> bool:
        """Whether the seat on turn may keep the card that it just drew, though it fits."""
        return self.rules.draw_and_pass and self.must_play is not None

    def may_call(self, seat: int) -> bool:
        """Whether a seat may call its last card: it holds one, or two on its own turn."""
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
    # Shuffle again if every card that may start would be dealt to the players.
    while chart.starters.isdisjoint(cards[sum(sizes) :]):
        rng.shuffle(cards)
    undealt = iter(cards)
    held = tuple(in_order(islice(undealt, size)) for size in sizes)
    starter, stock = turn_starter(list(undealt), chart.starters)
    seed = rng.getrandbits(63)
    return Hand(rules, held, ((),) * players, stock, (starter,), lead, seed, numbers=numbers)


def turn_starter(cards: list[Card], starters: Container[Card]) -> tuple[Card, tuple[Card, ...]]:
    """The first card that may start, and the stock that is left.

    Any cards that lay above the starter go into the middle of the stock.
    """
    # They are buried all at once, because one at a time a short stock could repeat them for ever.
    buried = next(n for n, card in enumerate(cards) if card in starters)
    starter, *rest = cards[buried:]
    middle = len(rest) // 2
    return starter, (*rest[:middle], *cards[:buried], *rest[middle:])
