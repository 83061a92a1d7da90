"""Sets of cards as integers, which the search can test and change in one operation.

Each card has a bit, and higher ranks have higher bits. A second deck's bits lie above the first's.
A single card's `bit_length()` serves as its index in the lookup tables here.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache

from bot.engine.cards import Card, Rank, Suit
from bot.engine.chart import Chart
from bot.engine.roles import PLAIN, WILD, Role
from bot.engine.rules import JOKERS_A_DECK
from bot.engine.views import PublicView, SeatView

_DECK = (*(Card(rank + suit) for rank in Rank for suit in Suit), *[Card.JOKER] * JOKERS_A_DECK)
CARDS = _DECK * 2
# For each card, the set of all its copies.
COPIES = {card: sum(1 << n for n, other in enumerate(CARDS) if other is card) for card in Card}


def where(test: Callable[[Card], bool]) -> int:
    """Every copy of every card that passes the test."""
    return sum(copies for card, copies in COPIES.items() if test(card))


def pack(cards: Iterable[Card], taken: int = 0) -> int:
    """The cards as a set. Each gets the lowest bit of its copies that is not in `taken`."""
    packed = 0
    for card in cards:
        free = COPIES[card] & ~(packed | taken)
        packed |= free & -free
    return packed


def split(cards: int) -> list[int]:
    """A set's cards one by one, each as a single bit."""
    return [1 << place for place in range(cards.bit_length()) if cards >> place & 1]


def card_of(bit: int) -> Card:
    return CARDS[bit.bit_length() - 1]


def all_in_play(public: PublicView) -> int:
    """Every card that this hand was dealt from."""
    return pack(public.rules.chart().deck * public.rules.decks_used(len(public.counts)))


def unseen(view: SeatView) -> int:
    """The cards that are in the stock or in other hands."""
    return all_in_play(view.public) ^ pack(view.cards + view.public.discards)


def _suit(suit: Suit | None) -> int:
    return where(lambda card: card.suit is suit)


ANY = (1 << len(CARDS)) - 1
SUITS = {suit: _suit(suit) for suit in Suit}

# A "lead" is a number for what must be followed. It is the top card's index, or else one of these
# numbers if a suit was named.
NAMED = {suit: len(CARDS) + n for n, suit in enumerate(Suit, 1)}
SUIT_OF_LEAD = (0, *(_suit(card.suit) for card in CARDS), *SUITS.values())


def lead_of(top: Card, named: Suit | None) -> int:
    if named:
        return NAMED[named]
    return CARDS.index(top) + 1


class BitChart:
    """A seat's `Chart` as bit sets. `follows` is indexed by lead, and other tuples by card."""

    def __init__(self, chart: Chart) -> None:
        def following(top: Card, named: Suit | None = None, penalty: int = 0) -> int:
            return where(lambda card: chart.fits(card, top, named, penalty))

        def alike(first: Card) -> int:
            return where(lambda card: chart.go_together(first, card))

        def answering(top: Card) -> int:
            if top not in chart.answers:
                return 0
            return following(top, penalty=1)

        def effect(role: Role) -> Role | None:
            """The role, or None if it does nothing once the card is down."""
            if role in (PLAIN, WILD):
                return None
            return role

        roles = chart.roles
        self.wild = where(chart.wild.__contains__)
        self.tame = ANY ^ self.wild  # The cards that are not wild.
        self.barred = where(chart.barred.__contains__)
        self.attacks = where(lambda card: roles[card].costs_turn or roles[card].again)
        self.follows = (*_by_index(following), *(following(Card.JOKER, suit) for suit in Suit))
        self.answers = _by_index(answering)
        self.alike = _by_index(alike)
        self.points = _by_index(chart.points.__getitem__)
        self.effects = (None, *(effect(roles[card]) for card in CARDS))

    def value(self, cards: int) -> int:
        """What a set of cards is worth, in points."""
        total, points = 0, self.points
        while cards:
            length = cards.bit_length()
            total += points[length]
            cards ^= 1 << length - 1
        return total


def _by_index(of_card: Callable[[Card], int]) -> tuple[int, ...]:
    """A lookup table with an entry for each card's index. No card has the index 0."""
    return 0, *tuple(map(of_card, _DECK)) * 2


bit_chart = lru_cache(maxsize=64)(BitChart)
