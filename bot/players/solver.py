"""Exact play for two players with nothing left to draw.

Every card that a seat cannot see is then in the other hand, so the rest of the hand can be searched
to its end. The search is alpha-beta on bit sets, and remembers the positions that it has met.
A property test checks it against brute force on the engine.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import IntEnum
from functools import cache
from itertools import combinations
from math import inf

from bot.engine.cards import Card, in_order
from bot.engine.limits import MAX_RESHUFFLES
from bot.engine.moves import Play, TurnMove
from bot.engine.scoring import Outcome, Sheet
from bot.engine.views import SeatView
from bot.players import bits
from bot.players.bits import NAMED, BitChart
from bot.players.odds import Worth, hand_worth, share_of_win
from bot.players.playout import Result

# The positions that one search may visit. It is a count rather than a time, so that a position
# always gets the same answer.
STEPS = 80_000

# The seat on turn, its cards, the other seat's, the lead to follow, and the index of the card whose
# penalty is pending, or 0. With nothing to draw a penalty costs only the turn, whatever its size.
Position = tuple[int, int, int, int, int]


class Verdict(IntEnum):
    """How a hand ends for a seat if both sides play their best. More is better."""

    LOSS = 0
    DRAW = 1
    WIN = 2


class OutOfSteps(Exception):
    """The search has used up its steps."""


def is_open(view: SeatView) -> bool:
    """Whether the seat can tell where every card is, and no more will be drawn."""
    return len(view.public.counts) == 2 and not view.public.stock and not will_reshuffle(view)


def will_reshuffle(view: SeatView) -> bool:
    """Whether the discards would refill an empty stock."""
    return view.public.rules.reshuffle and view.public.reshuffles < MAX_RESHUFFLES


def other_hand(view: SeatView) -> tuple[Card, ...]:
    """The cards that the other seat must be holding, in an open position."""
    return in_order(map(bits.card_of, bits.split(bits.unseen(view))))


def verdicts(view: SeatView, moves: Sequence[TurnMove]) -> dict[TurnMove, Verdict]:
    """How the hand ends after each of these moves. Any that cannot be proven is left out."""
    if not is_open(view):
        return {move: Verdict.WIN for move in moves if goes_out(view, move)}
    solver, found = Solver(view, hand_worth(view.seat, 2)), {}
    for tried, move in enumerate(moves):
        # Each move gets a share of the steps that are left, so a hard one cannot starve the rest.
        solver.limit = solver.steps + (STEPS - solver.steps) // (len(moves) - tried)
        with suppress(OutOfSteps):
            found[move] = Verdict(round(2 * solver.value(move)))
    return found


def verdict_with(view: SeatView, move: TurnMove) -> Verdict | None:
    """How the hand ends with best play, if this move is proven to be as good for it as any."""
    moves = view.moves()
    proven = verdicts(view, moves)
    best = max(proven.get(each, Verdict.WIN) for each in moves)
    return best if proven.get(move) is best else None


def best_moves(view: SeatView) -> list[TurnMove]:
    """The moves of an open position that make sure of most: first the match, and then the hand.

    Points that decide nothing yet are left to playouts. Best play would give up many of them for
    fear of replies that few opponents find.
    """
    moves = view.moves()
    if view.sheet and _match_may_end(view, view.sheet):
        solver = Solver(view, _match_then_hand(view.sheet, view.seat))
        with suppress(OutOfSteps):
            return _highest({move: solver.value(move) for move in moves})
    proven = verdicts(view, moves)
    # A move that could not be proven may yet win, so it ranks between a draw and a win.
    return _highest({move: proven.get(move, Verdict.DRAW + 0.5) for move in moves})


def _highest(values: dict[TurnMove, float]) -> list[TurnMove]:
    best = max(values.values())
    return [move for move, value in values.items() if value == best]


def _match_may_end(view: SeatView, sheet: Sheet) -> bool:
    return any(sheet.after(Outcome(*result)).finished for result in _extreme_results(view))


def _extreme_results(view: SeatView) -> list[Result]:
    """A draw, and each seat's least and largest win. The largest is all that the other holds."""
    other = 1 - view.seat
    theirs = view.public.chart(other).value(other_hand(view))
    mine = view.chart.value(view.cards)
    return [(None, 0), (view.seat, 1), (view.seat, theirs), (other, 1), (other, mine)]


def _match_then_hand(sheet: Sheet, seat: int) -> Worth:
    """A worth in which winning or losing the match outweighs any result of the hand."""

    def worth(result: Result) -> float:
        after = sheet.after(Outcome(*result))
        # An unfinished match has no winner, and so counts as half.
        return 4 * share_of_win(after.winner, seat, 2) + share_of_win(result[0], seat, 2)

    return cache(worth)


def goes_out(view: SeatView, move: TurnMove) -> bool:
    return isinstance(move, Play) and len(move.cards) == len(view.cards)


class Solver:
    """Finds what the moves of an open position are worth to the seat on turn.

    The other seat is taken to play for the least worth. Past `limit` steps it raises `OutOfSteps`.
    """

    def __init__(self, view: SeatView, worth: Worth) -> None:
        self.steps, self.limit = 0, STEPS
        self._view = view
        self._worth = worth
        self._extremes = [worth(result) for result in _extreme_results(view)]
        self._several = view.public.rules.several
        self._scoring = view.public.rules.scoring()
        self._charts = [bits.bit_chart(view.public.chart(seat)) for seat in (0, 1)]
        # The least and the most that each position met so far can be worth.
        self._bounds: dict[Position, tuple[float, float]] = {}

    def value(self, move: TurnMove) -> float:
        """What a move is worth, if both seats play their best after it."""
        low, high = min(self._extremes), max(self._extremes)
        view = self._view
        mine, theirs = bits.pack(view.cards), bits.unseen(view)
        if not isinstance(move, Play):
            lead = bits.lead_of(view.public.top, view.public.named)
            return self._search((1 - view.seat, theirs, mine, lead, 0), low, high)
        top = bits.pack([move.card])
        left = mine ^ top ^ bits.pack(move.under, top)
        lead = bits.lead_of(move.card, move.suit)
        return self._search(self._after(view.seat, left, theirs, top, lead), low, high)

    def _search(self, position: Position, low: float, high: float) -> float:
        """A position's worth. One outside `low` and `high` shows only on which side it lies."""
        least, most = self._bounds.get(position, (-inf, inf))
        if least >= high or least == most:
            return least
        if most <= low:
            return most
        if self.steps >= self.limit:
            raise OutOfSteps
        self.steps += 1
        low, high = max(low, least), min(high, most)
        value = self._play_on(position, low, high)
        if value > low:
            least = value
        if value < high:
            most = value
        self._bounds[position] = least, most
        return value

    def _play_on(self, position: Position, low: float, high: float) -> float:
        """A position's worth, from those of the positions that can follow it."""
        seat, hand, other, lead, penalty = position
        if not hand or not other:
            return self._ended(position)
        options = self._playable(position)
        if not options:
            passed = 1 - seat, other, hand, lead, 0
            if penalty or self._playable(passed):
                return self._search(passed, low, high)
            return self._ended(position)
        values = []
        for _, after in sorted(self._plays(position, options)):
            value = self._search(after, low, high)
            values.append(value)
            if seat == self._view.seat:
                low = max(low, value)
            else:
                high = min(high, value)
            if low >= high:
                break
        return max(values) if seat == self._view.seat else min(values)

    def _playable(self, position: Position) -> int:
        seat, hand, _, lead, penalty = position
        chart = self._charts[seat]
        if hand & chart.barred and hand.bit_count() == 1:
            return 0
        if penalty:
            # A wild answer must also follow the lead, in case it may not go on a named suit.
            return hand & chart.answers[penalty] & (chart.follows[lead] | chart.tame)
        return hand & chart.follows[lead]

    def _plays(
        self, position: Position, options: int
    ) -> Iterator[tuple[tuple[int, ...], Position]]:
        """The position after each play, behind a key that sorts the likeliest best play first.

        That is a plain card, which few of the other seat's cards follow and many of one's own do.
        """
        seat, hand, other, _, _ = position
        chart, their_chart = self._charts[seat], self._charts[1 - seat]
        for top, cards in self._card_sets(chart, hand, options):
            left, is_wild = hand ^ cards, bool(top & chart.wild)
            for lead in NAMED.values() if is_wild else [top.bit_length()]:
                replies = (other & their_chart.follows[lead]).bit_count()
                sequels = (left & chart.follows[lead]).bit_count()
                yield (is_wild, replies, -sequels), self._after(seat, left, other, top, lead)

    def _card_sets(self, chart: BitChart, hand: int, options: int) -> Iterator[tuple[int, int]]:
        """Each set of cards that may be played in one move, with the card that ends on top."""
        untried = options
        while untried:
            card = untried & -untried
            untried ^= card
            alike = hand & chart.alike[card.bit_length()]
            last_of_its_kind = not alike & untried
            # Wild cards with the same role are interchangeable, so one stands for them all.
            if last_of_its_kind or card & chart.tame:
                yield card, card
            if last_of_its_kind and self._several:
                for size in range(2, alike.bit_count() + 1):
                    for chosen in combinations(bits.split(alike), size):
                        cards = sum(chosen)
                        if cards & options and not (cards == hand and card & chart.barred):
                            yield from ((top, cards) for top in chosen)

    def _after(self, seat: int, left: int, other: int, top: int, lead: int) -> Position:
        """The position once a seat has put `top` on the discards, and holds the cards `left`."""
        chart, index = self._charts[seat], top.bit_length()
        role = chart.effects[index]
        if role and role.draws and chart.answers[index]:
            return 1 - seat, other, left, lead, index
        if role and (role.draws or role.again or role.skips):
            return seat, left, other, lead, 0
        return 1 - seat, other, left, lead, 0

    def _ended(self, position: Position) -> float:
        """The worth of a hand that a seat has gone out of, or that is blocked."""
        seat, hand, other, _, _ = position
        held = (hand, other) if seat == 0 else (other, hand)
        left = tuple(map(BitChart.value, self._charts, held))
        if 0 in held:
            return self._worth((held.index(0), sum(left)))
        outcome = self._scoring.blocked_outcome(left)
        return self._worth((outcome.winner, outcome.points))
