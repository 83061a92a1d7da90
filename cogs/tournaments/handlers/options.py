"""The options of `/eights tournament`, and what they ask for."""

import datetime
from dataclasses import dataclass, replace

from bot.languages import language_for, speaking
from bot.routing.start_options import StartOptions
from bot.screens.names import visible
from bot.tables.refusals import Refused, Why
from bot.tables.terms import Terms
from cogs.tournaments.refusals import TournamentWhy
from cogs.tournaments.rules.schedule import (
    Day,
    Schedule,
    day_names,
    local_time,
    next_start,
    read_day,
    read_time,
)
from cogs.tournaments.rules.swiss import ROUNDS
from cogs.tournaments.rules.tournament import LONGEST_NAME, START_MINUTES, TABLE_SIZES, SystemName

DEFAULT_HANDS = 3
DEFAULT_TABLE_SIZE = 4
# Every sign-up has a deadline, so that one whose organiser has gone still starts or is cancelled.
DEFAULT_MINUTES = 60


@dataclass(frozen=True, slots=True)
class TournamentOptions:
    """What an organiser typed. An option that was left out is None."""

    table: StartOptions
    table_size: int
    minutes: int | None
    system_name: SystemName
    rounds: int | None
    name: str | None
    day: str | None
    time: str | None
    weekly: bool

    @property
    def needs_zone(self) -> bool:
        return self.weekly or self.time is not None

    def check(self) -> None:
        """Refuse whatever is wrong in any server and time zone."""
        if self.table_size not in TABLE_SIZES:
            raise Refused(TournamentWhy.TABLE_SIZE_OUT_OF_RANGE)
        if self.rounds is not None and self.system_name is not SystemName.SWISS:
            raise Refused(TournamentWhy.ROUNDS_NEED_SWISS)
        if self.rounds is not None and self.rounds not in ROUNDS:
            raise Refused(TournamentWhy.ROUNDS_OUT_OF_RANGE)
        if self.name is not None and not 0 < len(visible(self.name)) <= LONGEST_NAME:
            raise Refused(Why.NAME_NEEDED, most=LONGEST_NAME)
        if self.minutes is not None and self.minutes not in START_MINUTES:
            raise Refused(TournamentWhy.START_OUT_OF_RANGE)
        if self._day_and_time() and self.minutes is not None:
            raise Refused(TournamentWhy.TWO_STARTS)

    def terms(self, defaults: Terms) -> Terms:
        """Return the terms of its tables, or refuse if they do not suit every size of table."""
        terms = self.table.terms(defaults)
        if self.table.hands is None:
            # Rules that cannot be played to a number of hands keep their own length.
            terms = replace(terms, hands=DEFAULT_HANDS).with_rules(terms.rules, terms.title)
        largest = self.table_size
        if self.system_name is SystemName.SWISS:
            largest = max(largest, 3)  # a table of three is what saves someone a second bye
        terms.check(largest)
        return terms

    def start(self, zone: str | None, now: float) -> tuple[float, Schedule | None]:
        """Return when it starts, and its schedule if that depends on the time zone."""
        due_at = now + 60 * (self.minutes or DEFAULT_MINUTES)
        if not zone or not self.needs_zone:
            return due_at, None
        schedule = Schedule(local_time(due_at, zone), zone)
        if day_and_time := self._day_and_time():
            schedule = next_start(*day_and_time, zone, now)
            due_at = schedule.starts_at
        return due_at, replace(schedule, weekly=self.weekly)

    def _day_and_time(self) -> tuple[Day, datetime.time] | None:
        if self.time is None:
            if self.day is not None:
                raise Refused(TournamentWhy.DAY_NEEDS_TIME)
            return None
        if self.day is None:
            return Day(), read_time(self.time)
        return read_day(self.day), read_time(self.time)


def days_like(typed: str, locale: str) -> list[str]:
    """Return the suggestions for the `day` option."""
    with speaking(language_for(locale)):
        names = list(day_names())
    return [name for name in names if name.casefold().startswith(typed.casefold())] or names
