"""What a change to a table must write to the database."""

from dataclasses import replace

from bot.engine.match import Match
from bot.store.records import MatchRecord
from bot.store.saved_tables import DealtHand, FinishedHand, TableWrite
from bot.store.tags import tag_of
from bot.store.walk_outs import WalkOut
from bot.tables import attendance, endings
from bot.tables.snapshot import Played, dump_deal, dump_events, dump_played, dump_table, dump_terms
from bot.tables.table import Table


def first_write(table: Table, now: float) -> TableWrite:
    """The write for a new table, which may have been dealt already."""
    write = TableWrite(table.id, table.guild_id, table.channel_id, now, dump_table(table))
    if table.match:
        return _with_deal(write, table.match)
    return write


def next_write(before: Table, table: Table, now: float) -> TableWrite:
    """The write for the change from `before` to `table`."""
    write = TableWrite(table.id, table.guild_id, table.channel_id, now, dump_table(table))
    if table.match:
        if not before.match or before.match.hand_number != table.match.hand_number:
            write = _with_deal(write, table.match)
        else:
            write = _with_moves(write, before.match, table.match, table.stood_in)
    if before.channel_id != table.channel_id:
        write = replace(write, relocates=True)
    if before.seats is not table.seats or table.ending:
        write = replace(write, walk_outs=_new_walk_outs(before, table))
    if table.ending and not before.ending:
        write = replace(write, closes=True, match=_record_of(table, now))
    return write


def _with_deal(write: TableWrite, match: Match) -> TableWrite:
    return replace(write, dealt=DealtHand(match.hand_number, dump_deal(match.hand)))


def _with_moves(
    write: TableWrite, before: Match, match: Match, stood_in: tuple[int, ...]
) -> TableWrite:
    """Add what has happened in the hand to the move log, and the hand itself if it has ended."""
    hand = match.hand
    events = hand.log[len(before.hand.log) :]
    if not events:
        return write
    write = replace(write, move_number=before.hand.move_number, events=dump_events(events))
    if not hand.outcome:
        return write
    played = dump_played(Played(hand, stood_in))
    return replace(write, finished=FinishedHand(match.hand_number, hand.outcome, played))


def _new_walk_outs(before: Table, table: Table) -> tuple[WalkOut, ...]:
    walk_outs = []
    for number in attendance.walk_outs(table) - attendance.walk_outs(before):
        # The two ids differ for someone who walks out by asking to be forgotten.
        real_id, stored_id = before.seats[number].user_id, table.seats[number].user_id
        if real_id and stored_id:
            walk_outs.append(WalkOut(number, stored_id, tag_of(real_id, table.guild_id)))
    return tuple(walk_outs)


def _record_of(table: Table, now: float) -> MatchRecord | None:
    result = endings.result_of(table)
    if not result:
        return None
    abandoned = not result.ending.has_winner
    return MatchRecord(table.id, now, dump_terms(table.terms), result.placings, abandoned)
