"""Sets of cards as integers, which the search can test and change in one operation.

Bits rise with rank, so the top bit of a set is a high card. A second deck lies above the first.
"""

from collections.abc import Callable, Iterable

from bot.engine.cards import DECK, Card, Rank, Suit

CARDS = tuple(Card(rank + suit) for rank in Rank for suit in Suit) * 2
_BIT = {card: 1 << CARDS.index(card) for card in DECK}


def where(test: Callable[[Card], bool]) -> int:
    """Both twins of every card that passes the test."""
    return sum(1 << place for place, card in enumerate(CARDS) if test(card))


def pack(cards: Iterable[Card], taken: int = 0) -> int:
    """One bit for each card: its twin's, where its own is already taken."""
    packed = 0
    for card in cards:
        bit = _BIT[card]
        packed |= bit << len(DECK) if bit & (packed | taken) else bit
    return packed


def split(cards: int) -> list[int]:
    return [1 << place for place in range(cards.bit_length()) if cards >> place & 1]


def card_of(bit: int) -> Card:
    return CARDS[bit.bit_length() - 1]


def whole_decks(count: int) -> int:
    return (1 << count * len(DECK)) - 1


def _suit(suit: Suit) -> int:
    return where(lambda card: card.suit is suit and not card.is_eight)


def _rank(rank: Rank) -> int:
    return where(lambda card: card.rank is rank)


ANY = whole_decks(2)
EIGHTS = _rank(Rank.EIGHT)
SUITS = {suit: _suit(suit) for suit in Suit}  # without their eights
RANKS = {rank: _rank(rank) for rank in Rank}


def fitting(top: Card, suit: Suit) -> int:
    return SUITS[suit] | RANKS[top.rank] | EIGHTS
