"""Days, which are dates numbered from 1 January 1970. A zone is an IANA name, or None for UTC."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

_FIRST_DATE = date(1970, 1, 1)
_LAST_ZONE_SECONDS = 12 * 3600  # how far the last place to end a date is behind UTC


class Today(NamedTuple):
    """The date in one server."""

    day: int
    zone: str | None
    now: float

    @property
    def ends_at(self) -> float:
        return start_of(self.day + 1, self.zone)


def day_of(moment: float, zone: str | None = None) -> int:
    return (datetime.fromtimestamp(moment, _clocks(zone)).date() - _FIRST_DATE).days


def start_of(day: int, zone: str | None = None, at: time = time.min) -> float:
    """The Unix time at which a day begins, or at which the clocks say `at` on that day."""
    return datetime.combine(date_of(day), at, _clocks(zone)).timestamp()


def first_open_day(moment: float) -> int:
    """The earliest day that has not yet ended everywhere. No try at an earlier one may begin."""
    return day_of(moment - _LAST_ZONE_SECONDS)


def date_of(day: int) -> date:
    return _FIRST_DATE + timedelta(days=day)


def monday_of(day: int) -> int:
    """The first day of this day's week."""
    return day - date_of(day).weekday()


def _clocks(zone: str | None) -> tzinfo:
    return ZoneInfo(zone) if zone else UTC
