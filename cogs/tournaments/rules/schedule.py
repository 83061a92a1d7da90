"""Days and times as people type them, and the moments that they mean in a time zone."""

import re
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from babel.dates import get_day_names

from bot.languages import ENGLISH, _, current_language, speaking
from bot.tables.refusals import Refused
from cogs.tournaments.refusals import TournamentWhy

WEEK = timedelta(days=7)

# Such as 20:00, 20.30, 20h30, 20 Uhr, 8pm and 8:30 p.m.
_TIME = re.compile(
    r"(?P<hour>[0-9]{1,2})(?:[:.hu]?(?P<minute>[0-5][0-9]))?(?:(?P<half>[ap])\.?m\.?|h|u|uhr|uur)?"
)


@dataclass(frozen=True, slots=True)
class Schedule:
    """A start as the server's clocks show it. Adding a week to that survives a clock change."""

    local: datetime  # with no time zone
    zone: str
    weekly: bool = False
    empty_weeks: int = 0  # in a row, just before this one
    own_zone: bool = False  # it was given for this tournament alone, so the server's is ignored

    @property
    def starts_at(self) -> float:
        """The start as a timestamp.

        A time that the clocks skip is read by the old clock, so 02:30 becomes 03:30. Of a time
        that occurs twice, the first is taken.
        """
        return self.local.replace(tzinfo=ZoneInfo(self.zone), fold=0).timestamp()

    def next_week(self, now: float) -> "Schedule":
        """Return the first later week whose start is still to come."""
        following = replace(self, local=self.local + WEEK)
        while following.starts_at <= now:
            following = replace(following, local=following.local + WEEK)
        return following


@dataclass(frozen=True, slots=True)
class Day:
    """A day as someone named it: by its weekday, by how far off it is, or not at all."""

    weekday: int | None = None  # 0 is Monday
    days_ahead: int | None = None

    def dates(self, today: date) -> list[date]:
        """Return the dates that it may mean, the nearest first."""
        if self.days_ahead is not None:
            return [today + timedelta(days=self.days_ahead)]
        coming = [today + timedelta(days=days) for days in range(WEEK.days + 1)]
        if self.weekday is None:
            return coming
        return [each for each in coming if each.weekday() == self.weekday]


def local_time(moment: float, zone: str) -> datetime:
    """Return what the clocks of a time zone show at a moment."""
    return datetime.fromtimestamp(moment, ZoneInfo(zone)).replace(tzinfo=None)


def next_start(day: Day, clock: time, zone: str, now: float) -> Schedule:
    """Return the next time that it is this day and time, or refuse if that has passed."""
    for each in day.dates(local_time(now, zone).date()):
        schedule = Schedule(datetime.combine(each, clock), zone)
        if schedule.starts_at > now:
            return schedule
    raise Refused(TournamentWhy.TIME_HAS_PASSED)


def read_time(typed: str) -> time:
    """Read a time of day, or refuse. Without "am" or "pm" it is on the 24-hour clock."""
    found = _TIME.fullmatch("".join(typed.lower().split()))
    if not found:
        raise Refused(TournamentWhy.UNKNOWN_TIME)
    hour = int(found["hour"])
    if found["half"]:
        if not 1 <= hour <= 12:
            raise Refused(TournamentWhy.UNKNOWN_TIME)
        hour %= 12
        if found["half"] == "p":
            hour += 12
    if hour > 23:
        raise Refused(TournamentWhy.UNKNOWN_TIME)
    return time(hour, int(found["minute"] or 0))


def day_names() -> dict[str, Day]:
    """Return the days that can be named, by their names in the present language."""
    days = {_("Today"): Day(days_ahead=0), _("Tomorrow"): Day(days_ahead=1)}
    weekdays = get_day_names("wide", "stand-alone", current_language())
    for weekday in range(WEEK.days):
        days[weekdays[weekday].capitalize()] = Day(weekday=weekday)
    return days


def read_day(typed: str) -> Day:
    """Read a day's name or its beginning, in the present language or in English, or refuse."""
    beginning = typed.strip().casefold()
    for language in (current_language(), ENGLISH):
        with speaking(language):
            days = day_names()
        fitting = [day for name, day in days.items() if name.casefold().startswith(beginning)]
        if len(fitting) == 1:
            return fitting[0]
    raise Refused(TournamentWhy.UNKNOWN_DAY)
