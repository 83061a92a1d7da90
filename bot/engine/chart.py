"""What each card is and does. A rule set compiles to this, and everything else reads it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from bot.engine.cards import Card, Suit
from bot.engine.roles import Role, Special, grouped


@dataclass(frozen=True, slots=True, eq=False)
class Chart:
    """The cards under one rule set, as `Rules.chart` gives them.

    All seats share a chart, unless the way of scoring gives each a wild rank of its own.
    """

    deck: tuple[Card, ...]  # One deck, with its jokers.
    roles: Mapping[Card, Role]
    points: Mapping[Card, int]
    wild: frozenset[Card]
    barred: frozenset[Card]  # These may not be a seat's last card.
    starters: frozenset[Card]  # These may be turned up after the deal.
    # For each card whose penalty can be answered, the cards that answer it.
    answers: Mapping[Card, frozenset[Card]]
    wild_on_wild: bool

    def fits(self, card: Card, top: Card, named: Suit | None, penalty: int = 0) -> bool:
        """Whether a card may go on the top card, given any named suit and pending penalty."""
        wild = card in self.wild
        if wild and named and not self.wild_on_wild:
            return False
        if penalty:
            return card in self.answers.get(top, ())
        if named:
            return wild or card.suit is named
        return wild or card.suit is top.suit or card.rank is top.rank

    def go_together(self, card: Card, other: Card) -> bool:
        """Whether two cards could be played in one move: they share a rank and a role."""
        same_rank = card.rank is not None and card.rank is other.rank
        return same_rank and self.roles[card] == self.roles[other]

    def value(self, cards: Iterable[Card]) -> int:
        """What the cards are worth, in points."""
        return sum(self.points[card] for card in cards)

    def specials(self) -> tuple[Special, ...]:
        """The special cards of the deck in groups, from ace to king and then the jokers."""
        return grouped({card: self.roles[card] for card in self.deck})


def answers_among(roles: Mapping[Card, Role], *, mixed: bool) -> dict[Card, frozenset[Card]]:
    """For each card whose penalty can be answered, the cards that stack on it or cancel it.

    With `mixed`, a card stacks on another rank as well as on its own.
    """

    def answers(card: Card, top: Card) -> bool:
        same_rank = card.rank is top.rank
        stacks = roles[card].draws > 0 and roles[card].stacks and roles[top].stacks
        return (stacks and (mixed or same_rank)) or (roles[card].cancels and same_rank)

    penalties = [top for top, role in roles.items() if role.draws]
    found = {top: frozenset(card for card in roles if answers(card, top)) for top in penalties}
    return {top: cards for top, cards in found.items() if cards}
