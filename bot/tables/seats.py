"""Who is at a table."""

from dataclasses import dataclass
from enum import StrEnum

from bot.engine.cards import Card
from bot.players.levels import Level


@dataclass(frozen=True, slots=True)
class Person:
    """Whoever pressed a button or used a command."""

    id: int
    name: str
    moderator: bool = False


class Start(StrEnum):
    """How a person came into the match."""

    DEALT_IN = "dealt in"
    STOOD_IN = "stood in"  # they were dealt in, but the stand-in played before they did
    LATECOMER = "latecomer"  # they joined after the first deal


class Absent(StrEnum):
    """Why the stand-in is playing a person's cards."""

    AWAY = "away"  # they missed their turns
    LEFT = "left"
    WITHDRAWN = "withdrawn"  # they left, and cannot come back
    KICKED = "kicked"


@dataclass(frozen=True, slots=True)
class Absence:
    why: Absent
    order: int  # higher for whoever went later
    walk_out: bool = False  # it will be one, unless they come back


@dataclass(frozen=True, slots=True)
class Attendance:
    start: Start = Start.DEALT_IN
    moved: bool = False  # they have made a move of their own
    missed: int = 0  # turns that ran out since their last move
    silent_since: float | None = None  # when the first of those turns began
    absence: Absence | None = None
    # Being away does not count against them, because they may have thought the match was over:
    # everyone was away, or a rival came back while they could have claimed the win.
    excused: bool = False

    @property
    def away(self) -> bool:
        return self.absence is not None and self.absence.why is Absent.AWAY

    @property
    def gone(self) -> bool:
        """Whether they left or were kicked. Someone who is only away is not gone."""
        return self.absence is not None and self.absence.why is not Absent.AWAY

    @property
    def may_return(self) -> bool:
        return self.absence is not None and self.absence.why in (Absent.AWAY, Absent.LEFT)

    @property
    def out_for_good(self) -> bool:
        return self.absence is not None and not self.may_return

    @property
    def no_show(self) -> bool:
        """Whether they missed their first turn, and have not moved since."""
        return not self.moved and (self.missed > 0 or self.start is Start.STOOD_IN)


ON_TIME = Attendance()
LATECOMER = Attendance(Start.LATECOMER)


@dataclass(frozen=True, slots=True)
class AutoPlay:
    """What Auto-play has done for a person since their own last move, in this hand or earlier."""

    played: tuple[Card, ...] = ()
    drawn: int = 0


@dataclass(frozen=True, slots=True)
class Seat:
    """A person's seat has their id, and a computer's has its level."""

    name: str
    user_id: int | None = None
    level: Level | None = None
    # Set while they have too many walk-outs to be rated. It is fixed for the match at the deal.
    casual_until: float | None = None
    attendance: Attendance = ON_TIME
    beginner: bool = False  # they had finished no match when they sat down
    auto_play: AutoPlay | None = None  # None while it is off

    @property
    def attended(self) -> bool:
        """Whether a person is playing this seat now."""
        return self.user_id is not None and self.attendance.absence is None

    @property
    def played_by(self) -> Level | None:
        """The level of the computer that moves for this seat: its own, or the stand-in's."""
        if self.attended:
            return None
        return self.level or Level.NORMAL

    @property
    def from_first_deal(self) -> bool:
        """Whether this is a person who was dealt into the first hand, or is waiting for it."""
        return self.user_id is not None and self.attendance.start is not Start.LATECOMER

    @property
    def dealt_as_rated(self) -> bool:
        """Whether this person could be rated when the first hand was dealt."""
        return self.from_first_deal and self.casual_until is None

    @property
    def may_be_rated(self) -> bool:
        """Whether this person is rated, or will be once they make a move."""
        dealt_in = self.user_id is not None and self.attendance.start is Start.DEALT_IN
        return dealt_in and self.casual_until is None

    @property
    def rated(self) -> bool:
        return self.attendance.moved and self.may_be_rated
