"""The ways of scoring a match, a class for each. Their words are in `bot.screens.scorings`.

Everything else asks `Rules.scoring`, `Sheet.scoring` or `Terms.scoring`, and never which way it is.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import TYPE_CHECKING, ClassVar

from bot.engine.limits import DEFAULT_TARGET, Clash
from bot.engine.outcomes import Game, Outcome, score_values

if TYPE_CHECKING:
    from bot.engine.rules import Rules
    from bot.engine.scoring import Sheet

HOLLYWOOD_GAMES = 3
COUNTDOWN_STARTS = range(3, 9)

# Mean lengths of simulated matches, by the number of players.
_HANDS_TO_100 = {2: 8, 3: 4.5, 4: 3, 5: 2, 6: 1.5, 7: 1.2}
_HANDS_FOR_EACH_NUMBER = {2: 1.5, 3: 1.8, 4: 2.1, 5: 2.3, 6: 2.4, 7: 2.5}


class Scoring(ABC):
    """A way of scoring. The defaults suit one game in which the winner of a hand takes points."""

    game_count: ClassVar[int] = 1
    # Whether points decide the match. If not they are still kept, for the leaderboard.
    uses_points: ClassVar[bool] = True

    @abstractmethod
    def sheet_fields(self) -> dict[str, int]:
        """The fields of a `Sheet` from which `scoring_of_sheet` gives this value back."""

    @abstractmethod
    def games_after(self, sheet: Sheet, seat: int, points: int) -> tuple[Game, ...]:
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

    def numbers(self, sheet: Sheet) -> tuple[int, ...]:
        """Each seat's number now, or nothing if seats have no numbers."""
        return ()

    def score(self, sheet: Sheet, seat: int) -> tuple[int, int]:
        """How well a seat is doing, before any tie-break. More is better."""
        return sheet.merit(seat)

    def blocked_outcome(self, left: tuple[int, ...]) -> Outcome:
        """The outcome of a hand that nobody could finish, from the points left in each seat."""
        return score_values(left)

    def fitted_length(self, target: int, hands: int) -> tuple[int, int]:
        """The nearest target and set number of hands that go with this way of scoring."""
        return target, hands

    def clash(self, rules: Rules, target: int, hands: int) -> Clash | None:
        """Why this way of scoring does not go with these options, or None if it does."""
        return None


@dataclass(frozen=True)
class ToTarget(Scoring):
    """The first to reach the target wins. With a target of 0, that is the first to win a hand."""

    target: int

    @property
    def is_one_hand(self) -> bool:
        return self.target == 0

    def sheet_fields(self) -> dict[str, int]:
        return {"target": self.target}

    def games_after(self, sheet: Sheet, seat: int, points: int) -> tuple[Game, ...]:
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

    def clash(self, rules: Rules, target: int, hands: int) -> Clash | None:
        if hands or not target:
            return Clash.HOLLYWOOD_NEEDS_TARGET
        return None


@dataclass(frozen=True)
class SetHands(Scoring):
    """The highest total after so many hands wins. Drawn hands do not count, and a tie plays on."""

    hands: int

    @property
    def is_one_hand(self) -> bool:
        return self.hands == 1

    def sheet_fields(self) -> dict[str, int]:
        return {"length": self.hands}

    def games_after(self, sheet: Sheet, seat: int, points: int) -> tuple[Game, ...]:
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

    def games_after(self, sheet: Sheet, seat: int, points: int) -> tuple[Game, ...]:
        game = sheet.games[0].credit(seat, points, target=inf)
        if sheet.hands_won(seat) >= self.start:
            game = replace(game, winner=seat)
        return (game,)

    def likely_hands(self, players: int) -> float:
        return self.start * _HANDS_FOR_EACH_NUMBER[players]

    def numbers(self, sheet: Sheet) -> tuple[int, ...]:
        return tuple(self.start - sheet.hands_won(seat) for seat in sheet.seats)

    def score(self, sheet: Sheet, seat: int) -> tuple[int, int]:
        return sheet.games_won(seat), sheet.hands_won(seat)

    def blocked_outcome(self, left: tuple[int, ...]) -> Outcome:
        return Outcome(None, 0, True, left)

    def fitted_length(self, target: int, hands: int) -> tuple[int, int]:
        return 0, 0

    def clash(self, rules: Rules, target: int, hands: int) -> Clash | None:
        if self.start not in COUNTDOWN_STARTS:
            return Clash.COUNTDOWN_OUT_OF_RANGE
        if target or hands or rules.hollywood:
            return Clash.COUNTDOWN_HAS_NO_SCORE
        if any(card.rank for card in rules.chart().wild):
            return Clash.TWO_WILD_RANKS
        if rules.short_deck:
            return Clash.COUNTDOWN_NEEDS_EVERY_RANK
        # The winner must go out on every number, and each number bars different cards.
        for number in range(1, self.start + 1):
            chart = rules.chart(number)
            if chart.barred.issuperset(chart.deck):
                return Clash.NO_WAY_OUT
        return None


def scoring_of_rules(rules: Rules, target: int, hands: int) -> Scoring:
    """The way of scoring that these options choose."""
    if rules.countdown:
        return Countdown(rules.countdown)
    if rules.hollywood:
        return Hollywood(target)
    if hands:
        return SetHands(hands)
    return ToTarget(target)


def scoring_of_sheet(sheet: Sheet) -> Scoring:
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
