"""The rare things in a finished hand that friends would talk about.

They are all luck, so none says anything of how well someone played.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

from bot.engine.moves import Act
from bot.engine.views import PublicView

MOST_AWARDS = 2


class Kind(StrEnum):
    HUGE_DRAW = "huge draw"
    COMEBACK = "comeback"
    WILD_CARDS_LEFT = "wild cards left"
    STACKED_PENALTY = "stacked penalty"


@dataclass(frozen=True, slots=True)
class Moment:
    kind: Kind
    seat: int
    cards: int


def _most_drawn_in_a_turn(hand: PublicView, seat: int) -> int:
    moves = (event for event in hand.log if event.act in (Act.DREW, Act.PLAYED, Act.PASSED))
    runs = groupby(moves, lambda event: event.act is Act.DREW and event.seat == seat)
    return max((sum(event.count for event in run) for drew, run in runs if drew), default=0)


def _most_held_before_going_out(hand: PublicView, seat: int) -> int:
    if hand.counts[seat]:
        return 0
    held = most = 0
    for event in reversed(hand.log):
        if event.seat == seat:
            held += len(event.played) - event.taken
            most = max(most, held)
    return most


def _wild_cards_left(hand: PublicView, seat: int) -> int:
    return len([card for card in hand.shown[seat] if card in hand.chart(seat).wild])


def _biggest_stack_taken(hand: PublicView, seat: int) -> int:
    """The biggest penalty that the seat took, of those too big for any two cards to give."""
    chart = hand.chart(seat)
    from_two = 2 * max(chart.roles[card].draws for card in chart.deck)
    taken = (event.count for event in hand.log if event.act is Act.TOOK and event.seat == seat)
    return max((count for count in taken if count > from_two), default=0)


# How each kind counts a seat's cards, and from how many it is rare. A benchmark shows how rare.
RULES = {
    Kind.COMEBACK: (_most_held_before_going_out, 12),
    Kind.WILD_CARDS_LEFT: (_wild_cards_left, 2),
    Kind.STACKED_PENALTY: (_biggest_stack_taken, 6),
    Kind.HUGE_DRAW: (_most_drawn_in_a_turn, 10),
}


def of_hand(hand: PublicView) -> tuple[Moment, ...]:
    """A hand's best moments, the very best first. It has none until it is over."""
    if not hand.outcome:
        return ()
    return best(
        Moment(kind, seat, cards)
        for kind, (count_cards, rare_from) in RULES.items()
        for seat in range(len(hand.counts))
        if (cards := count_cards(hand, seat)) >= rare_from
    )


def best(moments: Iterable[Moment]) -> tuple[Moment, ...]:
    """Those that went furthest beyond what is rare, with no two of one kind."""
    rare_from = {kind: least for kind, (_count_cards, least) in RULES.items()}
    by_kind: dict[Kind, Moment] = {}
    for moment in sorted(moments, key=lambda m: m.cards / rare_from[m.kind], reverse=True):
        by_kind.setdefault(moment.kind, moment)
    return tuple(by_kind.values())[:MOST_AWARDS]
