"""What a change to a table must write."""

from dataclasses import replace

from bot.store.records import MatchRecord
from bot.store.saved_tables import Change
from bot.tables.placing import has_result, placings
from bot.tables.snapshot import Played, dump_deal, dump_events, dump_played, dump_table, dump_terms
from bot.tables.table import Table


def to_write(before: Table | None, table: Table, now: float) -> Change:
    change = Change(table.id, table.guild_id, table.channel_id, now, dump_table(table))
    was, match = before and before.match, table.match
    if match and (not was or was.hand_number != match.hand_number):
        change = replace(change, deal=(match.hand_number, dump_deal(match.hand)))
    elif match and was and (happened := match.hand.log[len(was.hand.log) :]):
        change = replace(change, move_number=was.hand.move_number, events=dump_events(happened))
        if outcome := match.hand.outcome:
            played = dump_played(Played(match.hand, table.stood_in))
            change = replace(change, hand=(match.hand_number, outcome, played))
    if before and before.channel_id != table.channel_id:
        change = replace(change, relocates=True)
    if before and table.ending and not before.ending:
        change = replace(change, closes=True)
        if match and has_result(table):
            results, abandoned = placings(table, match.sheet), not table.ending.has_winner
            record = MatchRecord(table.id, now, dump_terms(table.terms), results, abandoned)
            change = replace(change, match=record)
    return change
