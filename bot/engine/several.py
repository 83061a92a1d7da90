"""Several cards of a rank, played in one move."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from bot.engine.cards import Card
from bot.engine.chart import Chart


@dataclass(frozen=True, slots=True)
class Several:
    """Held cards that go together. Any of those chosen may go on top."""

    cards: tuple[Card, ...]  # twins are both here
    fitting: tuple[Card, ...]  # a choice needs one of these
    most: int  # one short of them all, where they may not end the hand

    def allows(self, cards: Sequence[Card]) -> bool:
        return (
            2 <= len(cards) <= self.most
            and Counter(cards) <= Counter(self.cards)
            and any(card in self.fitting for card in cards)
        )

    def choices(self) -> Iterator[tuple[Card, ...]]:
        for size in range(2, self.most + 1):
            yield from filter(self.allows, dict.fromkeys(combinations(self.cards, size)))


def several_among(
    held: Sequence[Card], playable: Sequence[Card], chart: Chart
) -> tuple[Several, ...]:
    found = []
    groups = (tuple(card for card in held if chart.go_together(card, first)) for first in playable)
    for cards in dict.fromkeys(groups):
        most = len(cards) - (len(cards) == len(held) and cards[0] in chart.barred)
        if most > 1:
            found.append(Several(cards, tuple(card for card in playable if card in cards), most))
    return tuple(found)
