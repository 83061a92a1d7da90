"""Every reason for turning a request down. The words for them are in the screens."""

from enum import Enum, auto

from bot.engine.moves import Fault
from bot.engine.rules import Clash


class Why(Enum):
    NOT_IN_A_SERVER = auto()
    UNKNOWN_BUTTON = auto()
    UNKNOWN_COMMAND = auto()
    TOO_FAST = auto()
    MISSING_PERMISSIONS = auto()
    MANAGERS_ONLY = auto()
    NO_TABLE = auto()
    TABLE_EXISTS = auto()
    GAME_OVER = auto()
    TURN_TIME_OUT_OF_RANGE = auto()
    COMPUTERS_OUT_OF_RANGE = auto()
    ALREADY_DEALT = auto()
    ALREADY_SEATED = auto()
    ALREADY_QUEUED = auto()
    TABLE_FULL = auto()
    NO_FREE_SEAT = auto()
    NOT_SEATED = auto()
    NOT_THEIR_MATCH = auto()
    KICKED = auto()
    STAND_IN_PLAYING = auto()
    HOST_ONLY = auto()
    HOST_OR_MODERATOR = auto()
    TOO_FEW_PLAYERS = auto()
    NO_COMPUTER = auto()
    NOT_AT_TABLE = auto()
    NOT_AWAY = auto()
    NO_VOTE = auto()
    OUTDATED = auto()
    HINTS_OFF = auto()


class Refused(Exception):
    """Nothing was changed. `details` fill the blanks in the explanation."""

    def __init__(self, why: Why | Fault | Clash, **details: object) -> None:
        super().__init__(why.name)
        self.why = why
        self.details = details
