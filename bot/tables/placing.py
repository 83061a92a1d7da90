"""Whether a closed table has a result, who is placed where, and what each place earns."""

from bot.engine.scoring import Sheet, places
from bot.store.records import Placing
from bot.tables.seats import Ending
from bot.tables.table import Table

_CLAIMED, _PRESENT, _AWAY, _GONE = 3, 2, 1, 0


def has_result(table: Table) -> bool:
    """Only a stop voids a match that counts. Any other needs a winner, or someone waiting on it."""
    if not table.match or table.ending in (None, Ending.STOPPED):
        return False
    return table.counts or table.refereed or table.ending is Ending.WON


def placings(table: Table, sheet: Sheet) -> tuple[Placing, ...]:
    order = places(_merit(table, sheet, number) for number in sheet.seats)
    last = max((p for p, seat in zip(order, table.seats, strict=True) if seat.rated), default=0)
    decided = bool(table.ending and table.ending.has_winner)
    results = []
    for number, (seat, place) in enumerate(zip(table.seats, order, strict=True)):
        scored = [hand.points for hand in sheet.hands if hand.winner == number]
        rated = table.counts and seat.rated
        absent = not sheet.finished if seat.level else seat.absent and number != table.claimed_by
        results.append(
            Placing(
                user_id=seat.user_id,
                name=seat.name,
                level=seat.level,
                place=place,
                points=sheet.points(number),
                hands_won=len(scored),
                best_hand=max(scored, default=0),
                absent=absent,
                rated=rated,
                won=rated and decided and place == 1 and not absent,
                may_gain=rated and place < last and not absent,
            )
        )
    return tuple(results)


def _merit(table: Table, sheet: Sheet, number: int) -> tuple[float, ...]:
    """Those present, then those away, each by score; then those who left, latest first."""
    seat = table.seats[number]
    if number == table.claimed_by:
        return (_CLAIMED,)
    if seat.gone or (table.refereed and not came(table, number)):
        return _GONE, seat.departure * seat.moved
    return _AWAY if seat.absent and not seat.excused else _PRESENT, *sheet.standing(number)


def came(table: Table, number: int) -> bool:
    """They made a move, or had missed none when the match ended."""
    seat = table.seats[number]
    return seat.moved or not seat.missed
