"""How a hand ended, and one game's running totals."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a hand ended. A drawn hand has no winner."""

    winner: int | None
    points: int
    blocked: bool = False
    # The points that each seat was left holding. Outcomes that release 1 saved have none.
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
