"""What a player can do, how it can be wrong, and what the table sees happen."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from bot.engine.cards import Card, Suit


@dataclass(frozen=True, slots=True)
class Play:
    card: Card  # ends on top
    suit: Suit | None = None  # named with a wild card, unless the move ends the hand
    under: tuple[Card, ...] = ()  # more of its rank, played with it

    @property
    def cards(self) -> tuple[Card, ...]:
        return (*self.under, self.card)

    @property
    def leaves(self) -> Suit | None:
        """The suit to follow afterwards."""
        return self.suit or self.card.suit


@dataclass(frozen=True, slots=True)
class Draw:
    """All the drawing that the rules demand, one card by choice, or a pending penalty."""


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
    HAND_OVER = auto()
    OUT_OF_TURN = auto()
    NOT_HELD = auto()
    DOES_NOT_FIT = auto()
    SUIT_NEEDED = auto()
    SUIT_NOT_WANTED = auto()
    MUST_PLAY = auto()
    NOTHING_TO_CALL = auto()
    NOBODY_TO_CATCH = auto()
    NOTHING_TO_PASS = auto()  # a pass only follows drawing a card that fits
    NOT_TOGETHER = auto()  # no `Several` allows these cards as one move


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
    KEPT = "kept"  # ends a turn under draw and pass, alike whether or not the card fitted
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
        """The cards that it took from the seat's hand, with the top one last."""
        return (*self.under, self.card) if self.card and self.act is Act.PLAYED else ()

    @property
    def taken(self) -> int:
        """How many cards it added to the seat's hand."""
        return self.count if self.act in (Act.DREW, Act.TOOK, Act.CAUGHT) else 0
