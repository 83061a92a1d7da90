"""What a table does next if nobody acts, and when."""

from dataclasses import replace
from enum import Enum, auto
from random import Random
from typing import NamedTuple

from bot.players.thinker import Thinker
from bot.tables import attendance, auto_play, endings, play, stop_votes
from bot.tables.table import Table

MENTION_SECONDS = 20
TOLD_LATE_SECONDS = MENTION_SECONDS + 5  # someone told later than this gets a whole new turn time
CATCH_SECONDS = 3  # that a person has to call, or to catch, before a computer acts
PAUSE_SECONDS = 24 * 3600
# Where the bot is not always able to mention people, it can for at least five minutes after a
# press. So a result is shown for no longer than this, and the next hand's first player is told.
BRIEF_RESULT_SECONDS = 4 * 60
COMPUTER_TURN_SECONDS = 3.6  # so that with the trips to Discord nobody waits over four
LEAST_SEARCH_SECONDS = 0.5


class Due(Enum):
    CLOSE = auto()
    STOP_WAITING = auto()  # for someone who could not be told of their turn
    DEAL = auto()
    CATCH = auto()
    COMPUTER_TURN = auto()
    AUTO_PLAY = auto()
    TIME_OUT = auto()
    PAUSE = auto()
    DROP_STOP_VOTE = auto()


class Alarm(NamedTuple):
    at: float
    due: Due


def alarm(table: Table, computer_pause: float) -> Alarm | None:
    """The next thing that is due. A table that is closed or has no channel has none."""
    if table.ending or table.channel_lost:
        return None
    if table.thread_locked:
        return Alarm(deadline(table), Due.CLOSE)
    coming = _alarm_for_play(table, computer_pause)
    vote_lapses_at = table.stop_asked_at + stop_votes.VOTE_SECONDS
    if table.stop_votes and vote_lapses_at <= coming.at:
        return Alarm(vote_lapses_at, Due.DROP_STOP_VOTE)
    return coming


async def when_due(table: Table, due: Due, now: float, thinker: Thinker, rng: Random) -> Table:
    """The table after its alarm has rung."""
    match due:
        case Due.CLOSE:
            return endings.abandon(table)
        case Due.STOP_WAITING:
            return endings.stop_waiting(table)
        case Due.DEAL:
            return play.deal_again(table, rng)
        case Due.CATCH:
            return play.computer_catch(table)
        case Due.COMPUTER_TURN:
            seconds = max(LEAST_SEARCH_SECONDS, table.turn_began + COMPUTER_TURN_SECONDS - now)
            return await play.computer_turn(table, thinker, rng, seconds)
        case Due.AUTO_PLAY:
            return play.auto_play_turn(table)
        case Due.TIME_OUT:
            return play.time_out(table, now)
        case Due.PAUSE:
            return replace(fresh_clock(table, now), paused_at=now)
        case Due.DROP_STOP_VOTE:
            return stop_votes.drop(table)


def deadline(table: Table) -> float:
    """When the wait for people ends: in the lobby, in a pause, between hands or on a turn."""
    terms, policy = table.terms, table.policy
    if table.thread_locked_at is not None:
        return table.thread_locked_at + PAUSE_SECONDS
    if not table.match:
        return table.moved_at + terms.lobby_seconds
    if table.paused_at is not None:
        if policy.pause_turns is None:
            return table.paused_at + PAUSE_SECONDS
        return table.paused_at + policy.pause_turns * terms.turn_seconds
    if table.match.hand.outcome:
        if waits_for_one_person(table):
            return table.moved_at + terms.turn_seconds
        if not policy.always_reachable:
            return table.moved_at + min(terms.result_seconds, BRIEF_RESULT_SECONDS)
        return table.moved_at + terms.result_seconds
    if table.turn_number == 1:
        return table.turn_began + terms.turn_seconds + policy.first_turn_grace
    return table.turn_began + terms.turn_seconds


def closes_if_left_alone(table: Table) -> float:
    """About when the table closes at the latest, if nobody presses and nobody can be mentioned."""
    if not table.match or table.paused or table.thread_locked:
        return deadline(table)
    if table.turn_untold or not _keeps_others_waiting(table):
        return deadline(table) + PAUSE_SECONDS
    # This wait runs out, and the table then waits in vain for the next person.
    return deadline(table) + table.terms.turn_seconds + PAUSE_SECONDS


def waits_for_one_person(table: Table) -> bool:
    """Whether the next hand waits for a press, because nobody else is waiting for it.

    If no press comes within a turn's time, the table pauses as it does on that person's turn.
    """
    return not (_keeps_others_waiting(table) or table.queue or table.policy.needs_result)


def fresh_clock(table: Table, now: float) -> Table:
    return replace(table, turn_began=now, moved_at=now)


def told(table: Table, turn_number: int, now: float) -> Table:
    """Record that the person on this turn knows of it, and give back time they could not use."""
    if table.turn_number != turn_number or not table.turn_untold:
        return table
    table = replace(table, told_turn=turn_number)
    waited = now - table.turn_began
    if waited > TOLD_LATE_SECONDS:
        return postponed(table, waited, now)
    return table


def with_thread_lock(table: Table, now: float, *, locked: bool) -> Table:
    """Hold the clock while the table's thread is locked, and then give a whole new turn time."""
    if table.thread_locked_at is None:
        return replace(table, thread_locked_at=now) if locked else table
    if locked:
        return table
    table = postponed(table, now - table.thread_locked_at, now)
    return replace(fresh_clock(table, now), thread_locked_at=None)


def postponed(table: Table, seconds: float, now: float) -> Table:
    """Move the table's clocks on as if that many seconds had not passed.

    Nothing moves beyond now, so no wait ever becomes longer than it was at its start.
    """

    def later(when: float) -> float:
        return min(when + seconds, now)

    table = replace(table, turn_began=later(table.turn_began), moved_at=later(table.moved_at))
    if table.terms_changed_at:
        table = replace(table, terms_changed_at=later(table.terms_changed_at))
    if table.stop_votes:
        table = replace(table, stop_asked_at=later(table.stop_asked_at))
    if table.paused_at is not None:
        table = replace(table, paused_at=later(table.paused_at))
    if table.thread_locked_at is not None:
        table = replace(table, thread_locked_at=later(table.thread_locked_at))
    return attendance.with_silences_moved(table, later)


def _alarm_for_play(table: Table, computer_pause: float) -> Alarm:
    if not table.match or table.paused:
        return Alarm(deadline(table), Due.CLOSE)
    if not table.on_turn:
        if waits_for_one_person(table):
            return Alarm(deadline(table), Due.PAUSE)
        return Alarm(deadline(table), Due.DEAL)
    if play.computer_catcher(table) is not None:
        return Alarm(table.moved_at + CATCH_SECONDS, Due.CATCH)
    if table.match.hand.exposed is not None:
        computer_pause = max(computer_pause, CATCH_SECONDS)
    if not table.on_turn.attended:
        return Alarm(table.turn_began + computer_pause, Due.COMPUTER_TURN)
    if auto_play.due_move(table):
        return Alarm(table.moved_at + computer_pause, Due.AUTO_PLAY)
    if not _keeps_others_waiting(table):
        return Alarm(deadline(table), Due.PAUSE)
    if table.turn_untold:
        # This is no pause, in which anyone could stop the match. Nobody misses a turn either.
        return Alarm(deadline(table) + PAUSE_SECONDS, Due.STOP_WAITING)
    return Alarm(deadline(table), Due.TIME_OUT)


def _keeps_others_waiting(table: Table) -> bool:
    """Whether anyone else waits for this turn. Even a leaver waits for a result that counts."""
    not_gone = [seat for seat in table.people if not seat.attendance.gone]
    return len(not_gone) > 1 or table.counts
