"""Every reason for turning a request down. The words for them are in the screens."""

from enum import Enum, auto

from bot.engine.moves import Fault
from bot.engine.rules import Clash


class Why(Enum):
    NOT_IN_A_SERVER = auto()
    UNKNOWN_BUTTON = auto()
    UNKNOWN_COMMAND = auto()
    TOO_FAST = auto()
    NO_BOT_USER = auto()
    MISSING_PERMISSIONS = auto()
    NO_THREADS_HERE = auto()
    TOO_MANY_THREADS = auto()
    THREAD_LOCKED = auto()
    THREAD_NOT_JOINED = auto()
    MANAGERS_ONLY = auto()
    NOTHING_TO_VOID = auto()
    NO_TABLE = auto()
    TABLE_EXISTS = auto()
    GAME_OVER = auto()
    TURN_TIME_OUT_OF_RANGE = auto()
    COMPUTERS_OUT_OF_RANGE = auto()
    TARGET_AND_HANDS = auto()
    ROLE_TAKEN = auto()
    NOT_IN_THE_DECK = auto()
    NOTHING_TO_CANCEL = auto()
    ALREADY_DEALT = auto()
    ALREADY_SEATED = auto()
    ALREADY_QUEUED = auto()
    TABLE_FULL = auto()
    LAST_HAND = auto()
    FIXED_SEATS = auto()
    NOT_INVITED = auto()
    TOO_MANY_INVITED = auto()
    HOSTING_TOO_MANY = auto()
    NOT_SEATED = auto()
    NOT_THEIR_MATCH = auto()
    KICKED = auto()
    WITHDRAWN = auto()
    STAND_IN_PLAYING = auto()
    HOST_ONLY = auto()
    HOST_OR_MODERATOR = auto()
    TOO_FEW_PLAYERS = auto()
    TERMS_JUST_CHANGED = auto()
    NO_COMPUTER = auto()
    NOT_AT_TABLE = auto()
    NOT_AWAY = auto()
    KICKING_ONESELF = auto()
    EXCUSED = auto()
    OWN_MATCH = auto()
    WALKED_OUT = auto()
    PLAYED_TO_THE_END = auto()
    NOTHING_TO_CLAIM = auto()
    NO_VOTE = auto()
    OUTDATED = auto()
    HINTS_OFF = auto()
    HAND_NOT_KEPT = auto()
    NO_REVIEW = auto()
    REVIEW_UNDER_WAY = auto()
    TOO_MANY_RULE_SETS = auto()
    NO_SUCH_RULE_SET = auto()
    NAME_NEEDED = auto()
    TOURNAMENT_EXISTS = auto()
    TOURNAMENT_OVER = auto()
    TABLE_SIZE_OUT_OF_RANGE = auto()
    START_OUT_OF_RANGE = auto()
    NOT_AN_ORGANISER = auto()
    ORGANISER_ONLY = auto()
    OUTSIDE_MODERATOR_ONLY = auto()
    SIGN_UP_CLOSED = auto()
    ALREADY_ENTERED = auto()
    NOT_ENTERED = auto()
    FIELD_FULL = auto()
    FIELD_TOO_SMALL = auto()


class Refused(Exception):
    """A request was turned down, and nothing changed. `details` fill in the explanation."""

    def __init__(self, why: Why | Fault | Clash, **details: object) -> None:
        super().__init__(why.name)
        self.why = why
        self.details = details
