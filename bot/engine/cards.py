"""Suits, ranks, the 52 cards and the joker."""

from collections.abc import Iterable
from enum import StrEnum

WILD_POINTS = 50


class Suit(StrEnum):
    SPADES = "♠"
    HEARTS = "♥"
    DIAMONDS = "♦"
    CLUBS = "♣"


class Rank(StrEnum):
    ACE = "A"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"

    @property
    def number(self) -> int:
        """The rank's position, from 1 for the ace to 13 for the king."""
        return list(Rank).index(self) + 1

    @property
    def plain_points(self) -> int:
        """What the rank is worth when it is not wild."""
        return min(self.number, 10)


class Card(StrEnum):
    """A card, whose value is its text: `Card("Q♥")`. Its copies in two decks are one object."""

    _ignore_ = "each_suit each_rank"
    for each_suit in Suit:
        for each_rank in Rank:
            vars()[f"{each_rank.name}_OF_{each_suit.name}"] = each_rank + each_suit
    JOKER = "Joker"  # This is the only card without a rank and a suit.

    def __init__(self, text: str) -> None:
        self.rank: Rank | None = None
        self.suit: Suit | None = None
        if text != "Joker":
            self.rank, self.suit = Rank(text[:-1]), Suit(text[-1])
        self.is_eight = self.rank is Rank.EIGHT


DECK: tuple[Card, ...] = tuple(card for card in Card if card.rank)
_ORDER = {card: position for position, card in enumerate(Card)}


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """The cards sorted by suit, and then from ace to king. Jokers come last."""
    return tuple(sorted(cards, key=_ORDER.__getitem__))
