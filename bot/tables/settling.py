"""What follows from any change: an ending, a new host, a pause, a wound clock."""

from dataclasses import replace

from bot.tables import powers
from bot.tables.clock import fresh_clock, postponed
from bot.tables.seats import Ending, Presence
from bot.tables.table import Table


def settle(before: Table, table: Table, now: float) -> Table:
    table = table if table.ending else _closed_if_over(before, table)
    if table.ending:
        return table
    present = table.present
    if present and table.host_id not in present and not table.refereed:
        table = replace(table, host_id=present[0])
    if not table.match:
        # Only its host keeps a lobby open.
        return table if _hosts_part(table) == _hosts_part(before) else replace(table, moved_at=now)
    if any(seat.presence is Presence.AWAY for seat in table.seats):
        table = _excused_if_deserted(table)
    if table.stop_votes:
        table = _with_votes_counted(before, table, now)
    table = _wound(before, table, now)
    if not present and table.paused_at is None:
        return replace(table, paused_at=now)
    return table


def _closed_if_over(before: Table, table: Table) -> Table:
    if (winner := _walkover(table) if table.refereed else _went_last(before, table)) is not None:
        return replace(table, ending=Ending.CLAIMED, claimed_by=winner)
    if table.match and table.match.sheet.finished:
        return replace(table, ending=Ending.WON)
    if table.channel_lost and not table.refereed:
        return replace(table, ending=Ending.CHANNEL_GONE)
    if all(seat.gone for seat in table.people):
        return replace(table, ending=Ending.ALL_LEFT if table.match else Ending.EMPTY)
    return table


def _walkover(table: Table) -> int | None:
    """The one seat left at a refereed table. It must have moved, unless the others all left."""
    still_in = [number for number, seat in enumerate(table.seats) if not seat.gone]
    playing = [n for n in still_in if table.seats[n].moved or table.seats[n].attended]
    if len(playing) != 1 or not (seat := table.seats[playing[0]]).attended:
        return None
    return playing[0] if seat.moved or len(still_in) == 1 else None


def _went_last(before: Table, table: Table) -> int | None:
    """The seat that could have claimed the win and has gone too, when the others had left."""
    if before.seats is table.seats or (last := powers.claimant(before)) is None:
        return None
    others = (seat for n, seat in enumerate(table.seats) if seat.rated and n != last)
    return last if table.seats[last].may_return and all(seat.gone for seat in others) else None


def _hosts_part(table: Table) -> tuple[object, ...]:
    computers = [seat for seat in table.seats if seat.level]
    return table.host_id, table.terms, table.invited, table.locked, table.barred, computers


def _excused_if_deserted(table: Table) -> Table:
    if any(seat.rated and seat.attended for seat in table.seats):
        return table
    seats = (replace(seat, excused=seat.presence is Presence.AWAY) for seat in table.seats)
    return replace(table, seats=tuple(seats))


def _with_votes_counted(before: Table, table: Table, now: float) -> Table:
    if powers.walked_out(table) or not table.present:
        return replace(table, stop_votes=frozenset())
    if not powers.yet_to_agree(table):
        return replace(table, ending=Ending.STOPPED)
    return table if before.stop_votes else replace(table, stop_asked_at=now)


def _stirred(before: Table, table: Table) -> bool:
    """Someone has come or moved."""
    return table.match is not before.match or not set(table.present) <= set(before.present)


def _wound(before: Table, table: Table, now: float) -> Table:
    """Only a new turn winds the clock: not drawing, and not leaving and coming back."""
    if before.paused_at is not None and _stirred(before, table):
        table = postponed(replace(table, paused_at=None), now - before.paused_at, now)
    was, hand = before.match and before.match.hand, table.match and table.match.hand
    if not was or not hand or hand.turn_number != was.turn_number or before.channel_lost:
        return fresh_clock(table, now)
    if hand.move_number != was.move_number or hand.exposed != was.exposed:
        return replace(table, moved_at=now)
    return table
