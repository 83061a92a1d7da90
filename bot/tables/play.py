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
from bot.tables import attendance, auto_play
from bot.tables.refusals import Refused, Why
from bot.tables.seats import Person
from bot.tables.table import Table


def press(table: Table, person: Person, move: Move, move_number: int) -> Table:
    """Make a person's move. `move_number` is that of the position in which it was offered."""
    number = table.require_playing(person.id)
    match = _match(table)
    # A call is right whenever the rules allow it, whatever has been played since it was offered.
    if not isinstance(move, Call):
        _require_current(match, move_number)
    elif number in match.hand.called:
        return table
    try:
        match = match.after(number, move)
    except IllegalMove as illegal:
        raise Refused(illegal.fault) from None
    if table.seats[number].auto_play:
        match = _with_last_card_called(match, number)
    table = replace(table, match=match)
    if isinstance(move, TurnMove):
        return attendance.after_move(auto_play.clear_report(table, number), number)
    return table


def next_hand(table: Table, person: Person, move_number: int, rng: Random) -> Table:
    """Deal the next hand because a person pressed for it."""
    table.require_present(person.id)
    _require_current(_match(table), move_number)
    return deal_again(table, rng)


def deal_again(table: Table, rng: Random) -> Table:
    """Deal the next hand, and seat whoever was in the queue."""
    match = _match(table)
    if not match.hand.outcome:
        raise Refused(Why.OUTDATED)
    seats = table.seats + table.queue
    match = match.next_hand(len(seats), rng)
    return replace(table, seats=seats, queue=(), match=match, stood_in=())


async def computer_turn(table: Table, thinker: Thinker, rng: Random, seconds: float) -> Table:
    """Make a computer's moves until another seat is on turn, so that they land as one update."""
    match = _match(table)
    seat = match.hand.turn
    level = table.seats[seat].played_by or Level.NORMAL
    deadline = time.monotonic() + seconds
    while match.hand.turn == seat and not match.hand.outcome:
        view = seat_view(match.hand, seat, match.sheet)
        move = await thinker.choose(level, view, rng.getrandbits(32), deadline - time.monotonic())
        table = computer_move(table, move)
        match = _match(table)
    return table


def computer_move(table: Table, move: TurnMove) -> Table:
    """Make a move for the seat on turn, and call its last card if it must."""
    before = _match(table)
    seat = before.hand.turn
    match = _with_last_card_called(before.after(seat, move), seat)
    if table.seats[seat].level:
        return replace(table, match=match)
    table = replace(table, match=match, stood_in=(*table.stood_in, before.hand.move_number))
    return attendance.after_computer_move(table, seat)


def auto_play_turn(table: Table) -> Table:
    """Make Auto-play's moves until the turn passes, or its person has a real choice."""
    number = _match(table).hand.turn
    while _match(table).hand.turn == number and (move := auto_play.due_move(table)):
        table = auto_play.after_auto_move(table, computer_move(table, move), number)
    return table


def computer_catcher(table: Table) -> int | None:
    """The seat of a computer that will catch whoever forgot to call. Easy never notices."""
    exposed = _match(table).hand.exposed
    if exposed is None:
        return None
    for number, seat in enumerate(table.seats):
        if number != exposed and seat.played_by not in (None, Level.EASY):
            return number
    return None


def computer_catch(table: Table) -> Table:
    catcher = computer_catcher(table)
    if catcher is None:
        return table
    return replace(table, match=_match(table).after(catcher, Catch()))


def time_out(table: Table, now: float) -> Table:
    """Finish a person's turn as the Normal player would, and record that they missed it."""
    missed = _match(table).hand
    table = replace(table, match=_match(table).timed_out())
    while table.turn_number == missed.turn_number:
        hand = _match(table).hand
        table = computer_move(table, advise(seat_view(hand, hand.turn)).move)
    return attendance.after_time_out(table, missed.turn, now)


def _with_last_card_called(match: Match, seat: int) -> Match:
    if match.hand.exposed == seat:
        return match.after(seat, Call())
    return match


def _match(table: Table) -> Match:
    if not table.match:
        raise Refused(Why.OUTDATED)
    return table.match


def _require_current(match: Match, move_number: int) -> None:
    if move_number != match.hand.move_number:
        raise Refused(Why.OUTDATED)
