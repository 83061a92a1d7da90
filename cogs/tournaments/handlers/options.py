"""The options of `/eights tournament`, and what they ask for."""

from dataclasses import dataclass, replace

from bot.languages import listed
from bot.routing.start_options import StartOptions
from bot.screens.names import visible
from bot.tables.refusals import Refused, Why
from bot.tables.terms import Terms
from cogs.tournaments.refusals import TournamentWhy
from cogs.tournaments.rules import zones
from cogs.tournaments.rules.schedule import Schedule, local_time
from cogs.tournaments.rules.swiss import ROUNDS
from cogs.tournaments.rules.tournament import LONGEST_NAME, START_MINUTES, TABLE_SIZES, SystemName
from cogs.tournaments.rules.typed_start import TIMESTAMP, read_start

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
    time_zone: str | None
    locale: str  # Discord's, which says how the organiser writes dates and times

    @property
    def by_the_clock(self) -> bool:
        return self.day is not None or self.time is not None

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
        if self.by_the_clock and self.minutes is not None:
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

    def zone(self, now: float) -> str | None:
        """Return the time zone that was given, if one was, or refuse if it is not clear which."""
        if self.time_zone is None:
            return None
        if zone := zones.certain(self.time_zone, now):
            return zone
        if cities := [zones.city_of(zone) for zone in zones.search(self.time_zone, now)[:3]]:
            raise Refused(TournamentWhy.UNCERTAIN_ZONE, cities=listed(cities, "or"))
        raise Refused(TournamentWhy.UNKNOWN_ZONE)

    def start(
        self, given: str | None, server_zone: str | None, now: float
    ) -> tuple[float, Schedule | None]:
        """Return when it starts, and its schedule if that depends on a zone, such as `given`."""
        due_at, zone = now + 60 * (self.minutes or DEFAULT_MINUTES), given or server_zone
        if not self.by_the_clock and not self.weekly:
            return due_at, None
        is_a_moment = bool(TIMESTAMP.search(f"{self.day} {self.time}"))
        if not zone and (self.weekly or not is_a_moment):
            self._refuse_for_want_of_zone(now)
        zone = zone or "UTC"
        schedule = Schedule(local_time(due_at, zone), zone)
        if self.by_the_clock:
            schedule = read_start(self.day, self.time, zone, self.locale, now)
            due_at = schedule.starts_at
        own_zone = is_a_moment or bool(given and server_zone)
        return due_at, replace(schedule, weekly=self.weekly, own_zone=own_zone)

    def _refuse_for_want_of_zone(self, now: float) -> None:
        """Ask for a zone, unless the day or time would be wrong in any."""
        try:
            if self.by_the_clock:
                read_start(self.day, self.time, "UTC", self.locale, now)
        except Refused as refused:
            if refused.why is not TournamentWhy.TIME_HAS_PASSED:
                raise
        raise Refused(TournamentWhy.ZONE_NEEDED)
