"""What a table allows, which depends on whoever set it up, and the ways in which it can end."""

from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True, slots=True)
class Policy:
    """The defaults are those of a table that friends open for themselves."""

    # People may take a free seat.
    newcomers: bool = True
    # One player is the host. They or a moderator may kick and stop, and there can be a rematch.
    hosted: bool = True
    # Someone who has left may take their seat back.
    leavers_return: bool = True
    # Others are waiting for the result. So the table always gives places, it outlives its channel,
    # and people who never move do not hold it up: the last player left wins at once.
    needs_result: bool = False
    # Extra seconds on the match's first turn, for finding the table.
    first_turn_grace: int = 0
    # For how many turn times a paused table waits. With None it waits a day.
    pause_turns: int | None = None
    # People can be told of their turn at any time. Without this, the clock plays only for someone
    # who is known to have been told, and waits for anyone else.
    always_reachable: bool = True


FRIENDLY = Policy()


class Ending(StrEnum):
    WON = "won"
    CLAIMED = "claimed"
    ALL_LEFT = "all left"
    STOPPED = "stopped"  # with no result
    ABANDONED = "abandoned"  # closed part of the way through, and scored if it counted
    UNTOLD = "untold"  # with no result, after waiting for someone who could not be mentioned
    IDLE = "idle"  # a lobby whose host did nothing
    EMPTY = "empty"  # a lobby that everyone left
    CHANNEL_GONE = "channel gone"

    @property
    def has_winner(self) -> bool:
        return self in (Ending.WON, Ending.CLAIMED)

    @property
    def judges_absence(self) -> bool:
        """Whether those who are absent have walked out. Not if nobody could call them back."""
        return self is not Ending.UNTOLD
