"""Who is at a table, and how a table can end."""

from dataclasses import dataclass
from enum import StrEnum

from bot.players.levels import Level


@dataclass(frozen=True, slots=True)
class Person:
    """Whoever pressed a button or used a command."""

    id: int
    name: str
    moderator: bool = False


class Presence(StrEnum):
    HERE = "here"
    AWAY = "away"
    LEFT = "left"
    KICKED = "kicked"


@dataclass(frozen=True, slots=True)
class Seat:
    """A person's, with their id, or a computer's, with its level."""

    name: str
    user_id: int | None = None
    level: Level | None = None
    presence: Presence = Presence.HERE
    missed: int = 0  # turns running
    departure: int = 0  # the order in which the absent went

    @property
    def absent(self) -> bool:
        return self.presence is not Presence.HERE

    @property
    def attended(self) -> bool:
        """A person is playing it now."""
        return self.user_id is not None and self.presence is Presence.HERE

    @property
    def may_return(self) -> bool:
        return self.presence in (Presence.AWAY, Presence.LEFT)

    @property
    def played_by(self) -> Level | None:
        """The computer that moves for this seat: its own, or the stand-in."""
        return None if self.attended else self.level or Level.NORMAL


class Ending(StrEnum):
    WON = "won"
    ALL_LEFT = "all left"
    STOPPED = "stopped"
    ABANDONED = "abandoned"  # paused for too long
    IDLE = "idle"
    EMPTY = "empty"
    CHANNEL_GONE = "channel gone"

    @property
    def scored(self) -> bool:
        return self in (Ending.WON, Ending.ALL_LEFT)
