"""How a table ends, and who is placed where. Only this module closes a table."""

from dataclasses import replace
from enum import IntEnum, auto
from typing import NamedTuple

from bot.engine.scoring import Sheet, places
from bot.store.records import Placing
from bot.tables import attendance, stop_votes
from bot.tables.policy import Ending
from bot.tables.seats import Absent, AutoPlay
from bot.tables.table import Table


class Result(NamedTuple):
    ending: Ending
    placings: tuple[Placing, ...]  # by seat


class _Group(IntEnum):
    """Players are placed by group before score. A later group here is placed higher."""

    NEVER_MOVED = auto()
    GONE = auto()
    AWAY = auto()
    PRESENT = auto()
    CLAIMED = auto()


def stop(table: Table) -> Table:
    """Close a table with no result, unless it has closed already."""
    if table.ending:
        return table
    return replace(table, ending=Ending.STOPPED)


def abandon(table: Table) -> Table:
    """Close a table that nobody is going on with. A match that counts is scored as it stands."""
    if table.match:
        return replace(table, ending=Ending.ABANDONED)
    return replace(table, ending=Ending.IDLE)


def stop_waiting(table: Table) -> Table:
    """Close a table whose player on turn could not be told. That counts against nobody."""
    return replace(table, ending=Ending.UNTOLD)


def claim(table: Table, number: int) -> Table:
    """Close a table with this seat first, whatever the score."""
    return replace(table, ending=Ending.CLAIMED, claimed_by=number)


def close_if_over(before: Table, table: Table) -> Table:
    """Close the table if the change from `before` has ended it."""
    winner = _walkover(table)
    if winner is None:
        winner = _claimed_by_going(before, table)
    if winner is not None:
        return claim(table, winner)
    if table.match and table.match.sheet.finished:
        return replace(table, ending=Ending.WON)
    if table.channel_lost and not table.policy.needs_result:
        # Deleting the channel must not take away a win that was there to be claimed.
        winner = attendance.claimant(table)
        if winner is not None:
            return claim(table, winner)
        return replace(table, ending=Ending.CHANNEL_GONE)
    if all(seat.attendance.gone for seat in table.people):
        return replace(table, ending=Ending.ALL_LEFT if table.match else Ending.EMPTY)
    if stop_votes.carried(table):
        return stop(table)
    return table


def result_of(table: Table) -> Result | None:
    """How a closed table ended, who is placed where, and what each place earns.

    A match that counts has a result unless it was stopped, or waited for someone untold. A casual
    one has a result only if it was played to the end, or if others are waiting for it.
    """
    if not table.match or table.ending is None or table.ending in (Ending.STOPPED, Ending.UNTOLD):
        return None
    if not (table.counts or table.ending is Ending.WON or table.policy.needs_result):
        return None
    sheet = table.match.sheet
    place_of = places(_merit(table, sheet, number) for number in sheet.seats)
    rated_places = [place_of[number] for number in sheet.seats if table.seats[number].rated]
    placings = []
    for number, seat in enumerate(table.seats):
        place = place_of[number]
        rated = table.counts and seat.rated
        absent = _missed_the_end(table, sheet, number)
        may_earn = rated and not absent
        hands_won = [hand.points for hand in sheet.hands if hand.winner == number]
        auto_play = seat.auto_play or AutoPlay()
        placings.append(
            Placing(
                user_id=seat.user_id,
                name=seat.name,
                level=seat.level,
                place=place,
                points=sheet.points(number),
                hands_won=len(hands_won),
                best_hand=max(hands_won, default=0),
                absent=absent,
                rated=rated,
                won=may_earn and place == 1 and table.ending.has_winner,
                may_gain=may_earn and place < max(rated_places),
                auto_played=" ".join(auto_play.played),
                auto_drawn=auto_play.drawn,
            )
        )
    return Result(table.ending, tuple(placings))


def _walkover(table: Table) -> int | None:
    """The seat that wins because all its rivals have gone, or are away without ever moving.

    It must have made a move itself, unless every rival has gone. Otherwise the last of several
    people who never came would win.
    """
    if not table.policy.needs_result:
        return None
    not_gone = [n for n, seat in enumerate(table.seats) if not seat.attendance.gone]
    playing = [n for n in not_gone if table.seats[n].attended or table.seats[n].attendance.moved]
    if len(playing) != 1:
        return None
    last = table.seats[playing[0]]
    if last.attended and (last.attendance.moved or len(not_gone) == 1):
        return playing[0]
    return None


def _claimed_by_going(before: Table, table: Table) -> int | None:
    """The seat that could have claimed the win, and went instead.

    Leaving always claims it. Being marked away does so only if every rated rival has gone: if one
    is away too, both may simply have put their phones down.
    """
    if before.seats is table.seats:
        return None
    number = attendance.claimant(before)
    if number is None:
        return None
    absence = table.seats[number].attendance.absence
    if not absence or absence.why is Absent.KICKED:
        return None
    rivals = [seat for n, seat in enumerate(table.seats) if seat.rated and n != number]
    if absence.why is Absent.AWAY and any(rival.attendance.away for rival in rivals):
        return None
    return number


def _merit(table: Table, sheet: Sheet, number: int) -> tuple[float, ...]:
    """The key that a seat is placed by. Higher is better."""
    seat = table.seats[number].attendance
    if number == table.claimed_by:
        return (_Group.CLAIMED,)
    if (seat.gone and not seat.moved) or (seat.no_show and table.policy.needs_result):
        return (_Group.NEVER_MOVED,)
    if seat.gone and seat.absence:
        return _Group.GONE, seat.absence.order
    if seat.away and not seat.excused:
        return _Group.AWAY, *sheet.standing(number)
    return _Group.PRESENT, *sheet.standing(number)


def _missed_the_end(table: Table, sheet: Sheet, number: int) -> bool:
    """Whether a person was absent at the end, or a computer's match was cut short."""
    seat = table.seats[number]
    if seat.level:
        return not sheet.finished
    return not seat.attended and number != table.claimed_by
