"""Who is placed where, and what a change to a table must write."""

from bot.engine.scoring import Sheet, places
from bot.store.records import MatchRecord, Placing
from bot.store.saved_tables import Change
from bot.tables.snapshot import dump_events, dump_table, dump_terms
from bot.tables.table import Table


def placings(table: Table, sheet: Sheet) -> tuple[Placing, ...]:
    """The absent share last place; if no person is there, they go by how long they stayed."""
    deserted = not table.present
    merits = [
        (0, seat.departure * deserted) if seat.absent else (1, *sheet.merit(number))
        for number, seat in enumerate(table.seats)
    ]
    results = []
    for number, (seat, place) in enumerate(zip(table.seats, places(merits), strict=True)):
        won = [hand.points for hand in sheet.hands if hand.winner == number]
        results.append(
            Placing(
                user_id=seat.user_id,
                name=seat.name,
                level=seat.level,
                place=place,
                points=sheet.points(number),
                hands_won=len(won),
                best_hand=max(won, default=0),
                absent=seat.absent,
            )
        )
    return tuple(results)


def to_write(before: Table, table: Table, now: float) -> Change:
    closes = bool(table.ending) and not before.ending
    move_number = events = ended = record = None
    if table.match and before.match and not before.match.hand.outcome:
        was, hand = before.match.hand, table.match.hand
        if happened := hand.log[len(was.log) :]:
            move_number, events = was.move_number, dump_events(happened)
        if hand.outcome:
            ended = table.match.hand_number, hand.outcome
    if closes and table.match and table.ending and table.ending.scored:
        seats = placings(table, table.match.sheet)
        record = MatchRecord(table.id, now, dump_terms(table.terms), seats)
    snapshot = dump_table(table)
    return Change(
        table.id, table.guild_id, now, snapshot, move_number, events, ended, closes, record
    )
