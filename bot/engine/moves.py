"""What a player can do, how it can be wrong, and what the table sees happen."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from bot.engine.cards import Card, Suit


@dataclass(frozen=True, slots=True)
class Play:
    card: Card
    suit: Suit | None = None  # named with an eight, unless it is the last card


@dataclass(frozen=True, slots=True)
class Draw:
    """All the drawing that the rules demand, one card by choice, or a pending penalty."""


@dataclass(frozen=True, slots=True)
class Call:
    """Announce the last card."""


@dataclass(frozen=True, slots=True)
class Catch:
    """Catch the player who went down to one card without calling."""


Move = Play | Draw | Call | Catch


class Fault(Enum):
    HAND_OVER = auto()
    OUT_OF_TURN = auto()
    NOT_HELD = auto()
    DOES_NOT_FIT = auto()
    SUIT_NEEDED = auto()
    SUIT_NOT_WANTED = auto()
    MUST_PLAY = auto()
    NOTHING_TO_CALL = auto()
    NOBODY_TO_CATCH = auto()


class IllegalMove(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.name)
        self.fault = fault


class Act(StrEnum):
    PLAYED = "played"
    DREW = "drew"
    TOOK = "took"  # a penalty, which also costs the turn
    PASSED = "passed"
    SKIPPED = "skipped"
    REVERSED = "reversed"
    RESHUFFLED = "reshuffled"
    CALLED = "called"
    CAUGHT = "caught"


@dataclass(frozen=True, slots=True)
class Event:
    """Something the whole table saw. It never holds a secret, so a log needs no filtering.

    PLAYED has the card and any named suit. DREW and PASSED have the top card and the suit
    to follow; whether a draw was forced is a secret. CAUGHT has the catcher in `by`.
    """

    act: Act
    seat: int
    card: Card | None = None
    suit: Suit | None = None
    count: int = 0
    by: int | None = None
