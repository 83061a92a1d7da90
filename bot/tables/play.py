"""Moves at a table: by people, by computers, and by the clock."""

from dataclasses import replace
from random import Random

from bot.engine.match import Match
from bot.engine.moves import Call, Catch, Draw, IllegalMove, Move, Play
from bot.engine.views import seat_view
from bot.players.levels import Level
from bot.players.normal import advise
from bot.tables.refusals import Refused, Why
from bot.tables.seating import depart
from bot.tables.seats import Person, Presence
from bot.tables.table import Table

MISSES_UNTIL_AWAY = 2


def press(table: Table, person: Person, move: Move, move_number: int) -> Table:
    number = table.require_playing(person.id)
    # A call is right whenever the rules allow it, whatever has been played since it was offered.
    match = _dealt(table, None if isinstance(move, Call) else move_number)
    try:
        table = replace(table, match=match.after(number, move))
    except IllegalMove as illegal:
        raise Refused(illegal.fault) from None
    seat = table.seats[number]
    if seat.missed and isinstance(move, Play | Draw):
        return table.with_seat(number, replace(seat, missed=0))
    return table


def next_hand(table: Table, person: Person, move_number: int, rng: Random) -> Table:
    table.require_playing(person.id)
    _dealt(table, move_number)
    return deal_again(table, rng)


def deal_again(table: Table, rng: Random) -> Table:
    match = _dealt(table)
    if not match.hand.outcome:
        raise Refused(Why.OUTDATED)
    seats = table.seats + table.queue
    match = match.next_hand(len(seats), rng)
    return replace(table, seats=seats, queue=(), match=match)


def computer_move(table: Table, move: Play | Draw) -> Table:
    """Computers never forget to call."""
    match = _dealt(table)
    seat = match.hand.turn
    if isinstance(move, Play) and len(match.hand.held[seat]) == 2 and match.hand.may_call(seat):
        match = match.after(seat, Call())
    return replace(table, match=match.after(seat, move))


def computer_catcher(table: Table) -> int | None:
    """The seat of a computer that will catch whoever forgot to call."""
    exposed = _dealt(table).hand.exposed
    watchful = (
        number
        for number, seat in enumerate(table.seats)
        if number != exposed and seat.played_by not in (None, Level.EASY)
    )
    return None if exposed is None else next(watchful, None)


def computer_catch(table: Table) -> Table:
    catcher = computer_catcher(table)
    return table if catcher is None else replace(table, match=_dealt(table).after(catcher, Catch()))


def time_out(table: Table) -> Table:
    """The Normal player finishes the turn."""
    began = _dealt(table).hand
    while (hand := _dealt(table).hand).turn_number == began.turn_number:
        table = computer_move(table, advise(seat_view(hand, hand.turn)).move)
    seat = table.seats[began.turn]
    table = table.with_seat(began.turn, replace(seat, missed=seat.missed + 1))
    if seat.user_id and seat.missed + 1 >= MISSES_UNTIL_AWAY:
        return depart(table, seat.user_id, Presence.AWAY)
    return table


def _dealt(table: Table, move_number: int | None = None) -> Match:
    if not table.match or move_number not in (None, table.match.hand.move_number):
        raise Refused(Why.OUTDATED)
    return table.match
