"""What a table does next if nobody acts, and when.

Every open table has an alarm, and a sweep sets again any that is lost.
"""

from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from bot.tables.play import computer_catcher
from bot.tables.table import Table

MENTION_SECONDS = 20
CATCH_SECONDS = 3
STOP_VOTE_SECONDS = 120
PAUSE_SECONDS = 24 * 3600
REFEREED_PAUSE_TURNS = 2
REFEREED_GRACE_SECONDS = 120  # on the first turn, to find the table


class Due(Enum):
    CLOSE_LOBBY = auto()
    ABANDON = auto()
    DEAL = auto()
    CATCH = auto()
    COMPUTER_TURN = auto()
    TIME_OUT = auto()
    PAUSE = auto()
    DROP_STOP_VOTE = auto()


class Alarm(NamedTuple):
    at: float
    due: Due


def alarm(table: Table, computer_pause: float) -> Alarm | None:
    if table.ending or table.channel_lost:
        return None
    coming = _in_play(table, computer_pause)
    if table.stop_votes and (lapses := table.stop_asked_at + STOP_VOTE_SECONDS) <= coming.at:
        return Alarm(lapses, Due.DROP_STOP_VOTE)
    return coming


def deadline(table: Table) -> float:
    """Of whatever people are being waited for: the lobby, a pause, a result or a turn."""
    terms = table.terms
    if not table.match:
        return table.moved_at + terms.lobby_seconds
    if table.paused_at is not None:
        wait = REFEREED_PAUSE_TURNS * terms.turn_seconds if table.refereed else PAUSE_SECONDS
        return table.paused_at + wait
    if table.match.hand.outcome:
        return table.moved_at + terms.result_seconds
    first = table.refereed and table.turn_number == 1
    return table.turn_began + terms.turn_seconds + REFEREED_GRACE_SECONDS * first


def _in_play(table: Table, computer_pause: float) -> Alarm:
    if not table.match:
        return Alarm(deadline(table), Due.CLOSE_LOBBY)
    if not table.on_turn:
        return Alarm(deadline(table), Due.DEAL if table.paused_at is None else Due.ABANDON)
    if computer_catcher(table) is not None:
        return Alarm(table.moved_at + CATCH_SECONDS, Due.CATCH)
    if table.on_turn.attended:
        # A result that counts is awaited by those who have left too.
        awaited = table.counts or sum(not seat.gone for seat in table.people) > 1
        return Alarm(deadline(table), Due.TIME_OUT if awaited else Due.PAUSE)
    chance = 0 if table.match.hand.exposed is None else CATCH_SECONDS
    return Alarm(table.turn_began + max(computer_pause, chance), Due.COMPUTER_TURN)


def fresh_clock(table: Table, now: float) -> Table:
    return replace(table, turn_began=now, moved_at=now)


def postponed(table: Table, seconds: float, now: float) -> Table:
    """As if that long had not passed. Two outages can overlap, so nothing moves beyond now."""

    def later(when: float) -> float:
        return when and min(when + seconds, now)

    return replace(
        table,
        stop_asked_at=later(table.stop_asked_at),
        turn_began=later(table.turn_began),
        moved_at=later(table.moved_at),
        paused_at=table.paused_at and later(table.paused_at),
    )
