"""Who is at a table, and how a table can end."""

from dataclasses import dataclass
from enum import StrEnum
from hashlib import blake2s

from bot.players.levels import Level


@dataclass(frozen=True, slots=True)
class Person:
    """Whoever pressed a button or used a command."""

    id: int
    name: str
    moderator: bool = False


def mark(game_id: int, user_id: int) -> int:
    """Enough to know a forgotten person again in one game, and far too little to say who."""
    return int.from_bytes(blake2s(f"{game_id} {user_id}".encode(), digest_size=2).digest())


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
    missed: int = 0  # turns since their last move
    departure: int = 0  # the order in which the absent went
    moved: bool = False  # they have made a move of their own
    late: bool = False  # they missed the first hand, or left its start to the stand-in
    excused: bool = False  # they have not been seen since a rival came back, or since a pause

    @property
    def absent(self) -> bool:
        return self.presence is not Presence.HERE

    @property
    def gone(self) -> bool:
        return self.presence in (Presence.LEFT, Presence.KICKED)

    @property
    def attended(self) -> bool:
        """A person is playing it now."""
        return self.user_id is not None and self.presence is Presence.HERE

    @property
    def may_return(self) -> bool:
        return self.presence in (Presence.AWAY, Presence.LEFT)

    @property
    def rated(self) -> bool:
        return self.moved and not self.late

    @property
    def played_by(self) -> Level | None:
        """The computer that moves for this seat: its own, or the stand-in."""
        return None if self.attended else self.level or Level.NORMAL


class Ending(StrEnum):
    WON = "won"
    CLAIMED = "claimed"
    ALL_LEFT = "all left"
    STOPPED = "stopped"
    ABANDONED = "abandoned"  # closed while paused
    IDLE = "idle"
    EMPTY = "empty"
    CHANNEL_GONE = "channel gone"

    @property
    def has_winner(self) -> bool:
        return self in (Ending.WON, Ending.CLAIMED)
