"""Several cards of a rank, played in one move."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from bot.engine.cards import Card
from bot.engine.chart import Chart


@dataclass(frozen=True, slots=True)
class Several:
    """Held cards of which two or more may be played in one move, with any of them on top."""

    cards: tuple[Card, ...]  # A card that is held twice is listed twice.
    fitting: tuple[Card, ...]  # The move must include one of these.
    most: int  # The most that may be played at once.

    def allows(self, cards: Sequence[Card]) -> bool:
        """Whether these cards may be played as one move."""
        return (
            2 <= len(cards) <= self.most
            and Counter(cards) <= Counter(self.cards)
            and any(card in self.fitting for card in cards)
        )

    def choices(self) -> Iterator[tuple[Card, ...]]:
        """Every different set of cards that may be played as one move."""
        for size in range(2, self.most + 1):
            yield from filter(self.allows, dict.fromkeys(combinations(self.cards, size)))


def several_among(
    held: Sequence[Card], playable: Sequence[Card], chart: Chart
) -> tuple[Several, ...]:
    """The groups of held cards that may be played together, given those playable alone."""
    found = []
    groups = (tuple(card for card in held if chart.go_together(card, first)) for first in playable)
    for cards in dict.fromkeys(groups):
        most = len(cards)
        if most == len(held) and cards[0] in chart.barred:
            # These cards may not end the hand, so one of them must stay.
            most -= 1
        if most > 1:
            found.append(Several(cards, tuple(card for card in playable if card in cards), most))
    return tuple(found)
