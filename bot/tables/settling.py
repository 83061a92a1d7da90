"""What follows by itself from any change to a table: an ending, a new host, a pause, a clock."""

from dataclasses import replace

from bot.engine.views import public_view
from bot.tables import attendance, endings, moments, stop_votes
from bot.tables.clock import fresh_clock, postponed, told
from bot.tables.table import Table


def settle(before: Table, table: Table, now: float) -> Table:
    """Complete the change from `before` to `table`."""
    table = _with_awards(before, table)
    if not table.ending:
        table = endings.close_if_over(before, table)
    if table.ending:
        return table
    present = table.present
    if table.policy.hosted and present and table.host_id not in present:
        table = replace(table, host_id=present[0])
    if not table.match:
        return _with_lobby_clock_updated(before, table, now)
    table = attendance.excuse_if_deserted(table)
    table = stop_votes.after_change(before, table, now)
    table = _with_clock_updated(before, table, now)
    if not present and not table.paused:
        return replace(table, paused_at=now)
    return table


def _with_awards(before: Table, table: Table) -> Table:
    """Keep the best moments of a hand that has just ended, since its log goes at the next deal."""
    if not table.match or not table.match.hand.outcome or table.match is before.match:
        return table
    found = moments.of_hand(public_view(table.match.hand))
    return replace(table, awards=moments.best(table.awards + found))


def _with_lobby_clock_updated(before: Table, table: Table, now: float) -> Table:
    """Restart the lobby's clock if its host did something. Guests cannot keep a lobby open."""
    if table.terms != before.terms and len(table.present) > 1:
        table = replace(table, terms_changed_at=now)
    if _lobby_settings(table) != _lobby_settings(before):
        table = replace(table, moved_at=now)
    return table


def _lobby_settings(table: Table) -> tuple[object, ...]:
    computers = [seat for seat in table.seats if seat.level]
    return table.host_id, table.terms, table.invited, table.locked, table.kicked, computers


def _with_clock_updated(before: Table, table: Table, now: float) -> Table:
    """End a pause if someone has acted, and restart the turn clock if a new turn has begun.

    Drawing does not restart it, and nor does leaving and coming back.
    """
    if before.paused_at is not None and _had_activity(before, table):
        table = postponed(replace(table, paused_at=None), now - before.paused_at, now)
    if not before.match or not table.match or before.channel_lost:
        return fresh_clock(table, now)
    was, hand = before.match.hand, table.match.hand
    if hand.turn_number != was.turn_number:
        return fresh_clock(table, now)
    has_drawn = hand.held[hand.turn] != was.held[hand.turn]
    if has_drawn and table.stood_in == before.stood_in:
        table = told(table, hand.turn_number, now)  # it was their own move, so they know
    if hand.move_number != was.move_number or hand.exposed != was.exposed:
        return replace(table, moved_at=now)
    return table


def _had_activity(before: Table, table: Table) -> bool:
    """Whether someone has moved, joined or come back."""
    arrivals = set(table.present) - set(before.present)
    return table.match is not before.match or bool(arrivals)
