"""Everything about one table that survives a restart."""

from dataclasses import dataclass, replace

from bot.engine.match import Match
from bot.store.tags import tag_of
from bot.tables.moments import Moment
from bot.tables.policy import FRIENDLY, Ending, Policy
from bot.tables.refusals import Refused, Why
from bot.tables.seats import Seat
from bot.tables.terms import Terms


@dataclass(frozen=True, slots=True)
class Table:
    """A table is a lobby until it has a match, and is closed once it has an ending.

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
    policy: Policy = FRIENDLY
    queue: tuple[Seat, ...] = ()  # latecomers who wait for the next hand
    kicked: frozenset[int] = frozenset()
    forgotten: frozenset[int] = frozenset()  # the tags of people who may not sit down again
    invited: frozenset[int] = frozenset()
    locked: bool = False  # only those invited may join
    rematch_of: int | None = None
    awaited: frozenset[int] = frozenset()  # the lobby deals itself once these have joined
    awards: tuple[Moment, ...] = ()  # the best moments of the finished hands
    channel_lost: bool = False
    language: str = "en"  # of its public messages
    # Once the host changes the terms with others seated: those that people joined on, and when
    # the last change was.
    earlier_terms: tuple[Terms, ...] = ()
    terms_changed_at: float = 0
    stood_in: tuple[int, ...] = ()  # the numbers of this hand's moves that were made for a person
    stop_votes: frozenset[int] = frozenset()
    stop_asked_at: float = 0
    stop_refused_at: float | None = None
    opened_at: float = 0
    turn_began: float = 0
    moved_at: float = 0  # in a lobby, when its host last changed it
    paused_at: float | None = None
    thread_locked_at: float | None = None  # while it is locked, nobody can press a button
    told_turn: int = 0  # the last turn whose person was told of it, where the policy asks for that

    @property
    def people(self) -> list[Seat]:
        """The seats of people, with those in the queue."""
        return [seat for seat in self.seats + self.queue if seat.user_id]

    @property
    def present(self) -> list[int]:
        """The ids of the people who are neither away nor gone."""
        return [seat.user_id for seat in self.seats + self.queue if seat.user_id and seat.attended]

    @property
    def dealt_as_rated(self) -> bool:
        """Whether the match could count when it was dealt, whatever has happened since."""
        return self.terms.rated and len([s for s in self.seats if s.dealt_as_rated]) >= 2

    @property
    def may_count(self) -> bool:
        """Whether the match counts, or will once those present have made a move."""
        able = [s for s in self.seats if s.may_be_rated and (s.attended or s.attendance.moved)]
        return self.terms.rated and len(able) >= 2

    @property
    def counts(self) -> bool:
        """Whether its result will move the boards."""
        return self.terms.rated and len([seat for seat in self.seats if seat.rated]) >= 2

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    @property
    def thread_locked(self) -> bool:
        return self.thread_locked_at is not None

    @property
    def on_turn(self) -> Seat | None:
        """The seat whose move the table is waiting for."""
        if not self.match or self.match.hand.outcome or self.ending or self.paused:
            return None
        return self.seats[self.match.hand.turn]

    @property
    def turn_untold(self) -> bool:
        """Whether the person on turn may not know that it is their turn."""
        if self.policy.always_reachable or self.told_turn == self.turn_number:
            return False
        return self.on_turn is not None and self.on_turn.attended

    @property
    def turn_number(self) -> int:
        if not self.match:
            return 0
        return self.match.hand.turn_number

    def seat_of(self, user_id: int) -> int | None:
        """The number of a person's seat. Someone in the queue has none yet."""
        return next((n for n, seat in enumerate(self.seats) if seat.user_id == user_id), None)

    def find(self, user_id: int) -> Seat | None:
        """A person's seat, or their place in the queue."""
        return next((seat for seat in self.seats + self.queue if seat.user_id == user_id), None)

    def shuts_out(self, user_id: int) -> bool:
        """Whether this person was kicked, or gave up a seat here by asking to be forgotten."""
        if user_id in self.kicked:
            return True
        # Two people can share a tag, so it never shuts out someone who has a seat.
        if not self.forgotten or self.find(user_id):
            return False
        return tag_of(user_id, self.id) in self.forgotten

    def with_seat(self, number: int, seat: Seat) -> "Table":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def require_open(self) -> None:
        if self.ending:
            raise Refused(Why.GAME_OVER)

    def require_present(self, user_id: int) -> None:
        """Refuse anyone who is not present in a seat or in the queue."""
        self.require_open()
        if self.shuts_out(user_id):
            raise Refused(Why.KICKED)
        seat = self.find(user_id)
        if not seat:
            raise Refused(Why.NOT_SEATED)
        if seat.attendance.out_for_good:
            raise Refused(Why.WITHDRAWN)
        if not seat.attended:
            raise Refused(Why.STAND_IN_PLAYING)

    def require_playing(self, user_id: int) -> int:
        """Give the number of a person's seat, or refuse if they are not playing one now."""
        self.require_present(user_id)
        number = self.seat_of(user_id)
        if number is None:
            raise Refused(Why.ALREADY_QUEUED)
        return number
