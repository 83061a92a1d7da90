"""What a hand is worth, and the score sheet of a match."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import inf
from typing import Self

from bot.engine.cards import Card
from bot.engine.chart import Chart
from bot.engine.rules import HOLLYWOOD_GAMES, Rules


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a hand ended. A drawn hand has no winner."""

    winner: int | None
    points: int
    blocked: bool = False
    # The points left in each hand that was dealt. Older saved outcomes have none.
    left: tuple[int, ...] = field(default=(), compare=False)


def score_hand(held: Sequence[Sequence[Card]], charts: Sequence[Chart] = ()) -> Outcome:
    """By each seat's chart, or else Classic's."""
    charts = charts or [Rules().chart()] * len(held)
    return score_values(tuple(map(Chart.value, charts, held)))


def score_values(left: tuple[int, ...]) -> Outcome:
    """Going out is the case where the lowest value is nothing."""
    lowest = min(left)
    if left.count(lowest) > 1:
        return Outcome(None, 0, True, left)
    return Outcome(left.index(lowest), sum(left) - lowest * len(left), lowest > 0, left)


@dataclass(frozen=True, slots=True)
class Game:
    """One column of the sheet. A player's total is None until they have entered it."""

    totals: tuple[int | None, ...]
    winner: int | None = None

    def credit(self, seat: int, points: int, target: float) -> "Game":
        total = (self.totals[seat] or 0) + points
        totals = (*self.totals[:seat], total, *self.totals[seat + 1 :])
        return Game(totals, seat if total >= target else None)


@dataclass(frozen=True, slots=True)
class Sheet:
    """One game, or Hollywood's three, and the hands that filled them."""

    target: int
    games: tuple[Game, ...]
    hands: tuple[Outcome, ...] = ()
    length: int = 0  # a set number of hands, played instead of a target; drawn ones do not count
    countdown: int = 0  # the starting number; points are then kept, but decide nothing

    @classmethod
    def blank(cls, rules: Rules, target: int, players: int, hands: int = 0) -> Self:
        games = (Game((None,) * players),) * (HOLLYWOOD_GAMES if rules.hollywood else 1)
        return cls(0 if hands or rules.countdown else target, games, (), hands, rules.countdown)

    @property
    def seats(self) -> range:
        return range(len(self.games[0].totals))

    @property
    def finished(self) -> bool:
        return all(game.winner is not None for game in self.games)

    @property
    def winner(self) -> int | None:
        """Of a finished match. Only Hollywood can end in a dead heat, which has none."""
        return _alone_at_top(list(map(self.standing, self.seats))) if self.finished else None

    @property
    def last_hand(self) -> bool:
        """Whoever wins the hand in play ends the match. Only a drawn hand or a tie plays on."""
        return _any_win_finishes(self)

    @property
    def hands_decided(self) -> int:
        return sum(hand.winner is not None for hand in self.hands)

    @property
    def numbers(self) -> tuple[int, ...]:
        """Each seat's in Countdown, where the winner ends on 0. Otherwise there are none."""
        if not self.countdown:
            return ()
        return tuple(self.countdown - self.hands_won(seat) for seat in self.seats)

    def after(self, outcome: Outcome) -> "Sheet":
        sheet = replace(self, hands=(*self.hands, outcome))
        if (seat := outcome.winner) is None:
            return sheet
        if self.countdown or self.length:
            totals = self.games[0].credit(seat, outcome.points, inf).totals
            return replace(sheet, games=(Game(totals, sheet._winner_without_target(totals)),))
        games = list(self.games)
        for n in self.games_scoring(seat):
            games[n] = games[n].credit(seat, outcome.points, self.target)
        return replace(sheet, games=tuple(games))

    def games_scoring(self, seat: int) -> list[int]:
        """The games in which this seat's next win counts."""
        playing = [n for n, game in enumerate(self.games) if game.winner is None]
        entered = [n for n in playing if self.games[n].totals[seat] is not None]
        return entered + [n for n in playing if n not in entered][:1]

    def _winner_without_target(self, totals: Sequence[int | None]) -> int | None:
        if self.countdown:
            return self.numbers.index(0) if 0 in self.numbers else None
        if self.hands_decided < self.length:
            return None
        return _alone_at_top([(total or 0,) for total in totals])

    def widened(self, players: int) -> "Sheet":
        """Make room for late joiners, who start at nothing."""
        games = tuple(
            Game(game.totals + (None,) * (players - len(game.totals)), game.winner)
            for game in self.games
        )
        return replace(self, games=games)

    def points(self, seat: int) -> int:
        return sum(game.totals[seat] or 0 for game in self.games)

    def games_won(self, seat: int) -> int:
        return sum(game.winner == seat for game in self.games)

    def hands_won(self, seat: int) -> int:
        return sum(hand.winner == seat for hand in self.hands)

    def merit(self, seat: int) -> tuple[int, int]:
        return self.games_won(seat), self.points(seat)

    def score(self, seat: int) -> tuple[int, int]:
        """How well a seat is doing under any way of scoring, with no tie-break. More is better."""
        return (self.games_won(seat), self.hands_won(seat)) if self.countdown else self.merit(seat)

    def standing(self, seat: int) -> tuple[float, ...]:
        """The key for `places`: the score, then fewer points left holding a hand."""
        left = [hand.left[seat] for hand in self.hands if seat < len(hand.left)]
        return *self.score(seat), -sum(left) / len(left) if left else -inf


@lru_cache(maxsize=2048)  # it is asked after every move, of a sheet that changes once a hand
def _any_win_finishes(sheet: Sheet) -> bool:
    return all(sheet.after(Outcome(seat, 1)).finished for seat in sheet.seats)


def _alone_at_top(merits: Sequence[tuple[float, ...]]) -> int | None:
    best = max(merits)
    return merits.index(best) if merits.count(best) == 1 else None


def places(merits: Iterable[tuple[float, ...]]) -> tuple[int, ...]:
    """The highest merit is first, and equals share a place: 1, 2, 2, 4."""
    rivals = list(merits)
    return tuple(1 + sum(other > merit for other in rivals) for merit in rivals)
