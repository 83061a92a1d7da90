"""Everything about one table that survives a restart."""

from dataclasses import dataclass, replace

from bot.engine.match import Match
from bot.tables.refusals import Refused, Why
from bot.tables.seats import Ending, Seat, mark
from bot.tables.terms import Terms


@dataclass(frozen=True, slots=True)
class Table:
    """A lobby until it has a match, and closed once it has an ending.

    The field names, here and in everything it holds, are the saved format: see `snapshot`.
    """

    id: int
    guild_id: int
    channel_id: int
    host_id: int
    terms: Terms
    seats: tuple[Seat, ...]
    match: Match | None = None
    ending: Ending | None = None
    claimed_by: int | None = None  # a seat
    queue: tuple[Seat, ...] = ()  # for the next hand
    barred: frozenset[int] = frozenset()
    marks: frozenset[int] = frozenset()  # of people who were here and have been forgotten
    invited: frozenset[int] = frozenset()
    locked: bool = False  # to those invited
    rematch_of: int | None = None
    refereed: bool = False  # set up by the bot: no host, newcomers, stopping or rematch
    channel_lost: bool = False
    language: str = "en"  # of its public messages
    earlier_terms: Terms | None = None  # each as it was before a change that others sat through
    stood_in: tuple[int, ...] = ()  # this hand's moves that were made for a person, by number
    stop_votes: frozenset[int] = frozenset()
    stop_asked_at: float = 0
    opened_at: float = 0
    turn_began: float = 0
    moved_at: float = 0  # in a lobby, when its host last changed it
    paused_at: float | None = None

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats + self.queue if seat.user_id]

    @property
    def present(self) -> list[int]:
        return [seat.user_id for seat in self.seats + self.queue if seat.user_id and seat.attended]

    @property
    def counts(self) -> bool:
        """Whether its result will move the boards."""
        return self.terms.rated and sum(seat.rated for seat in self.seats) > 1

    @property
    def may_count(self) -> bool:
        """It counts, or will once those who can have made a move."""
        able = (s.user_id and not s.late and (s.moved or not s.gone) for s in self.seats)
        return self.terms.rated and sum(map(bool, able)) > 1

    @property
    def on_turn(self) -> Seat | None:
        """Whose move the table is waiting for."""
        if not self.match or self.match.hand.outcome or self.ending or self.paused_at is not None:
            return None
        return self.seats[self.match.hand.turn]

    @property
    def turn_number(self) -> int:
        return self.match.hand.turn_number if self.match else 0

    def seat_of(self, user_id: int) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.user_id == user_id), None)

    def find(self, user_id: int) -> Seat | None:
        """Their seat, or their place in the queue."""
        return next((seat for seat in self.seats + self.queue if seat.user_id == user_id), None)

    def bars(self, user_id: int) -> bool:
        marked = self.marks and mark(self.id, user_id) in self.marks and not self.find(user_id)
        return user_id in self.barred or bool(marked)

    def with_seat(self, number: int, seat: Seat) -> "Table":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def require_open(self) -> None:
        if self.ending:
            raise Refused(Why.GAME_OVER)

    def require_present(self, user_id: int) -> None:
        self.require_open()
        if self.bars(user_id):
            raise Refused(Why.KICKED)
        if not (seat := self.find(user_id)):
            raise Refused(Why.NOT_SEATED)
        if seat.absent:
            raise Refused(Why.STAND_IN_PLAYING)

    def require_playing(self, user_id: int) -> int:
        """The seat of someone who is playing it themselves."""
        self.require_present(user_id)
        if (number := self.seat_of(user_id)) is None:
            raise Refused(Why.ALREADY_QUEUED)
        return number
