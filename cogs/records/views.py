"""What the records' screens are made from."""

from dataclasses import dataclass
from enum import StrEnum

from bot.store.records import Period, Totals


class Measure(StrEnum):
    RATING = "rating"
    WINS = "wins"
    POINTS = "points"


@dataclass(frozen=True, slots=True)
class BoardRow:
    place: int
    totals: Totals
    # On the board by rating, someone provisional or idle is listed below the rest, with no medal.
    below: bool


@dataclass(frozen=True, slots=True)
class Board:
    """One page of a leaderboard."""

    measure: Measure
    period: Period
    season: int
    seasons: int  # how many there have been, with the current one
    page: int
    pages: int
    rows: tuple[BoardRow, ...]
    own: BoardRow | None  # the asker's, on whichever page it is
    own_unlisted: bool  # a manager has taken the asker off the boards
    resets_at: float | None
    own_back_at: float | None = None  # the asker erased rated results, and is off until then


@dataclass(frozen=True, slots=True)
class Duel:
    """How often one player finished ahead of another, and behind."""

    ahead: int
    behind: int


@dataclass(frozen=True, slots=True)
class Stats:
    user_id: int
    season: int
    seasons: int  # how many there have been, with the current one
    totals: Totals | None
    rank: int  # 0 for someone who is not listed
    unlisted: bool  # a manager has taken them off the boards
    field: int  # how many are listed
    against_asker: Duel | None
    against_levels: dict[str, Duel]
    ratings: tuple[int, ...] = ()  # at the season's start, and after each rated match
