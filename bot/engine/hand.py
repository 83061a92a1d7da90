"""One hand, secrets included, and how it is dealt."""

from dataclasses import dataclass
from random import Random

from bot.engine.cards import DECK, Card, Suit, in_order
from bot.engine.moves import Event
from bot.engine.rules import MAX_RESHUFFLES, Rules
from bot.engine.scoring import Outcome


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
    must_play: Card | None = None  # the one card drawn under Draw One, when it fits
    called: frozenset[int] = frozenset()
    exposed: int | None = None  # who can be caught
    reshuffles: int = 0
    log: tuple[Event, ...] = ()
    outcome: Outcome | None = None

    @property
    def top(self) -> Card:
        return self.discards[-1]

    @property
    def suit(self) -> Suit:
        """The suit to follow."""
        return self.named or self.top.suit

    @property
    def can_reshuffle(self) -> bool:
        return self.rules.reshuffle and self.reshuffles < MAX_RESHUFFLES and len(self.discards) > 1

    @property
    def exhausted(self) -> bool:
        """No card can be drawn."""
        return not self.stock and not self.can_reshuffle

    def fits(self, card: Card) -> bool:
        if self.penalty:
            return self.rules.action_of(card) is self.rules.action_of(self.top)
        return card.is_eight or card.suit is self.suit or card.rank is self.top.rank

    def playable(self, seat: int) -> tuple[Card, ...]:
        """The different cards that this seat could play if it were its turn."""
        cards = self.held[seat]
        if self.must_play and seat == self.turn:
            return (self.must_play,)
        if self.rules.no_eight_out and len(cards) == 1 and cards[0].is_eight:
            return ()
        return tuple(filter(self.fits, dict.fromkeys(cards)))

    def may_draw(self) -> bool:
        if self.exhausted or self.must_play:
            return False
        return bool(self.penalty) or self.rules.draw_by_choice or not self.playable(self.turn)

    def may_call(self, seat: int) -> bool:
        if not self.rules.last_card_call or self.outcome or seat in self.called:
            return False
        count = len(self.held[seat])
        return count == 1 or (count == 2 and seat == self.turn)


def deal(rules: Rules, players: int, lead: int, rng: Random) -> Hand:
    cards = list(DECK * rules.decks_used(players))
    rng.shuffle(cards)
    size = rules.cards_dealt(players)
    held = tuple(in_order(cards[seat * size : (seat + 1) * size]) for seat in range(players))
    starter, stock = turn_starter(cards[players * size :])
    return Hand(rules, held, ((),) * players, stock, (starter,), lead, rng.getrandbits(63))


def turn_starter(cards: list[Card]) -> tuple[Card, tuple[Card, ...]]:
    """Turn the top card, burying each eight in the middle of the stock."""
    # Burying them all at once cannot bring the same eight up again, however short the stock.
    eights = next(n for n, card in enumerate(cards) if not card.is_eight)
    starter, *rest = cards[eights:]
    middle = len(rest) // 2
    return starter, (*rest[:middle], *cards[:eights], *rest[middle:])
