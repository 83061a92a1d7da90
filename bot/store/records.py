"""What the store takes in and gives back."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum

from bot.engine.scoring import Outcome

PROVISIONAL_UNDER = 3  # matches played to the end
IDLE_DAYS = 60
WAIT_DAYS = 30  # off the boards, after erasing rated results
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
    absent: bool  # a person was absent at the end, or a computer's match was cut short
    rated: bool = False  # the result moves the boards
    won: bool = False
    may_gain: bool = False  # the rating may rise
    rating_change: int | None = None
    # What Auto-play did after the person's own last move. The cards have spaces between them.
    auto_played: str = ""
    auto_drawn: int = 0


@dataclass(frozen=True, slots=True)
class Voider:
    """The manager who struck a match out."""

    user_id: int
    name: str


@dataclass(frozen=True, slots=True)
class MatchRecord:
    id: int
    ended_at: float
    terms: str
    placings: tuple[Placing, ...]  # by seat
    abandoned: bool = False  # it has places, but no winner
    season: int = 0
    hands: tuple[Outcome, ...] = ()
    voided_by: Voider | None = None
    tournament_round: int | None = None

    @property
    def counts(self) -> bool:
        """Whether the match is on the boards."""
        return any(placing.rated for placing in self.placings)


@dataclass(frozen=True, slots=True)
class Tally:
    """Seats with their wins, the most first. Each list is empty unless it has something to add."""

    tonight: tuple[tuple[int, int], ...] = ()
    ever: tuple[tuple[int, int], ...] = ()  # only for two people


NO_TALLY = Tally()


@dataclass(frozen=True, slots=True)
class Totals:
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
    # The rest are kept only for a season.
    mu: float = 25.0
    sigma: float = 25 / 3
    rating: int = FIRST_RATING
    # How many matches they stayed to the end of, and when they last did. Only these lift someone
    # from the bottom of the board, or else quitting would.
    completed: int = 0
    completed_at: float = 0

    @property
    def provisional(self) -> bool:
        return self.completed < PROVISIONAL_UNDER


class Period(StrEnum):
    SEASON = "season"
    MONTH = "month"
    WEEK = "week"

    def key(self, when: float) -> str:
        """The name of the period that holds this moment. Weeks start on Monday, in UTC."""
        pattern = {Period.SEASON: "season", Period.MONTH: "%Y-%m", Period.WEEK: "%G-W%V"}[self]
        return datetime.fromtimestamp(when, UTC).strftime(pattern)

    def end(self, when: float) -> float | None:
        """When the period that holds this moment ends. A season has no set end."""
        day = datetime.fromtimestamp(when, UTC).replace(hour=0, minute=0, second=0, microsecond=0)
        if self is Period.WEEK:
            return (day + timedelta(7 - day.weekday())).timestamp()
        if self is Period.MONTH:
            return (day.replace(day=1) + timedelta(31)).replace(day=1).timestamp()
        return None


@dataclass(frozen=True, slots=True)
class History:
    page: int
    more: bool
    matches: tuple[MatchRecord, ...]
