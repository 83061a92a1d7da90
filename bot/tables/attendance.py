"""Who is present, who has gone and who walked out. Only this module changes a seat's attendance."""

from collections.abc import Callable
from dataclasses import replace

from bot.tables.seats import Absence, Absent, Attendance, Start
from bot.tables.table import Table

MISSES_UNTIL_AWAY = 2
SILENCE_SECONDS = 24 * 3600  # that must pass as well, where the terms allow for sleep


def after_move(table: Table, number: int) -> Table:
    """Record that a seat's person made a move of their own."""
    attendance = table.seats[number].attendance
    return _with(table, number, Attendance(attendance.start, moved=True))


def after_computer_move(table: Table, number: int) -> Table:
    """Record that a computer moved for a seat."""
    if table.seats[number].attendance.absence:
        return _stood_in_for(table, number)
    return table


def _stood_in_for(table: Table, number: int) -> Table:
    """Leave a person unrated if they are played for before their own first move.

    Otherwise they could watch the play, and come back only if it was winning.
    """
    attendance = table.seats[number].attendance
    if not attendance.moved and attendance.start is Start.DEALT_IN:
        return _with(table, number, replace(attendance, start=Start.STOOD_IN))
    return table


def after_time_out(table: Table, number: int, now: float) -> Table:
    """Record a missed turn, and mark the person away if it is one too many."""
    attendance = table.seats[number].attendance
    missed = attendance.missed + 1
    silent_since = attendance.silent_since or table.turn_began
    table = _with(table, number, replace(attendance, missed=missed, silent_since=silent_since))
    if table.terms.allows_sleep and now - silent_since < SILENCE_SECONDS:
        # They keep their seat, but the clock is now doing the stand-in's work.
        if missed > MISSES_UNTIL_AWAY:
            return _stood_in_for(table, number)
        return table
    nobody_came = not any(seat.attendance.moved for seat in table.seats)
    if missed >= MISSES_UNTIL_AWAY or (nobody_came and table.policy.needs_result):
        return depart(table, number, Absent.AWAY)
    return table


def depart(table: Table, number: int, why: Absent) -> Table:
    """Hand a seat to the stand-in. Someone already absent keeps their place in the order."""
    seat = table.seats[number]
    if seat.attendance.absence:
        absence = replace(seat.attendance.absence, why=why)
    else:
        at_stake = table.may_count and seat.may_be_rated
        absence = Absence(why, _next_order(table), walk_out=at_stake and why is not Absent.KICKED)
    excused = seat.attendance.excused and why is Absent.AWAY
    return _with(table, number, replace(seat.attendance, absence=absence, excused=excused))


def come_back(table: Table, number: int) -> Table:
    """Give a person their seat back, and excuse whoever could have claimed the win until now."""
    rival = claimant(table)
    if rival is not None:
        table = _with(table, rival, replace(table.seats[rival].attendance, excused=True))
    attendance = table.seats[number].attendance
    return _with(table, number, replace(attendance, absence=None, excused=False, silent_since=None))


def with_silences_moved(table: Table, later: Callable[[float], float]) -> Table:
    """Move the start of everyone's silence, so that an outage does not count as part of it."""
    for number, seat in enumerate(table.seats):
        if since := seat.attendance.silent_since:
            table = _with(table, number, replace(seat.attendance, silent_since=later(since)))
    return table


def excuse_if_deserted(table: Table) -> Table:
    """Excuse everyone who is away, if no rated person is present. Then a race back wins nothing."""
    if any(seat.attended and seat.rated for seat in table.seats):
        return table
    for number, seat in enumerate(table.seats):
        if seat.attendance.away:
            table = _with(table, number, replace(seat.attendance, excused=True))
    return table


def claimant(table: Table) -> int | None:
    """The seat that may claim the win: a rated one, with nobody else from the first deal there."""
    present = [n for n, seat in enumerate(table.seats) if seat.attended and seat.from_first_deal]
    if len(present) != 1 or not table.counts or not table.seats[present[0]].rated:
        return None
    for seat in table.seats:
        if seat.rated and seat.attendance.away and seat.attendance.excused:
            return None
    return present[0]


def walk_outs(table: Table) -> set[int]:
    """The seats that have a walk-out in this position. It is recorded as soon as it appears.

    Someone who is absent has none yet, while they could come back and be rated.
    """
    if not table.dealt_as_rated:
        return set()
    return {
        number
        for number, seat in enumerate(table.seats)
        if seat.dealt_as_rated and _walked_out(table, number)
    }


def _walked_out(table: Table, number: int) -> bool:
    attendance = table.seats[number].attendance
    unrated = attendance.start is Start.STOOD_IN
    if not attendance.absence:
        # Only in the slowest games does someone miss so many turns and keep their seat.
        return unrated and not attendance.moved and attendance.missed > MISSES_UNTIL_AWAY
    if not attendance.absence.walk_out or number == table.claimed_by:
        return False
    missed_the_end = table.ending is not None and table.ending.judges_absence
    return unrated or attendance.out_for_good or missed_the_end


def _next_order(table: Table) -> int:
    absences = [seat.attendance.absence for seat in table.seats]
    return 1 + max((absence.order for absence in absences if absence), default=0)


def _with(table: Table, number: int, attendance: Attendance) -> Table:
    seat = table.seats[number]
    if seat.attendance == attendance:
        return table
    return table.with_seat(number, replace(seat, attendance=attendance))
