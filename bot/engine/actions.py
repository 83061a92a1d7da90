"""The four roles that `Rules.actions` switches on by name."""

from dataclasses import dataclass

from bot.engine.cards import Card, Rank, Suit
from bot.engine.roles import Role


@dataclass(frozen=True, slots=True)
class ActionCard:
    name: str  # saved in games and settings, so it never changes
    rank: Rank
    suit: Suit | None = None
    draws: int = 0
    skips: bool = False
    reverses: bool = False
    stacks: bool = False

    def matches(self, card: Card) -> bool:
        return card.rank is self.rank and self.suit in (None, card.suit)

    def role(self, *, stacking: bool, wild: bool = False) -> Role:
        return Role(
            wild=wild,
            draws=self.draws,
            stacks=self.stacks and stacking,
            skips=self.skips and not self.draws,
            reverses=self.reverses,
        )


ACTION_CARDS = (
    ActionCard("twos", Rank.TWO, draws=2, skips=True, stacks=True),
    ActionCard("queen of spades", Rank.QUEEN, Suit.SPADES, draws=5, skips=True),
    ActionCard("jacks", Rank.JACK, skips=True),
    ActionCard("aces", Rank.ACE, reverses=True),
)
