"""What the store takes in and gives back."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum

from bot.engine.scoring import Outcome

PROVISIONAL_UNDER = 5
PAGE_SIZE = 10
FORGOTTEN_NAME = "Former player"


@dataclass(frozen=True, slots=True)
class Placing:
    """One seat's result. `place` counts computers too."""

    user_id: int | None
    name: str
    level: str | None
    place: int
    points: int
    hands_won: int
    best_hand: int
    absent: bool
    rating_change: int | None = None


def record_winners(placings: Sequence[Placing]) -> list[Placing]:
    """The best-placed people. With fewer than two there is none: the match is off the record."""
    people = [placing for placing in placings if placing.user_id is not None]
    if len(people) < 2:
        return []
    best = min(person.place for person in people)
    return [person for person in people if person.place == best]


@dataclass(frozen=True, slots=True)
class MatchRecord:
    id: int
    ended_at: float
    terms: str
    placings: tuple[Placing, ...]  # by seat
    hands: tuple[Outcome, ...] = ()


@dataclass(frozen=True, slots=True)
class Standing:
    """One person's totals for a season, month or week."""

    user_id: int
    name: str
    matches: int = 0
    wins: int = 0
    points: int = 0
    hands_won: int = 0
    best_hand: int = 0
    streak: int = 0
    best_streak: int = 0
    mu: float = 25.0
    sigma: float = 25 / 3
    rating: int = 1000

    @property
    def provisional(self) -> bool:
        return self.matches < PROVISIONAL_UNDER


class Measure(StrEnum):
    RATING = "rating"
    WINS = "wins"
    POINTS = "points"


class Period(StrEnum):
    SEASON = "season"
    MONTH = "month"
    WEEK = "week"

    def key(self, when: float) -> str:
        """Weeks start on Monday, and days at midnight UTC."""
        pattern = {Period.SEASON: "season", Period.MONTH: "%Y-%m", Period.WEEK: "%G-W%V"}[self]
        return datetime.fromtimestamp(when, UTC).strftime(pattern)


@dataclass(frozen=True, slots=True)
class Board:
    measure: Measure
    period: Period
    season: int
    seasons: int
    page: int
    pages: int
    rows: tuple[tuple[int, Standing], ...]  # with each one's place
    own: tuple[int, Standing] | None


@dataclass(frozen=True, slots=True)
class Duel:
    """How often one player finished ahead of another, and behind."""

    ahead: int
    behind: int


@dataclass(frozen=True, slots=True)
class Stats:
    user_id: int
    season: int
    seasons: int
    standing: Standing | None
    rank: int
    field: int
    against_asker: Duel | None
    against_levels: dict[str, Duel]


@dataclass(frozen=True, slots=True)
class History:
    page: int
    more: bool
    matches: tuple[MatchRecord, ...]
