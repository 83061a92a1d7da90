"""What each card is and does. A rule set compiles to this, and everything else reads it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from bot.engine.cards import Card, Suit
from bot.engine.roles import Role, Special, grouped


@dataclass(frozen=True, slots=True, eq=False)
class Chart:
    """From `Rules.chart`. Every seat has the same one, but for its wild rank in Countdown."""

    deck: tuple[Card, ...]  # one deck, with its jokers
    roles: Mapping[Card, Role]
    points: Mapping[Card, int]
    wild: frozenset[Card]
    barred: frozenset[Card]  # may not end the hand
    starters: frozenset[Card]  # may be turned up after the deal
    answers: Mapping[Card, frozenset[Card]]  # for each card whose penalty can be answered
    wild_on_wild: bool

    def fits(self, card: Card, top: Card, named: Suit | None, penalty: int = 0) -> bool:
        wild = card in self.wild
        if wild and named and not self.wild_on_wild:
            return False
        if penalty:
            return card in self.answers.get(top, ())
        return wild or card.suit is (named or top.suit) or (not named and card.rank is top.rank)

    def go_together(self, card: Card, other: Card) -> bool:
        """Where several of a rank may be played. Jokers have no rank."""
        same_rank = card.rank is not None and card.rank is other.rank
        return same_rank and self.roles[card] == self.roles[other]

    def value(self, cards: Iterable[Card]) -> int:
        return sum(self.points[card] for card in cards)

    def specials(self) -> tuple[Special, ...]:
        """The special cards of the deck in groups, from ace to king and then the jokers."""
        return grouped({card: self.roles[card] for card in self.deck})


def answers_among(roles: Mapping[Card, Role], *, mixed: bool) -> dict[Card, frozenset[Card]]:
    def answers(card: Card, top: Card) -> bool:
        same_rank = card.rank is top.rank
        stacks = roles[card].draws > 0 and roles[card].stacks and roles[top].stacks
        return (stacks and (mixed or same_rank)) or (roles[card].cancels and same_rank)

    penalties = [top for top, role in roles.items() if role.draws]
    found = {top: frozenset(card for card in roles if answers(card, top)) for top in penalties}
    return {top: cards for top, cards in found.items() if cards}
