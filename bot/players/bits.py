"""Sets of cards as integers, which the search can test and change in one operation.

Bits rise with rank, so the top bit of a set is a high card. A second deck lies above the first.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache

from bot.engine.cards import Card, Rank, Suit
from bot.engine.chart import Chart
from bot.engine.roles import Role
from bot.engine.rules import JOKERS_A_DECK
from bot.engine.views import PublicView

_DECK = (*(Card(rank + suit) for rank in Rank for suit in Suit), *[Card.JOKER] * JOKERS_A_DECK)
CARDS = _DECK * 2
COPIES = {card: sum(1 << n for n, other in enumerate(CARDS) if other is card) for card in Card}


def where(test: Callable[[Card], bool]) -> int:
    """Every copy of every card that passes the test."""
    return sum(copies for card, copies in COPIES.items() if test(card))


def pack(cards: Iterable[Card], taken: int = 0) -> int:
    """One bit for each card: the lowest of its copies that is not taken."""
    packed = 0
    for card in cards:
        free = COPIES[card] & ~(packed | taken)
        packed |= free & -free
    return packed


def split(cards: int) -> list[int]:
    return [1 << place for place in range(cards.bit_length()) if cards >> place & 1]


def card_of(bit: int) -> Card:
    return CARDS[bit.bit_length() - 1]


def all_in_play(public: PublicView) -> int:
    return pack(public.rules.chart().deck * public.rules.decks_used(len(public.counts)))


def _suit(suit: Suit | None) -> int:
    return where(lambda card: card.suit is suit)


ANY = (1 << len(CARDS)) - 1
SUITS = {suit: _suit(suit) for suit in Suit}

# A "lead" is what must be followed: the top card's bit length, or one of these for a named suit.
NAMED = {suit: len(CARDS) + n for n, suit in enumerate(Suit, 1)}
SUIT_OF_LEAD = (0, *(_suit(card.suit) for card in CARDS), *SUITS.values())


def lead_of(top: Card, named: Suit | None) -> int:
    return NAMED[named] if named else CARDS.index(top) + 1


class BitChart:
    """A seat's chart in bit sets. Its tuples go by a card's bit length, and `follows` by lead."""

    def __init__(self, chart: Chart) -> None:
        def following(top: Card, named: Suit | None = None, penalty: int = 0) -> int:
            return where(lambda card: chart.fits(card, top, named, penalty))

        def alike(first: Card) -> int:
            return where(lambda card: chart.go_together(first, card))

        def effect(role: Role) -> Role | None:
            return None if role in (Role(), Role(wild=True)) else role

        roles = chart.roles
        self.wild = where(chart.wild.__contains__)
        self.tame = ANY ^ self.wild
        self.barred = where(chart.barred.__contains__)
        self.attacks = where(lambda card: roles[card].costs_turn or roles[card].again)
        self.follows = (*_each(following), *(following(Card.JOKER, suit) for suit in Suit))
        self.answers = _each(lambda top: following(top, None, 1) if top in chart.answers else 0)
        self.alike = _each(alike)
        self.points = _each(chart.points.__getitem__)
        self.effects = (None, *(effect(roles[card]) for card in CARDS))

    def value(self, cards: int) -> int:
        total, points = 0, self.points
        while cards:
            length = cards.bit_length()
            total += points[length]
            cards ^= 1 << length - 1
        return total


def _each(of_card: Callable[[Card], int]) -> tuple[int, ...]:
    return 0, *tuple(map(of_card, _DECK)) * 2


bit_chart = lru_cache(maxsize=64)(BitChart)
