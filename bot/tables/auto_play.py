"""Auto-play, which makes a person's obvious moves in a slow game so that it need not wake them."""

from dataclasses import replace

from bot.engine.moves import Draw, Play, TurnMove
from bot.engine.views import SeatView, seat_view
from bot.tables.refusals import Refused, Why
from bot.tables.seats import AutoPlay, Person
from bot.tables.table import Table


def switch(table: Table, person: Person, *, on: bool) -> Table:
    """Turn Auto-play on or off for one's own seat."""
    number = table.require_playing(person.id)
    seat = table.seats[number]
    if not table.terms.slow:
        raise Refused(Why.UNKNOWN_BUTTON)
    if not on:
        return table.with_seat(number, replace(seat, auto_play=None))
    return table.with_seat(number, replace(seat, auto_play=seat.auto_play or AutoPlay()))


def due_move(table: Table) -> TurnMove | None:
    """The move that Auto-play is about to make for the seat on turn, if any.

    It never makes a person's first move, because that is what shows that they came.
    """
    seat = table.on_turn
    if not table.match or not seat or not seat.auto_play:
        return None
    if not seat.attended or not seat.attendance.moved:
        return None
    return obvious_move(seat_view(table.match.hand, table.match.hand.turn))


def obvious_move(view: SeatView) -> TurnMove | None:
    """Draw if nothing fits, or play a last card, or the only one that fits and is not wild."""
    if not view.playable:
        return Draw()
    if len(view.cards) == 1:
        return Play(view.cards[0])
    not_wild = [card for card in view.playable if card not in view.chart.wild]
    if len(not_wild) == 1 and not view.several:
        return Play(not_wild[0])
    return None


def after_auto_move(before: Table, table: Table, number: int) -> Table:
    """Add the move between these two tables to what the seat's hand says that Auto-play did."""
    seat = table.seats[number]
    if not before.match or not table.match or not seat.auto_play:
        return table
    events = table.match.hand.log[len(before.match.hand.log) :]
    own = [event for event in events if event.seat == number]
    played = seat.auto_play.played + tuple(card for event in own for card in event.played)
    drawn = seat.auto_play.drawn + sum(event.taken for event in own)
    return table.with_seat(number, replace(seat, auto_play=AutoPlay(played, drawn)))


def clear_report(table: Table, number: int) -> Table:
    """Forget what Auto-play did for a seat, because its person has seen that and moved."""
    seat = table.seats[number]
    if not seat.auto_play:
        return table
    return table.with_seat(number, replace(seat, auto_play=AutoPlay()))
