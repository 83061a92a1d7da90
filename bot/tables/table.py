"""Everything about one table that survives a restart."""

from dataclasses import dataclass, replace

from bot.engine.match import Match
from bot.tables.refusals import Refused, Why
from bot.tables.seats import Ending, Seat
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
    queue: tuple[Seat, ...] = ()  # for the next hand
    barred: frozenset[int] = frozenset()
    stop_votes: frozenset[int] = frozenset()
    terms_changed: bool = False  # since someone joined
    turn_began: float = 0
    moved_at: float = 0  # in a lobby, when it last changed
    paused_at: float | None = None
    language: str = "en"  # of its public messages

    @property
    def present(self) -> list[int]:
        return [seat.user_id for seat in self.seats if seat.user_id and seat.attended]

    @property
    def on_turn(self) -> Seat | None:
        """Whose move the table is waiting for."""
        if not self.match or self.match.hand.outcome or self.ending or self.paused_at is not None:
            return None
        return self.seats[self.match.hand.turn]

    def seat_of(self, user_id: int) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.user_id == user_id), None)

    def queued(self, user_id: int) -> bool:
        return any(seat.user_id == user_id for seat in self.queue)

    def with_seat(self, number: int, seat: Seat) -> "Table":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def require_open(self) -> None:
        if self.ending:
            raise Refused(Why.GAME_OVER)

    def require_playing(self, user_id: int) -> int:
        """The seat of someone who is playing it themselves."""
        self.require_open()
        if user_id in self.barred:
            raise Refused(Why.KICKED)
        number = self.seat_of(user_id)
        if number is None:
            raise Refused(Why.ALREADY_QUEUED if self.queued(user_id) else Why.NOT_SEATED)
        if self.seats[number].absent:
            raise Refused(Why.STAND_IN_PLAYING)
        return number
