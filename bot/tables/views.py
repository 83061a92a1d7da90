"""What the screens may know of a table.

These are made and compared after every move, which named tuples do faster than dataclasses.
"""

from collections.abc import Mapping
from itertools import takewhile
from typing import Any, NamedTuple, Protocol

from bot.engine.cards import Card
from bot.engine.chart import Chart
from bot.engine.match import Match
from bot.engine.moves import Act, Event
from bot.engine.scoring import Sheet
from bot.engine.views import PublicView, SeatView, public_view, seat_view
from bot.store.records import NO_TALLY, Placing, Tally
from bot.tables import attendance, powers, stop_votes
from bot.tables.clock import deadline, waits_for_one_person
from bot.tables.moments import Moment
from bot.tables.policy import Ending, Policy
from bot.tables.seats import Seat
from bot.tables.table import Table
from bot.tables.terms import Terms


class MatchView(NamedTuple):
    hand: PublicView
    hand_number: int
    sheet: Sheet


class StopVote(NamedTuple):
    lapses_at: float
    waiting_for: frozenset[int]


class Verdict(Protocol):
    """What a table's result means for its players, as told by whoever was waiting for it."""

    def lines(self, names: Mapping[int | None, str], reader: int | None) -> list[str]:
        """What to say under the result. `names` has the players' names, by their ids."""

    def buttons(self, reader: int | None) -> list[dict[str, Any]]: ...


class TableView(NamedTuple):
    id: int
    match: MatchView | None
    terms: Terms
    earlier_terms: tuple[Terms, ...]
    rated: bool  # the match counts, or still may
    dealt_as_rated: bool
    policy: Policy
    host_id: int
    seats: tuple[Seat, ...]
    queue: tuple[Seat, ...]
    invited: tuple[int, ...]  # those who have not joined yet
    awaited: frozenset[int]
    is_rematch: bool
    locked: bool
    has_room: bool
    claimant: int | None
    stop_vote: StopVote | None
    stop_refused: bool
    paused: bool
    thread_locked: bool
    waits_for_one_person: bool  # between hands, so the next is not dealt by the clock
    anyone_may_stop: bool
    deadline: float
    turn_untold: bool  # the clock waits until the person on turn has been told
    ending: Ending | None
    placings: tuple[Placing, ...]  # once it has ended with a result
    awards: tuple[Moment, ...]
    tally: Tally
    verdict: Verdict | None
    asleep: bool = False  # it can mention nobody until a press
    closes_by: float | None = None  # set once its message can change no more until a press


class Holding(NamedTuple):
    """What a hand shows off turn. Other people's moves seldom change it, and so cost no edit."""

    number: int  # of the seat
    cards: tuple[Card, ...]
    chart: Chart
    drawn: tuple[Card, ...]
    fresh: tuple[Card, ...]
    fresh_cause: Event | None
    may_call: bool
    called: bool
    by_the_clock: tuple[Event, ...]  # what happened on its last turn, if that ran out
    may_claim: bool
    stop_vote: StopVote | None
    stop_refused: bool
    closes_at: float | None  # while the table is paused
    slow: bool  # turns are long enough for Auto-play
    allows_sleep: bool  # turns are so long that two misses do not make anyone away
    reviewable: int  # the number of the last finished hand that it was dealt into, or 0


class HandView(NamedTuple):
    """All that one person's private hand may show."""

    table_id: int
    seat: Seat | None  # None for someone who has no part in the game
    holding: Holding | None = None  # once dealt in
    table: TableView | None = None  # on turn, and once the hand or the game is over
    turn: SeatView | None = None  # on turn
    finished: SeatView | None = None  # once the hand or the game is over


def table_view(
    table: Table,
    placings: tuple[Placing, ...] = (),
    verdict: Verdict | None = None,
    tally: Tally = NO_TALLY,
) -> TableView:
    match = None
    if table.match:
        match = MatchView(public_view(table.match.hand), table.match.hand_number, table.match.sheet)
    invited = tuple(sorted(user_id for user_id in table.invited if not table.find(user_id)))
    between_hands = match is not None and match.hand.outcome is not None
    someone_may_join = bool(invited) or not table.locked
    return TableView(
        id=table.id,
        match=match,
        terms=table.terms,
        earlier_terms=table.earlier_terms,
        rated=table.may_count or _rated_once_someone_joins(table),
        dealt_as_rated=table.dealt_as_rated,
        policy=table.policy,
        host_id=table.host_id,
        seats=table.seats,
        queue=table.queue,
        invited=invited,
        awaited=table.awaited,
        is_rematch=table.rematch_of is not None,
        locked=table.locked,
        has_room=someone_may_join and not powers.no_room(table),
        claimant=attendance.claimant(table),
        stop_vote=_stop_vote(table),
        stop_refused=table.stop_refused_at is not None,
        paused=table.paused,
        thread_locked=table.thread_locked,
        waits_for_one_person=between_hands and waits_for_one_person(table),
        anyone_may_stop=powers.anyone_may_stop(table),
        deadline=deadline(table),
        turn_untold=table.turn_untold,
        ending=table.ending,
        placings=placings,
        awards=table.awards,
        tally=tally,
        verdict=verdict,
    )


def hand_view(table: Table, view: TableView, user_id: int) -> HandView:
    """One person's view. This is the only way in which held cards reach a screen."""
    seat = None if user_id in table.kicked else table.find(user_id)
    number, match = table.seat_of(user_id), table.match
    if not seat or not match or number is None:
        return HandView(table.id, seat, table=view if table.ending else None)
    hand = match.hand
    if hand.outcome or table.ending:
        finished = seat_view(hand, number, match.sheet)
        return HandView(table.id, seat, _holding(match, view, number), view, finished=finished)
    if number == hand.turn and seat.attended:
        turn = seat_view(hand, number, match.sheet)
        return HandView(table.id, seat, _holding(match, view, number), view, turn)
    return HandView(table.id, seat, _holding(match, view, number))


def _holding(match: Match, view: TableView, number: int) -> Holding:
    hand = match.hand
    fresh_cause = None
    if hand.fresh[number]:
        fresh_cause = seat_view(hand, number).fresh_cause
    by_the_clock: tuple[Event, ...] = ()
    if view.seats[number].attendance.missed:
        by_the_clock = _by_the_clock(hand.log, number)
    return Holding(
        number=number,
        cards=hand.held[number],
        chart=hand.chart(number),
        drawn=hand.drawn_by(number),
        fresh=hand.fresh[number],
        fresh_cause=fresh_cause,
        may_call=hand.may_call(number),
        called=number in hand.called,
        by_the_clock=by_the_clock,
        may_claim=view.claimant == number,
        stop_vote=view.stop_vote,
        stop_refused=view.stop_refused,
        closes_at=view.deadline if view.paused else None,
        slow=view.terms.slow,
        allows_sleep=view.terms.allows_sleep,
        reviewable=_last_hand_played(match, number),
    )


def _last_hand_played(match: Match, number: int) -> int:
    """The number of the last finished hand, or 0 if this seat was not dealt into it."""
    finished = match.sheet.hands
    if finished and (match.hand.outcome or number < len(finished[-1].left)):
        return len(finished)
    return 0


def _rated_once_someone_joins(table: Table) -> bool:
    """Whether this is a rated lobby whose host is still alone."""
    return table.terms.rated and len(table.seats) == 1 and table.seats[0].may_be_rated


def _stop_vote(table: Table) -> StopVote | None:
    if not table.stop_votes or table.ending:
        return None
    lapses_at = table.stop_asked_at + stop_votes.VOTE_SECONDS
    return StopVote(lapses_at, frozenset(stop_votes.yet_to_agree(table)))


def _by_the_clock(log: tuple[Event, ...], seat: int) -> tuple[Event, ...]:
    """The seat's last time-out, and the card played for it on that turn."""
    timed_out = Event(Act.TIMED_OUT, seat)
    start = max((n for n, event in enumerate(log) if event == timed_out), default=len(log))
    turn = takewhile(lambda event: event.seat == seat, log[start:])
    return tuple(event for event in turn if event.act in (Act.TIMED_OUT, Act.PLAYED))[:2]
