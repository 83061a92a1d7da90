"""A start by the clock, and the moment that it means in a time zone."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

WEEK = timedelta(days=7)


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


def local_time(moment: float, zone: str) -> datetime:
    """Return what the clocks of a time zone show at a moment."""
    return datetime.fromtimestamp(moment, ZoneInfo(zone)).replace(tzinfo=None)
