"""Scoring: how a hand ended, a class for each way of scoring a match, and the score sheet.

Other code asks `Rules.scoring`, `Sheet.scoring` or `Terms.scoring`, and never which way it is. The
words for each way are in `bot.screens.scorings`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import inf
from typing import Any, ClassVar, Self

from bot.engine.cards import Card
from bot.engine.chart import Chart
from bot.engine.limits import DEFAULT_TARGET, MAX_DRAWN_IN_A_ROW

HOLLYWOOD_GAMES = 3
COUNTDOWN_STARTS = range(3, 9)
# Mean lengths of simulated matches, by the number of players.
_HANDS_TO_100 = {2: 8, 3: 4.5, 4: 3, 5: 2, 6: 1.5, 7: 1.2}
_HANDS_FOR_EACH_NUMBER = {2: 1.5, 3: 1.8, 4: 2.1, 5: 2.3, 6: 2.4, 7: 2.5}


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a hand ended. A drawn hand has no winner."""

    winner: int | None
    points: int
    blocked: bool = False
    # The points that each seat was left holding. Outcomes that 1.0.0 saved have none.
    left: tuple[int, ...] = field(default=(), compare=False)


def score_values(left: tuple[int, ...]) -> Outcome:
    """The outcome of a hand in which each seat was left holding these points.

    The lowest seat wins its difference from each of the others, and a tie for lowest is a draw.
    Going out is just the case where the lowest is 0.
    """
    lowest = min(left)
    if left.count(lowest) > 1:
        return Outcome(None, 0, True, left)
    return Outcome(left.index(lowest), sum(left) - lowest * len(left), lowest > 0, left)


def score_hand(held: Sequence[Sequence[Card]], charts: Sequence[Chart]) -> Outcome:
    """The outcome of a hand that ended with these cards, valued by each seat's chart."""
    return score_values(tuple(map(Chart.value, charts, held)))


@dataclass(frozen=True, slots=True)
class Game:
    """One column of the score sheet. A seat's total is None until it has scored there."""

    totals: tuple[int | None, ...]
    winner: int | None = None

    def credit(self, seat: int, points: int, target: float) -> "Game":
        """Add to a seat's total. The seat wins this game if that reaches the target."""
        total = (self.totals[seat] or 0) + points
        totals = (*self.totals[:seat], total, *self.totals[seat + 1 :])
        if total >= target:
            return Game(totals, winner=seat)
        return Game(totals)


class Scoring(ABC):
    """A way of scoring. The defaults suit one game in which the winner of a hand takes points."""

    game_count: ClassVar[int] = 1
    # Whether points decide the match. If not they are still kept, for the leaderboard.
    uses_points: ClassVar[bool] = True

    @abstractmethod
    def sheet_fields(self) -> dict[str, int]:
        """The fields of a `Sheet` from which `scoring_of_sheet` gives this value back."""

    @abstractmethod
    def games_after(self, sheet: "Sheet", seat: int, points: int) -> tuple[Game, ...]:
        """The games once a seat's win is scored. The sheet already lists that hand."""

    @abstractmethod
    def likely_hands(self, players: int) -> float:
        """Roughly how many hands a match takes."""

    @property
    def is_one_hand(self) -> bool:
        """Whether the first hand that anyone wins ends the match."""
        return False

    @property
    def starting_number(self) -> int:
        """The number on which every seat starts, or 0 if seats have no numbers.

        A seat with a number is dealt that many cards, and that rank is wild for it alone.
        """
        return 0

    def numbers(self, sheet: "Sheet") -> tuple[int, ...]:
        """Each seat's number now, or nothing if seats have no numbers."""
        return ()

    def score(self, sheet: "Sheet", seat: int) -> tuple[int, int]:
        """How well a seat is doing, before any tie-break. More is better."""
        return sheet.merit(seat)

    def blocked_outcome(self, left: tuple[int, ...]) -> Outcome:
        """The outcome of a hand that nobody could finish, from the points left in each seat."""
        return score_values(left)

    def fitted_length(self, target: int, hands: int) -> tuple[int, int]:
        """The nearest target and set number of hands that go with this way of scoring."""
        return target, hands


@dataclass(frozen=True)
class ToTarget(Scoring):
    """The first to reach the target wins. With a target of 0, that is the first to win a hand."""

    target: int

    @property
    def is_one_hand(self) -> bool:
        return self.target == 0

    def sheet_fields(self) -> dict[str, int]:
        return {"target": self.target}

    def games_after(self, sheet: "Sheet", seat: int, points: int) -> tuple[Game, ...]:
        games = list(sheet.games)
        for index in sheet.games_scoring(seat):
            games[index] = games[index].credit(seat, points, self.target)
        return tuple(games)

    def likely_hands(self, players: int) -> float:
        return max(1, self.target / 100 * _HANDS_TO_100[players])


@dataclass(frozen=True)
class Hollywood(ToTarget):
    """Three games run to one target, and each hand that a seat wins enters it in one more."""

    game_count = HOLLYWOOD_GAMES

    def likely_hands(self, players: int) -> float:
        return 2 * super().likely_hands(players)

    def fitted_length(self, target: int, hands: int) -> tuple[int, int]:
        return target or DEFAULT_TARGET, 0


@dataclass(frozen=True)
class SetHands(Scoring):
    """The highest total after so many hands wins. Drawn hands do not count, and a tie plays on."""

    hands: int

    @property
    def is_one_hand(self) -> bool:
        return self.hands == 1

    def sheet_fields(self) -> dict[str, int]:
        return {"length": self.hands}

    def games_after(self, sheet: "Sheet", seat: int, points: int) -> tuple[Game, ...]:
        game = sheet.games[0].credit(seat, points, target=inf)
        if sheet.hands_decided >= self.hands:
            game = replace(game, winner=sole_leader([(total or 0,) for total in game.totals]))
        return (game,)

    def likely_hands(self, players: int) -> float:
        return self.hands


@dataclass(frozen=True)
class Countdown(Scoring):
    """Going out lowers a seat's number by one, and the first to reach 0 wins."""

    start: int

    uses_points = False

    @property
    def starting_number(self) -> int:
        return self.start

    def sheet_fields(self) -> dict[str, int]:
        return {"countdown": self.start}

    def games_after(self, sheet: "Sheet", seat: int, points: int) -> tuple[Game, ...]:
        game = sheet.games[0].credit(seat, points, target=inf)
        if sheet.hands_won(seat) >= self.start:
            game = replace(game, winner=seat)
        return (game,)

    def likely_hands(self, players: int) -> float:
        return self.start * _HANDS_FOR_EACH_NUMBER[players]

    def numbers(self, sheet: "Sheet") -> tuple[int, ...]:
        return tuple(self.start - sheet.hands_won(seat) for seat in sheet.seats)

    def score(self, sheet: "Sheet", seat: int) -> tuple[int, int]:
        return sheet.games_won(seat), sheet.hands_won(seat)

    def blocked_outcome(self, left: tuple[int, ...]) -> Outcome:
        return Outcome(None, 0, True, left)

    def fitted_length(self, target: int, hands: int) -> tuple[int, int]:
        return 0, 0


def scoring_of_sheet(sheet: "Sheet") -> Scoring:
    """The way of scoring that a sheet was made for."""
    if sheet.countdown:
        return Countdown(sheet.countdown)
    if len(sheet.games) == HOLLYWOOD_GAMES:
        return Hollywood(sheet.target)
    if sheet.length:
        return SetHands(sheet.length)
    return ToTarget(sheet.target)


def sole_leader(scores: Sequence[tuple[float, ...]]) -> int | None:
    """The seat with the highest score, or None if that score is shared."""
    best = max(scores)
    if scores.count(best) > 1:
        return None
    return scores.index(best)


@dataclass(frozen=True, slots=True)
class Sheet:
    """The games of a match, of which there is usually one, and the hands that filled them."""

    target: int
    games: tuple[Game, ...]
    hands: tuple[Outcome, ...] = ()
    # With `target` and the number of games, these record the way of scoring. Read `scoring`.
    length: int = 0
    countdown: int = 0

    @classmethod
    def blank(cls, scoring: Scoring, players: int) -> Self:
        """The sheet before the first hand."""
        fields: dict[str, Any] = {"target": 0, **scoring.sheet_fields()}
        return cls(games=(Game((None,) * players),) * scoring.game_count, **fields)

    @property
    def scoring(self) -> Scoring:
        return scoring_of_sheet(self)

    @property
    def seats(self) -> range:
        return range(len(self.games[0].totals))

    @property
    def finished(self) -> bool:
        return self.stalled or all(game.winner is not None for game in self.games)

    @property
    def stalled(self) -> bool:
        """Whether so many hands in a row have been drawn that the match ends as it stands."""
        latest = self.hands[-MAX_DRAWN_IN_A_ROW:]
        return len(latest) == MAX_DRAWN_IN_A_ROW and all(hand.winner is None for hand in latest)

    @property
    def winner(self) -> int | None:
        """The seat that won the match. It is None before the end, and after a dead heat."""
        if not self.finished:
            return None
        return sole_leader([self.standing(seat) for seat in self.seats])

    @property
    def last_hand(self) -> bool:
        """Whether the hand in play will end the match, whoever wins it."""
        return _any_win_finishes(self)

    @property
    def hands_decided(self) -> int:
        """How many hands had a winner."""
        return len([hand for hand in self.hands if hand.winner is not None])

    @property
    def numbers(self) -> tuple[int, ...]:
        """Each seat's number now, or nothing if the way of scoring gives seats no numbers."""
        return self.scoring.numbers(self)

    def after(self, outcome: Outcome) -> "Sheet":
        """The sheet with one more hand scored."""
        sheet = replace(self, hands=(*self.hands, outcome))
        if outcome.winner is None:
            return sheet
        return replace(sheet, games=self.scoring.games_after(sheet, outcome.winner, outcome.points))

    def games_scoring(self, seat: int) -> list[int]:
        """The games in which a seat's next win counts: the open ones it is in, and one more."""
        still_open = [index for index, game in enumerate(self.games) if game.winner is None]
        entered = [index for index in still_open if self.games[index].totals[seat] is not None]
        not_entered = [index for index in still_open if index not in entered]
        return entered + not_entered[:1]

    def widened(self, players: int) -> "Sheet":
        """The sheet with room for latecomers, who start with no score."""
        games = tuple(
            Game(game.totals + (None,) * (players - len(game.totals)), game.winner)
            for game in self.games
        )
        return replace(self, games=games)

    def points(self, seat: int) -> int:
        """A seat's points, added up over all the games."""
        return sum(game.totals[seat] or 0 for game in self.games)

    def games_won(self, seat: int) -> int:
        return [game.winner for game in self.games].count(seat)

    def hands_won(self, seat: int) -> int:
        return [hand.winner for hand in self.hands].count(seat)

    def merit(self, seat: int) -> tuple[int, int]:
        """A seat's games won and points, which are its score wherever points decide the match."""
        return self.games_won(seat), self.points(seat)

    def score(self, seat: int) -> tuple[int, int]:
        """How well a seat is doing under any way of scoring, with no tie-break. More is better."""
        return self.scoring.score(self, seat)

    def standing(self, seat: int) -> tuple[float, ...]:
        """A seat's score and its tie-break, to be ranked by `places`. More is better.

        Of equal scores, the seat that was left holding fewer points on average goes first. A seat
        that has not yet finished a hand loses the tie.
        """
        left = [hand.left[seat] for hand in self.hands if seat < len(hand.left)]
        if not left:
            return *self.score(seat), -inf
        return *self.score(seat), -sum(left) / len(left)


# This is cached because it is asked after every move, of a sheet that changes once a hand.
@lru_cache(maxsize=2048)
def _any_win_finishes(sheet: Sheet) -> bool:
    return all(sheet.after(Outcome(seat, 1)).finished for seat in sheet.seats)


def places(merits: Iterable[tuple[float, ...]]) -> tuple[int, ...]:
    """The place of each merit. The highest is first, and equals share a place: 1, 2, 2, 4."""
    given = list(merits)
    best_first = sorted(given, reverse=True)
    return tuple(best_first.index(merit) + 1 for merit in given)
