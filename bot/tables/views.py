"""What the screens may know of a table.

These are made and compared after every move, which named tuples do faster than dataclasses.
"""

from itertools import takewhile
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.chart import Chart
from bot.engine.moves import Act, Event
from bot.engine.scoring import Sheet
from bot.engine.views import PublicView, SeatView, public_view, seat_view
from bot.store.records import Placing
from bot.tables import powers
from bot.tables.clock import STOP_VOTE_SECONDS, deadline
from bot.tables.seats import Ending, Seat
from bot.tables.table import Table
from bot.tables.terms import Terms


class MatchView(NamedTuple):
    hand: PublicView
    hand_number: int
    sheet: Sheet


class StopVote(NamedTuple):
    lapses_at: float
    waiting_for: frozenset[int]


class Verdict(NamedTuple):
    """What its referee made of a table's result."""

    chosen: tuple[int, ...]  # people
    final: bool  # nothing follows for them


class TableView(NamedTuple):
    id: int
    match: MatchView | None
    terms: Terms
    earlier_terms: Terms | None
    rated: bool
    refereed: bool
    host_id: int
    seats: tuple[Seat, ...]
    queue: tuple[Seat, ...]
    invited: tuple[int, ...]  # and yet to join
    locked: bool
    has_room: bool
    claimant: int | None
    stop_vote: StopVote | None
    paused: bool
    deadline: float
    ending: Ending | None
    placings: tuple[Placing, ...]  # once it has ended with a result
    verdict: Verdict | None


class Holding(NamedTuple):
    """What a hand shows off turn. Other people's moves seldom change it, and so cost no edit."""

    number: int  # the seat's
    cards: tuple[Card, ...]
    chart: Chart
    fresh: tuple[Card, ...]
    fresh_cause: Event | None
    may_call: bool
    called: bool
    by_the_clock: tuple[Event, ...]  # its last turn, if that ran out
    may_claim: bool
    stop_vote: StopVote | None
    closes_at: float | None  # while the table is paused
    reviewable: int  # the last hand that it played, or 0


class HandView(NamedTuple):
    table_id: int
    seat: Seat | None  # None for someone who has no part in the game
    holding: Holding | None = None  # once dealt in
    table: TableView | None = None  # on turn, and once the hand or the game is over
    turn: SeatView | None = None


def table_view(
    table: Table, placings: tuple[Placing, ...] = (), verdict: Verdict | None = None
) -> TableView:
    match = table.match
    invited = tuple(sorted(n for n in table.invited if not table.find(n)))
    return TableView(
        id=table.id,
        match=MatchView(public_view(match.hand), match.hand_number, match.sheet) if match else None,
        terms=table.terms,
        earlier_terms=table.earlier_terms,
        rated=table.may_count or (table.terms.rated and len(table.seats) == 1),
        refereed=table.refereed,
        host_id=table.host_id,
        seats=table.seats,
        queue=table.queue,
        invited=invited,
        locked=table.locked,
        has_room=bool(invited or not table.locked) and not powers.no_room(table),
        claimant=powers.claimant(table),
        stop_vote=_stop_vote(table),
        paused=table.paused_at is not None,
        deadline=deadline(table),
        ending=table.ending,
        placings=placings,
        verdict=verdict,
    )


def hand_view(table: Table, view: TableView, user_id: int) -> HandView:
    """The only way in which held cards reach a screen, and then only their holder's."""
    seat = None if user_id in table.barred else table.find(user_id)
    number, match = table.seat_of(user_id), table.match
    if not seat or not match or number is None:
        return HandView(table.id, seat, table=view if table.ending else None)
    hand, played = match.hand, match.sheet.hands
    lit = number == hand.turn and seat.attended and not (hand.outcome or table.ending)
    # Every hand is viewed after every move, and most need nothing that the engine works out.
    own = seat_view(hand, number, match.sheet) if lit or hand.fresh[number] else None
    dealt_in = played and (hand.outcome or number < len(played[-1].left))
    holding = Holding(
        number=number,
        cards=hand.held[number],
        chart=hand.chart(number),
        fresh=hand.fresh[number],
        fresh_cause=own.fresh_cause if own else None,
        may_call=hand.may_call(number),
        called=number in hand.called,
        by_the_clock=_by_the_clock(hand.log, number) if seat.missed else (),
        may_claim=view.claimant == number,
        stop_vote=view.stop_vote,
        closes_at=view.deadline if view.paused else None,
        reviewable=len(played) if dealt_in else 0,
    )
    whole = lit or table.ending or hand.outcome
    return HandView(table.id, seat, holding, view if whole else None, own if lit else None)


def _stop_vote(table: Table) -> StopVote | None:
    if not table.stop_votes or table.ending:
        return None
    return StopVote(table.stop_asked_at + STOP_VOTE_SECONDS, frozenset(powers.yet_to_agree(table)))


def _by_the_clock(log: tuple[Event, ...], seat: int) -> tuple[Event, ...]:
    """The seat's last time-out, and the card played for it on that turn."""
    timed_out = Event(Act.TIMED_OUT, seat)
    start = max((n for n, event in enumerate(log) if event == timed_out), default=len(log))
    turn = takewhile(lambda event: event.seat == seat, log[start:])
    return tuple(event for event in turn if event.act in (Act.TIMED_OUT, Act.PLAYED))[:2]
