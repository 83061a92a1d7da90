"""What a hand is worth, and the score sheet of a match."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from bot.engine.cards import Card, value
from bot.engine.rules import HOLLYWOOD_GAMES, Rules


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a hand ended. A drawn hand has no winner."""

    winner: int | None
    points: int
    blocked: bool = False


def score_hand(held: Sequence[Sequence[Card]]) -> Outcome:
    """Going out is the case where the lowest value is nothing."""
    values = [value(cards) for cards in held]
    lowest = min(values)
    if values.count(lowest) > 1:
        return Outcome(None, 0, blocked=True)
    return Outcome(values.index(lowest), sum(v - lowest for v in values), blocked=lowest > 0)


@dataclass(frozen=True, slots=True)
class Game:
    """One column of the sheet. A player's total is None until they have entered it."""

    totals: tuple[int | None, ...]
    winner: int | None = None

    def credit(self, seat: int, points: int, target: int) -> "Game":
        total = (self.totals[seat] or 0) + points
        totals = (*self.totals[:seat], total, *self.totals[seat + 1 :])
        return Game(totals, seat if total >= target else None)


@dataclass(frozen=True, slots=True)
class Sheet:
    """One game, or Hollywood's three, and the hands that filled them."""

    target: int
    games: tuple[Game, ...]
    hands: tuple[Outcome, ...] = ()

    @classmethod
    def blank(cls, rules: Rules, target: int, players: int) -> Self:
        return cls(target, (Game((None,) * players),) * (HOLLYWOOD_GAMES if rules.hollywood else 1))

    @property
    def finished(self) -> bool:
        return all(game.winner is not None for game in self.games)

    def after(self, outcome: Outcome) -> "Sheet":
        games = list(self.games)
        if (seat := outcome.winner) is not None:
            playing = [n for n, game in enumerate(games) if game.winner is None]
            entered = [n for n in playing if games[n].totals[seat] is not None]
            entering = [n for n in playing if n not in entered][:1]
            for n in entered + entering:
                games[n] = games[n].credit(seat, outcome.points, self.target)
        return Sheet(self.target, tuple(games), (*self.hands, outcome))

    def widened(self, players: int) -> "Sheet":
        """Make room for late joiners, who start at nothing."""
        games = tuple(
            Game(game.totals + (None,) * (players - len(game.totals)), game.winner)
            for game in self.games
        )
        return Sheet(self.target, games, self.hands)

    def points(self, seat: int) -> int:
        return sum(game.totals[seat] or 0 for game in self.games)

    def games_won(self, seat: int) -> int:
        return sum(game.winner == seat for game in self.games)

    def merit(self, seat: int) -> tuple[int, int]:
        return self.games_won(seat), self.points(seat)


def places(merits: Iterable[tuple[float, ...]]) -> tuple[int, ...]:
    """The highest merit is first, and equals share a place: 1, 2, 2, 4."""
    field = list(merits)
    return tuple(1 + sum(other > merit for other in field) for merit in field)
