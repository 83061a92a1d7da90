"""What a special card does, and which cards do it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.engine.cards import DECK, Card, Rank, Suit


@dataclass(frozen=True, slots=True)
class Role:
    """What a card does when played. The parts can combine: a joker is wild and draws five."""

    wild: bool = False
    draws: int = 0  # The next player takes this many cards and loses the turn.
    stacks: bool = False  # That player may answer instead, which passes the total on.
    cancels: bool = False  # The card answers a penalty of its own rank, and wipes it out.
    skips: bool = False
    reverses: bool = False
    again: bool = False  # Its player takes another turn.

    @property
    def costs_turn(self) -> bool:
        """Whether the next player loses their turn.

        When one role has several parts, a penalty outranks going again, which outranks a skip.
        """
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
    """Cards that share a role. A rank of None means the jokers, and no suits means all four."""

    rank: Rank | None
    role: Role
    suits: tuple[Suit, ...] = ()

    @property
    def cards(self) -> tuple[Card, ...]:
        if self.rank is None:
            return (Card.JOKER,)
        return tuple(Card(self.rank + suit) for suit in self.suits or Suit)


def roles_of(specials: Iterable[Special]) -> dict[Card, Role]:
    """Every card's role. Where two specials name the same card, the later one counts."""
    roles = dict.fromkeys(DECK, PLAIN) | {Card.JOKER: JOKER_ROLE}
    for special in specials:
        roles |= dict.fromkeys(special.cards, special.role)
    return roles


def specials_of(roles: Mapping[Card, Role]) -> tuple[Special, ...]:
    """The shortest list of specials that gives every card these roles, in a fixed order.

    A joker is always wild, and is listed only if it does not have its usual role.
    """
    joker = replace(roles[Card.JOKER], wild=True)
    specials = grouped({card: roles[card] for card in DECK})
    if joker == JOKER_ROLE:
        return specials
    return (*specials, Special(None, joker))


def grouped(roles: Mapping[Card, Role]) -> tuple[Special, ...]:
    """The special cards among these, grouped by rank and role, from ace to king and then jokers."""
    groups = []
    for rank in (*Rank, None):
        of_rank = {card: role for card, role in roles.items() if card.rank is rank}
        for role in dict.fromkeys(of_rank.values()):
            if role != PLAIN:
                cards = [card for card in of_rank if of_rank[card] == role]
                groups.append(special_for(cards, role))
    return tuple(groups)


def special_for(cards: Sequence[Card], role: Role) -> Special:
    """The special that gives a role to these cards, which must all be of one rank."""
    suits = tuple(card.suit for card in cards if card.suit)
    if len(suits) == len(Suit):
        return Special(cards[0].rank, role)
    return Special(cards[0].rank, role, suits)
