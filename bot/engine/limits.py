"""The numbers that bound a game, and the reasons for which a set of options is refused."""

from enum import Enum, auto

MIN_PLAYERS = 2
MAX_PLAYERS = 7
DEFAULT_TARGET = 100
MAX_TARGET = 5000
MAX_HANDS = 20
# The most different cards that may be playable at once, so that their buttons fit one message.
MAX_PLAYABLE = 20
# How often the discards may refill the stock in one hand. Without a cap, some hands never end.
MAX_RESHUFFLES = 2
# This many drawn hands in a row end a match as it stands. Without a cap, some matches never end.
MAX_DRAWN_IN_A_ROW = 5
# The cards that a player takes when caught without calling their last card.
CATCH_PENALTY = 2


class Clash(Enum):
    """Why a combination of options cannot be played."""

    TARGET_OUT_OF_RANGE = auto()
    HOLLYWOOD_NEEDS_TARGET = auto()
    NOTHING_TO_STACK = auto()
    TOO_MANY_PLAYERS = auto()
    TOO_FEW_CARDS = auto()
    HANDS_OUT_OF_RANGE = auto()
    COUNTDOWN_OUT_OF_RANGE = auto()
    COUNTDOWN_HAS_NO_SCORE = auto()  # It takes no target, set number of hands or Hollywood.
    TWO_WILD_RANKS = auto()  # A seat's own wild rank counts as one.
    NO_STARTER = auto()
    TOO_MANY_PLAYABLE = auto()
    COUNTDOWN_NEEDS_EVERY_RANK = auto()
    NO_WAY_OUT = auto()  # Only going out wins a hand, and no card may be the last one played.
