"""The common reasons for turning a request down. The words for them are in the screens."""

from enum import Enum, auto


class Why(Enum):
    NOT_IN_A_SERVER = auto()
    UNKNOWN_BUTTON = auto()
    UNKNOWN_COMMAND = auto()
    TOO_FAST = auto()
    NO_BOT_USER = auto()
    MISSING_PERMISSIONS = auto()
    NO_THREADS_HERE = auto()
    TOO_MANY_THREADS = auto()
    SERVER_FULL_OF_THREADS = auto()
    THREAD_NAME_BLOCKED = auto()
    THREAD_UNDER_WAY = auto()
    THREAD_LOCKED = auto()
    THREAD_NOT_JOINED = auto()
    MANAGERS_ONLY = auto()
    SELF_TEST_UNDER_WAY = auto()
    SELF_TEST_OVER = auto()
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
    NO_LONGER_ALONE = auto()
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
    NAME_OF_A_PRESET = auto()
    DAILY_ALREADY_SEEN = auto()
    DAILY_GONE = auto()
    DAILY_UNFINISHED = auto()
    CANNOT_POST_THERE = auto()


class Refused(Exception):
    """A request was turned down, and nothing changed. `details` fill in the explanation.

    `why` is a `Why`, one of the engine's faults or clashes, or a reason that a way to play adds.
    """

    def __init__(self, why: Enum, **details: object) -> None:
        super().__init__(why.name)
        self.why = why
        self.details = details
