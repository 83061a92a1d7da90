"""The score sheet of a match. What differs between the ways of scoring is in `scorings`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import inf
from typing import Any, Self

from bot.engine.cards import Card
from bot.engine.chart import Chart
from bot.engine.limits import MAX_DRAWN_IN_A_ROW
from bot.engine.outcomes import Game, Outcome, score_values
from bot.engine.rules import Rules
from bot.engine.scorings import Scoring, scoring_of_sheet, sole_leader

__all__ = ["Game", "Outcome", "Sheet", "places", "score_hand", "score_values"]


def score_hand(held: Sequence[Sequence[Card]], charts: Sequence[Chart]) -> Outcome:
    """The outcome of a hand that ended with these cards, valued by each seat's chart."""
    return score_values(tuple(map(Chart.value, charts, held)))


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
    def blank(cls, rules: Rules, target: int, players: int, hands: int = 0) -> Self:
        """The sheet before the first hand. With `hands`, the target plays no part."""
        scoring = rules.scoring(target, hands)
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
