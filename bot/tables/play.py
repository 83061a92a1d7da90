"""Moves at a table: by people, by computers, and by the clock."""

import time
from dataclasses import replace
from random import Random

from bot.engine.match import Match
from bot.engine.moves import Call, Catch, IllegalMove, Move, TurnMove
from bot.engine.views import seat_view
from bot.players.levels import Level
from bot.players.normal import advise
from bot.players.thinker import Thinker
from bot.tables.refusals import Refused, Why
from bot.tables.seating import depart
from bot.tables.seats import Person, Presence
from bot.tables.table import Table

MISSES_UNTIL_AWAY = 2


def press(table: Table, person: Person, move: Move, move_number: int) -> Table:
    number = table.require_playing(person.id)
    # A call is right whenever the rules allow it, whatever has been played since it was offered.
    match = _dealt(table, None if isinstance(move, Call) else move_number)
    if isinstance(move, Call) and number in match.hand.called:
        return table
    try:
        table = replace(table, match=match.after(number, move))
    except IllegalMove as illegal:
        raise Refused(illegal.fault) from None
    seat = table.seats[number]
    if isinstance(move, TurnMove) and (seat.missed or seat.excused or not seat.moved):
        return table.with_seat(number, replace(seat, missed=0, excused=False, moved=True))
    return table


def next_hand(table: Table, person: Person, move_number: int, rng: Random) -> Table:
    table.require_present(person.id)
    _dealt(table, move_number)
    return deal_again(table, rng)


def deal_again(table: Table, rng: Random) -> Table:
    match = _dealt(table)
    if not match.hand.outcome:
        raise Refused(Why.OUTDATED)
    seats = table.seats + table.queue
    match = match.next_hand(len(seats), rng)
    return replace(table, seats=seats, queue=(), match=match, stood_in=())


async def computer_turn(table: Table, thinker: Thinker, rng: Random, seconds: float) -> Table:
    """Every move until another seat is on turn, so that it all lands as one update."""
    seat, deadline = _dealt(table).hand.turn, time.monotonic() + seconds
    level = table.seats[seat].played_by or Level.NORMAL
    while (match := _dealt(table)).hand.turn == seat and not match.hand.outcome:
        view, patience = seat_view(match.hand, seat, match.sheet), deadline - time.monotonic()
        move = await thinker.choose(level, view, rng.getrandbits(32), patience)
        table = computer_move(table, move)
    return table


def computer_move(table: Table, move: TurnMove) -> Table:
    """Computers never forget to call."""
    before = _dealt(table)
    seat = before.hand.turn
    match = before.after(seat, move)
    if match.hand.exposed == seat:
        match = match.after(seat, Call())
    owner = table.seats[seat]
    if owner.absent and not owner.moved:
        # Or they could watch the stand-in, and come back to be rated only if it was winning.
        table = table.with_seat(seat, replace(owner, late=True))
    stood_in = (before.hand.move_number,) if owner.user_id else ()
    return replace(table, match=match, stood_in=table.stood_in + stood_in)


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
    table = replace(table, match=_dealt(table).timed_out())
    while (hand := _dealt(table).hand).turn_number == began.turn_number:
        table = computer_move(table, advise(seat_view(hand, hand.turn)).move)
    seat = table.seats[began.turn]
    table = table.with_seat(began.turn, replace(seat, missed=seat.missed + 1))
    # Others may be waiting on a refereed table, so one that nobody came to empties sooner.
    unattended = table.refereed and not any(other.moved for other in table.seats)
    if seat.user_id and (unattended or seat.missed + 1 >= MISSES_UNTIL_AWAY):
        return depart(table, seat.user_id, Presence.AWAY)
    return table


def _dealt(table: Table, move_number: int | None = None) -> Match:
    if not table.match or move_number not in (None, table.match.hand.move_number):
        raise Refused(Why.OUTDATED)
    return table.match
