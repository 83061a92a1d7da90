"""What the screens may know of a table."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.engine.scoring import Sheet
from bot.engine.views import PublicView, SeatView, public_view, seat_view
from bot.store.records import Placing
from bot.tables.clock import RESULT_SECONDS
from bot.tables.outcome import placings
from bot.tables.seats import Ending, Seat
from bot.tables.table import Table
from bot.tables.terms import Terms


@dataclass(frozen=True, slots=True)
class MatchView:
    hand: PublicView
    hand_number: int
    sheet: Sheet
    deadline: float  # of the turn, or of the next deal


@dataclass(frozen=True, slots=True)
class TableView:
    id: int
    terms: Terms
    terms_changed: bool
    host_id: int
    seats: tuple[Seat, ...]
    queue: tuple[Seat, ...]
    stop_votes: frozenset[int]
    paused_at: float | None
    ending: Ending | None
    match: MatchView | None
    placings: tuple[Placing, ...]  # once it has ended with a result


def table_view(table: Table, rating_changes: Mapping[int, int]) -> TableView:
    match = None
    results: tuple[Placing, ...] = ()
    if table.match:
        hand, sheet = table.match.hand, table.match.sheet
        deadline = table.turn_began + table.terms.turn_seconds
        if hand.outcome:
            deadline = table.moved_at + RESULT_SECONDS
        match = MatchView(public_view(hand), table.match.hand_number, sheet, deadline)
        if table.ending and table.ending.scored:
            results = placings(table, sheet)
    return TableView(
        id=table.id,
        terms=table.terms,
        terms_changed=table.terms_changed,
        host_id=table.host_id,
        seats=table.seats,
        queue=table.queue,
        stop_votes=table.stop_votes,
        paused_at=table.paused_at,
        ending=table.ending,
        match=match,
        placings=tuple(
            replace(placing, rating_change=rating_changes.get(placing.user_id or 0))
            for placing in results
        ),
    )


def own_view(table: Table, user_id: int) -> SeatView | None:
    """A person's own cards, if they were dealt any and have not been kicked."""
    number = table.seat_of(user_id)
    if not table.match or number is None or user_id in table.barred:
        return None
    return seat_view(table.match.hand, number)
