"""What follows from any change, and what a table does next if nobody acts.

Every open table has an alarm, and a sweep sets again any that is lost.
"""

from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from bot.tables.play import computer_catcher
from bot.tables.seats import Ending, Presence
from bot.tables.table import Table

LOBBY_SECONDS = 15 * 60
RESULT_SECONDS = 20
MENTION_SECONDS = 20
CATCH_SECONDS = 3
PAUSE_SECONDS = 24 * 3600


class Due(Enum):
    CLOSE_LOBBY = auto()
    ABANDON = auto()
    DEAL = auto()
    CATCH = auto()
    COMPUTER_MOVE = auto()
    TIME_OUT = auto()


class Alarm(NamedTuple):
    at: float
    due: Due


def alarm(table: Table, computer_pause: float) -> Alarm | None:
    if table.ending:
        return None
    if not table.match:
        return Alarm(table.moved_at + LOBBY_SECONDS, Due.CLOSE_LOBBY)
    if table.paused_at is not None:
        return Alarm(table.paused_at + PAUSE_SECONDS, Due.ABANDON)
    if not table.on_turn:
        return Alarm(table.moved_at + RESULT_SECONDS, Due.DEAL)
    if computer_catcher(table) is not None:
        return Alarm(table.moved_at + CATCH_SECONDS, Due.CATCH)
    if table.on_turn.attended:
        return Alarm(table.turn_began + table.terms.turn_seconds, Due.TIME_OUT)
    chance = 0 if table.match.hand.exposed is None else CATCH_SECONDS
    return Alarm(table.moved_at + max(computer_pause, chance), Due.COMPUTER_MOVE)


def fresh_clock(table: Table, now: float) -> Table:
    return replace(table, turn_began=now, moved_at=now)


def postponed(table: Table, seconds: float, now: float) -> Table:
    """As if that long had not passed. Two outages can overlap, so nothing moves beyond now."""

    def later(when: float) -> float:
        return min(when + seconds, now)

    return replace(
        table,
        turn_began=later(table.turn_began),
        moved_at=later(table.moved_at),
        paused_at=table.paused_at and later(table.paused_at),
    )


def settle(before: Table, table: Table, now: float) -> Table:
    """Close, pass the host role on, pause, and wind the clock, as the change requires."""
    if ending := table.ending or _ending(table):
        return replace(table, ending=ending)
    present = table.present
    if present and table.host_id not in present:
        table = replace(table, host_id=present[0], stop_votes=frozenset())
    if not table.match:
        return replace(table, moved_at=now)
    if not present:
        paused_at = now if table.paused_at is None else table.paused_at
        return replace(table, paused_at=paused_at, stop_votes=frozenset())
    if table.stop_votes.issuperset(present):
        return replace(table, ending=Ending.STOPPED)
    if table.paused_at is not None or not before.match:
        return fresh_clock(replace(table, paused_at=None), now)
    was, hand = before.match.hand, table.match.hand
    # Only a new turn winds the clock: not drawing, and not leaving and coming back.
    if hand.turn_number != was.turn_number:
        return fresh_clock(table, now)
    if hand.move_number != was.move_number or hand.exposed != was.exposed:
        return replace(table, moved_at=now)
    return table


def _ending(table: Table) -> Ending | None:
    if table.match and table.match.sheet.finished:
        return Ending.WON
    staying = (Presence.HERE, Presence.AWAY)
    if not any(seat.user_id and seat.presence in staying for seat in table.seats):
        return Ending.ALL_LEFT if table.match else Ending.EMPTY
    return None
