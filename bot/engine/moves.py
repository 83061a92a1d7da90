"""What a player can do, how it can be wrong, and what the table sees happen."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from bot.engine.cards import Card, Suit


@dataclass(frozen=True, slots=True)
class Play:
    """Play a card, or several of one rank."""

    card: Card  # This card ends on top.
    suit: Suit | None = None  # A wild card names a suit, unless it ends the hand.
    under: tuple[Card, ...] = ()  # Any other cards played in the same move.

    @property
    def cards(self) -> tuple[Card, ...]:
        return (*self.under, self.card)

    @property
    def leaves(self) -> Suit | None:
        """The suit to follow afterwards."""
        return self.suit or self.card.suit


@dataclass(frozen=True, slots=True)
class Draw:
    """Draw as the rules demand, draw one card by choice, or take a pending penalty."""


@dataclass(frozen=True, slots=True)
class Pass:
    """Keep the card just drawn, under draw and pass."""


@dataclass(frozen=True, slots=True)
class Call:
    """Announce the last card."""


@dataclass(frozen=True, slots=True)
class Catch:
    """Catch the player who went down to one card without calling."""


TurnMove = Play | Draw | Pass
Move = TurnMove | Call | Catch


class Fault(Enum):
    """Why a move is not allowed."""

    HAND_OVER = auto()
    OUT_OF_TURN = auto()
    NOT_HELD = auto()
    DOES_NOT_FIT = auto()
    SUIT_NEEDED = auto()
    SUIT_NOT_WANTED = auto()
    MUST_PLAY = auto()
    NOTHING_TO_CALL = auto()
    NOBODY_TO_CATCH = auto()
    NOTHING_TO_PASS = auto()  # A pass may only follow drawing a card that fits.
    NOT_TOGETHER = auto()  # These cards may not be played in one move.


class IllegalMove(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.name)
        self.fault = fault


class Act(StrEnum):
    """The kinds of `Event`."""

    PLAYED = "played"
    DREW = "drew"
    TOOK = "took"  # The seat took a penalty, and lost its turn.
    PASSED = "passed"  # The seat could neither play nor draw.
    SKIPPED = "skipped"
    REVERSED = "reversed"
    RESHUFFLED = "reshuffled"
    CALLED = "called"
    CAUGHT = "caught"
    # The seat kept the card that it drew, under draw and pass. It is not said whether that fitted.
    KEPT = "kept"
    CANCELLED = "cancelled"
    WENT_AGAIN = "went again"
    TIMED_OUT = "timed out"


@dataclass(frozen=True, slots=True)
class Event:
    """Something the whole table saw. It never holds a secret, so a log needs no filtering.

    PLAYED has the card, any named suit and any cards under it. DREW and PASSED have the top card
    and the suit to follow; whether a draw was forced is a secret. CAUGHT has the catcher in `by`.
    CANCELLED counts the penalty wiped out.
    """

    act: Act
    seat: int
    card: Card | None = None
    suit: Suit | None = None
    count: int = 0
    by: int | None = None
    under: tuple[Card, ...] = ()

    @property
    def played(self) -> tuple[Card, ...]:
        """The cards that the seat played in this event, with the top one last."""
        if self.card and self.act is Act.PLAYED:
            return (*self.under, self.card)
        return ()

    @property
    def taken(self) -> int:
        """How many cards the seat gained in this event."""
        if self.act in (Act.DREW, Act.TOOK, Act.CAUGHT):
            return self.count
        return 0
