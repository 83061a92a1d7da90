"""Days, numbered from 1 January 1970. Each turns at midnight UTC, wherever a player is."""

from datetime import UTC, date, datetime

DAY_SECONDS = 24 * 3600


def day_of(moment: float) -> int:
    return int(moment // DAY_SECONDS)


def start_of(day: int) -> int:
    """The Unix time at which a day begins."""
    return day * DAY_SECONDS


def date_of(day: int) -> date:
    return datetime.fromtimestamp(start_of(day), UTC).date()


def monday_of(day: int) -> int:
    """The first day of this day's week."""
    return day - date_of(day).weekday()
