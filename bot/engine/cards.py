"""Suits, ranks and the 52 cards."""

from collections.abc import Iterable
from enum import StrEnum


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
    def points(self) -> int:
        if self is Rank.EIGHT:
            return 50
        return min(list(Rank).index(self) + 1, 10)


class Card(StrEnum):
    """A card is its own text: `Card("Q♥")`. With two decks, twins are the same object."""

    _ignore_ = "each_suit each_rank"
    for each_suit in Suit:
        for each_rank in Rank:
            vars()[f"{each_rank.name}_OF_{each_suit.name}"] = each_rank + each_suit

    def __init__(self, text: str) -> None:
        self.rank = Rank(text[:-1])
        self.suit = Suit(text[-1])
        self.points = self.rank.points
        self.is_eight = self.rank is Rank.EIGHT


DECK: tuple[Card, ...] = tuple(Card)
_ORDER = {card: position for position, card in enumerate(DECK)}


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """By suit, then ace to king."""
    return tuple(sorted(cards, key=_ORDER.__getitem__))


def value(cards: Iterable[Card]) -> int:
    return sum(card.points for card in cards)
