"""What a special card does, and which cards do it."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.engine.cards import Card, Rank, Suit


@dataclass(frozen=True, slots=True)
class Role:
    """Usually one of these, but they combine: a joker is wild and draws five."""

    wild: bool = False
    draws: int = 0  # the next player takes this many and loses the turn
    stacks: bool = False  # they may answer instead, and the total passes on
    cancels: bool = False  # answers a penalty of its own rank, and wipes it out
    skips: bool = False
    reverses: bool = False
    again: bool = False

    @property
    def costs_turn(self) -> bool:
        """The next player's. A penalty outranks going again, which outranks a skip."""
        return self.draws > 0 or (self.skips and not self.again)


PLAIN = Role()
WILD = Role(wild=True)
CANCEL = Role(cancels=True)
SKIP = Role(skips=True)
REVERSE = Role(reverses=True)
AGAIN = Role(again=True)
JOKER_ROLE = Role(wild=True, draws=5)

BLACK = (Suit.SPADES, Suit.CLUBS)
RED = (Suit.HEARTS, Suit.DIAMONDS)


@dataclass(frozen=True, slots=True)
class Special:
    """Cards that share a role. No rank means the jokers, and no suits means all four."""

    rank: Rank | None
    role: Role
    suits: tuple[Suit, ...] = ()

    @property
    def cards(self) -> tuple[Card, ...]:
        if self.rank is None:
            return (Card.JOKER,)
        return tuple(Card(self.rank + suit) for suit in self.suits or Suit)


def grouped(roles: Mapping[Card, Role]) -> tuple[Special, ...]:
    """The special cards among these, from ace to king and then the jokers."""
    groups = []
    for rank in (*Rank, None):
        of_rank = {card: role for card, role in roles.items() if card.rank is rank}
        for role in dict.fromkeys(of_rank.values()):
            suits = tuple(card.suit for card in of_rank if card.suit and of_rank[card] == role)
            if role != PLAIN:
                groups.append(Special(rank, role, suits if len(suits) < len(Suit) else ()))
    return tuple(groups)
