"""What the store takes in and gives back."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum

from bot.engine.scoring import Outcome

PROVISIONAL_UNDER = 5
FIRST_RATING = 1000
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
    absent: bool  # it did not play to the end; a computer, because the match was cut short
    rated: bool = False
    won: bool = False
    may_gain: bool = False  # rating
    repeats: int = 0  # a bit for each seat whose forfeit had already paid this person that day
    rating_change: int | None = None


def is_void(placings: Sequence[Placing], seat: int) -> bool:
    """A seat earns nothing where all that it beat was forfeits that had already paid."""
    rivals = [n for n, placing in enumerate(placings) if placing.rated and n != seat]
    return bool(rivals) and all(placings[seat].repeats >> n & 1 for n in rivals)


@dataclass(frozen=True, slots=True)
class MatchRecord:
    id: int
    ended_at: float
    terms: str
    placings: tuple[Placing, ...]  # by seat
    abandoned: bool = False  # it has places, but no winner
    season: int = 0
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
    rating: int = FIRST_RATING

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

    def end(self, when: float) -> float | None:
        """A season has none until a manager gives it one."""
        day = datetime.fromtimestamp(when, UTC).replace(hour=0, minute=0, second=0, microsecond=0)
        if self is Period.WEEK:
            return (day + timedelta(7 - day.weekday())).timestamp()
        next_month = (day.replace(day=1) + timedelta(31)).replace(day=1)
        return next_month.timestamp() if self is Period.MONTH else None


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
    resets_at: float | None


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
    rank: int  # 0 for someone who is not listed
    field: int
    against_asker: Duel | None
    against_levels: dict[str, Duel]
    titles: int  # tournaments won, in any season


@dataclass(frozen=True, slots=True)
class History:
    page: int
    more: bool
    matches: tuple[MatchRecord, ...]
