"""Asking the other players to stop a match with no result."""

from dataclasses import replace

from bot.tables.refusals import Refused, Why
from bot.tables.table import Table

VOTE_SECONDS = 120
REFUSAL_SHOWN_SECONDS = 30  # at least; it goes at the next change after that


def ask(table: Table, user_id: int) -> Table:
    if _rated_player_has_left(table):
        raise Refused(Why.WALKED_OUT)
    return replace(table, stop_votes=frozenset({user_id}))


def vote(table: Table, user_id: int, *, agrees: bool) -> Table:
    """Add a person's agreement. One refusal ends the vote."""
    table.require_present(user_id)
    if not table.stop_votes:
        raise Refused(Why.NO_VOTE)
    if agrees:
        return replace(table, stop_votes=table.stop_votes | {user_id})
    return drop(table)


def drop(table: Table) -> Table:
    return replace(table, stop_votes=frozenset())


def yet_to_agree(table: Table) -> set[int]:
    """Whose agreement is still needed. In a match that counts, that includes those away."""
    if table.counts:
        asked = [seat for seat in table.seats if not seat.attendance.gone]
    else:
        asked = [seat for seat in table.seats if seat.attended]
    return {seat.user_id for seat in asked if seat.user_id} - table.stop_votes


def carried(table: Table) -> bool:
    return bool(table.stop_votes) and _can_pass(table) and not yet_to_agree(table)


def after_change(before: Table, table: Table, now: float) -> Table:
    """Drop a vote that can no longer pass, and note when one began or failed."""
    if table.stop_votes and not _can_pass(table):
        table = drop(table)
    if table.stop_votes and not before.stop_votes:
        return replace(table, stop_asked_at=now, stop_refused_at=None)
    if before.stop_votes and not table.stop_votes:
        return replace(table, stop_refused_at=now)
    if table.stop_refused_at and now - table.stop_refused_at > REFUSAL_SHOWN_SECONDS:
        return replace(table, stop_refused_at=None)
    return table


def _can_pass(table: Table) -> bool:
    return bool(table.present) and not _rated_player_has_left(table)


def _rated_player_has_left(table: Table) -> bool:
    """Whether a rated player has left. Stopping the match after that would erase their loss."""
    return table.counts and any(seat.rated and seat.attendance.gone for seat in table.seats)
