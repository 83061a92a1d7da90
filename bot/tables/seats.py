"""Who is at a table."""

from dataclasses import dataclass

from bot.engine.cards import Card
from bot.players.levels import Level
from bot.tables.attendance import ON_TIME, Attendance, Start


@dataclass(frozen=True, slots=True)
class Person:
    """Whoever pressed a button or used a command."""

    id: int
    name: str
    moderator: bool = False


@dataclass(frozen=True, slots=True)
class AutoPlay:
    """What Auto-play has done for a person in this hand, since their own last move."""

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
