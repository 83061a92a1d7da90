"""The reasons for turning down a request about a tournament. Their words are in the screens."""

from enum import Enum, auto


class TournamentWhy(Enum):
    # Opening one
    TOURNAMENT_EXISTS = auto()
    TOO_MANY_TOURNAMENTS = auto()
    NOT_AN_ORGANISER = auto()
    TABLE_SIZE_OUT_OF_RANGE = auto()
    START_OUT_OF_RANGE = auto()
    ROUNDS_NEED_SWISS = auto()
    ROUNDS_OUT_OF_RANGE = auto()
    UNKNOWN_DAY = auto()
    UNKNOWN_TIME = auto()
    DAY_NEEDS_TIME = auto()
    TWO_STARTS = auto()
    TIME_HAS_PASSED = auto()

    # Entering and running one
    TOURNAMENT_OVER = auto()
    ORGANISER_ONLY = auto()
    OUTSIDE_MODERATOR_ONLY = auto()
    SIGN_UP_CLOSED = auto()
    ALREADY_ENTERED = auto()
    NOT_ENTERED = auto()
    FIELD_FULL = auto()
    FIELD_TOO_SMALL = auto()
    REMOVED_FROM_TOURNAMENT = auto()
    LEFT_TOURNAMENT = auto()

    # The server's roles
    ROLE_GONE = auto()
    ROLE_IS_EVERYONE = auto()
    BOT_CANNOT_MANAGE_ROLE = auto()
    SERVER_NEEDS_TWO_FACTOR = auto()
    TOO_MANY_ROLES = auto()
