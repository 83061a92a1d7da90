"""When a tournament starts: its reminders, an edit, time lost to an outage, and the week after."""

from dataclasses import replace
from datetime import timedelta

from cogs.tournaments.rules.entries import regulars_after
from cogs.tournaments.rules.schedule import Schedule, local_time
from cogs.tournaments.rules.tournament import Finish, Reminder, Tournament, Usual

LONG_SIGN_UP_SECONDS = 3600  # a sign-up is long if it lasts longer than this
ROLE_REMINDER_SECONDS = 3 * 3600
REMINDER_SECONDS = 600
MOST_EMPTY_WEEKS = 2

_JUST_TOLD_SECONDS = 1800  # a role that heard of the sign-up so lately needs no reminder
_ON_TIME_SECONDS = 60  # a start that is no later than this just goes ahead
_SAME_EVENING_SECONDS = 3 * 3600  # after this, the entrants cannot be expected to be around


def starting_at(tournament: Tournament, due_at: float, now: float) -> Tournament:
    """Set the start of a sign-up. A long one gets reminders, and stays long if it is moved."""
    if due_at - now <= LONG_SIGN_UP_SECONDS and not tournament.long_sign_up:
        return replace(tournament, due_at=due_at)
    reminder = Reminder.WAITING
    role_untold = tournament.reminder in (Reminder.ROLE_WAITING, Reminder.ROLE_DUE)
    if role_untold or due_at - now > ROLE_REMINDER_SECONDS + _JUST_TOLD_SECONDS:
        reminder = Reminder.ROLE_WAITING
    return replace(tournament, due_at=due_at, long_sign_up=True, reminder=reminder)


def alarm_at(tournament: Tournament) -> float | None:
    """Return when a reminder, the start or the next round is due, whichever comes next."""
    if tournament.finish or tournament.due_at is None:
        return None
    if tournament.reminder is Reminder.ROLE_WAITING:
        return tournament.due_at - ROLE_REMINDER_SECONDS
    if tournament.reminds_later:
        return tournament.due_at - REMINDER_SECONDS
    return tournament.due_at


def reminder_due(tournament: Tournament) -> Tournament:
    if tournament.reminder is Reminder.ROLE_WAITING:
        return replace(tournament, reminder=Reminder.ROLE_DUE)
    return replace(tournament, reminder=Reminder.DUE)


def role_told(tournament: Tournament) -> Tournament:
    if tournament.reminder is not Reminder.ROLE_DUE or tournament.finish:
        return tournament
    return replace(tournament, reminder=Reminder.WAITING)


def reminder_sent(tournament: Tournament) -> Tournament:
    if tournament.reminder is not Reminder.DUE or tournament.finish:
        return tournament
    return replace(tournament, reminder=Reminder.NONE)


def postponed(tournament: Tournament, seconds: float, now: float) -> Tournament:
    """Allow for `seconds` in which nobody could act, and which ended just now.

    A break or a short sign-up gets all of them back. People have planned their evening around the
    start of a long sign-up, so that moves only if it was missed.
    """
    due_at = tournament.due_at
    if due_at is None or tournament.finish:
        return tournament
    if tournament.bracket or not tournament.long_sign_up:
        return replace(tournament, due_at=due_at + seconds)
    late = now - due_at
    if late > _SAME_EVENING_SECONDS:
        zone = tournament.schedule.zone if tournament.schedule else "UTC"
        due_at = _same_time_on_a_later_day(due_at, zone, now + REMINDER_SECONDS)
        return replace(tournament, due_at=due_at, reminder=Reminder.ROLE_WAITING)
    if late > _ON_TIME_SECONDS:
        return replace(tournament, due_at=now + REMINDER_SECONDS)
    # A copy makes `Live` set its alarm again, which matters if the system clock was changed.
    return replace(tournament)


def in_zone(tournament: Tournament, zone: str, now: float) -> Tournament:
    """Keep a tournament's time of day, but in another time zone.

    A start that would then be in the past stays where it is, and only later weeks move.
    """
    if not tournament.schedule or tournament.schedule.own_zone or tournament.schedule.zone == zone:
        return tournament
    schedule = replace(tournament.schedule, zone=zone)
    tournament = replace(tournament, schedule=schedule)
    if tournament.bracket or tournament.finish or schedule.starts_at <= now:
        return tournament
    return _moved(tournament, schedule.starts_at, now)


def edited(
    tournament: Tournament, name: str, start: Schedule | None, now: float, *, every_week: bool
) -> Tournament:
    """Rename a sign-up, and move it if `start` is given. Later weeks follow with `every_week`."""
    schedule, usual = tournament.schedule, None
    if schedule:
        if schedule.weekly and not every_week:
            usual = tournament.usual or Usual(tournament.name, schedule.local)
        if start:
            schedule = replace(schedule, local=start.local)
        if usual == Usual(name, schedule.local):
            usual = None
    tournament = replace(tournament, name=name, schedule=schedule, usual=usual)
    return _moved(tournament, start.starts_at, now) if start else tournament


def move_told(tournament: Tournament, moved_at: float) -> Tournament:
    """Record that the entrants know of a move, unless there has been another since."""
    if tournament.moved_at != moved_at or tournament.finish:
        return tournament
    return replace(tournament, moved_at=None)


def with_next_week_planned(tournament: Tournament, now: float) -> Tournament:
    """Note next week's start, if a weekly tournament has ended and will be held again."""
    if not tournament.schedule or not tournament.weekly:
        return tournament
    if tournament.finish not in (Finish.PLAYED_OUT, Finish.TOO_FEW, Finish.SKIPPED):
        return tournament
    if _empty_weeks(tournament) >= MOST_EMPTY_WEEKS:
        return tournament
    return replace(tournament, next_week_at=_next_schedule(tournament, now).starts_at)


def next_week(finished: Tournament, new_id: int, now: float) -> Tournament:
    """Return next week's sign-up: the same tournament, with only its regulars in it."""
    schedule = _next_schedule(finished, now)
    following = replace(
        finished,
        id=new_id,
        name=finished.usual.name if finished.usual else finished.name,
        usual=None,
        moved_at=None,
        schedule=schedule,
        entrants=regulars_after(finished),
        field_at_start=0,
        bracket=None,
        finish=None,
        forgotten=frozenset(),
        removed=frozenset(),
        next_week_at=None,
        reminder=Reminder.ROLE_WAITING,
    )
    return starting_at(following, schedule.starts_at, now)


def handed_over(finished: Tournament) -> Tournament:
    """Record that next week's sign-up is open, so that it is never opened twice."""
    return replace(finished, schedule=None)


def _moved(tournament: Tournament, due_at: float, now: float) -> Tournament:
    if due_at == tournament.due_at:
        return tournament
    return replace(starting_at(tournament, due_at, now), moved_at=now)


def _next_schedule(finished: Tournament, now: float) -> Schedule:
    assert finished.schedule
    schedule = replace(finished.schedule, empty_weeks=_empty_weeks(finished))
    if finished.usual:
        schedule = replace(schedule, local=finished.usual.local)
    return schedule.next_week(now)


def _same_time_on_a_later_day(moment: float, zone: str, earliest: float) -> float:
    """Add days to what the clocks show, since a day on which they change is not 24 hours long."""
    later = Schedule(local_time(moment, zone), zone)
    while later.starts_at < earliest:
        later = replace(later, local=later.local + timedelta(days=1))
    return later.starts_at


def _empty_weeks(finished: Tournament) -> int:
    """Return for how many weeks in a row too few have joined, counting this one."""
    if finished.schedule and finished.finish is Finish.TOO_FEW:
        return finished.schedule.empty_weeks + 1
    return 0
