"""One tournament, from its sign-up to its end. The modules beside this one change it."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from bot.tables.refusals import Refused
from bot.tables.terms import Terms
from cogs.tournaments.refusals import TournamentWhy
from cogs.tournaments.rules.bracket import Bracket
from cogs.tournaments.rules.knockout import Knockout
from cogs.tournaments.rules.schedule import Schedule
from cogs.tournaments.rules.swiss import Swiss, rounds_for
from cogs.tournaments.rules.system import System

FIELD = range(4, 65)
TABLE_SIZES = range(2, 7)
START_MINUTES = range(1, 7 * 24 * 60 + 1)
LONGEST_NAME = 40
BREAK_SECONDS = 60


class SystemName(StrEnum):
    KNOCKOUT = "Knockout"
    SWISS = "Swiss"


class Finish(StrEnum):
    PLAYED_OUT = "played out"
    TOO_FEW = "too few"
    CANCELLED = "cancelled"
    SKIPPED = "skipped"  # cancelled for this week only
    NO_THREADS = "no threads"


class Reminder(StrEnum):
    """Who is next to be reminded of the start: first the server's role, and then the entrants."""

    ROLE_WAITING = "role waiting"  # for its time
    ROLE_DUE = "role due"  # to be sent now
    WAITING = "waiting"
    DUE = "due"
    NONE = "none"  # all have been sent, or the sign-up is too short to need any


@dataclass(frozen=True, slots=True)
class Entrant:
    user_id: int
    name: str
    regular: bool = False  # they are entered every week
    nights_missed: int = 0  # by a regular, in a row, just before this one


@dataclass(frozen=True, slots=True)
class Usual:
    """What a weekly night would have been, had it not been edited for this week only."""

    name: str
    local: datetime


@dataclass(frozen=True, slots=True)
class Tournament:
    """The field names, here and in everything it holds, are a saved format."""

    id: int
    guild_id: int
    channel_id: int
    organiser_id: int
    terms: Terms
    table_size: int
    language: str
    due_at: float | None  # of the start, or of the next round
    entrants: tuple[Entrant, ...] = ()  # by seed, once it has started
    bracket: Bracket | None = None
    finish: Finish | None = None
    forgotten: frozenset[int] = frozenset()  # the tags of entrants who have been forgotten
    removed: frozenset[int] = frozenset()  # the tags of people who were taken off the sign-up
    name: str = ""
    organiser_name: str = ""  # 1.1.0 did not keep it
    system_name: SystemName = SystemName.KNOCKOUT
    rounds: int | None = None  # of a Swiss, if the organiser chose a number
    field_at_start: int = 0  # which decides that number otherwise, whoever joins later
    schedule: Schedule | None = None  # if its start was given by the clock, or repeats
    long_sign_up: bool = False
    reminder: Reminder = Reminder.NONE
    next_week_at: float | None = None  # when next week's starts, once this one has finished
    usual: Usual | None = None
    moved_at: float | None = None  # when its start was changed, until the entrants have been told

    @property
    def system(self) -> System:
        if self.system_name is SystemName.KNOCKOUT:
            return Knockout()
        return Swiss(self.rounds or rounds_for(self.field_at_start, self.table_size))

    @property
    def round(self) -> int:
        """The number of the latest round, which is 0 during the sign-up."""
        if not self.bracket:
            return 0
        return self.bracket.round

    @property
    def champion(self) -> Entrant | None:
        if self.finish is not Finish.PLAYED_OUT or not self.bracket:
            return None
        seed = self.system.champion(self.bracket)
        if seed is None:
            return None
        return self.entrants[seed]

    @property
    def weekly(self) -> bool:
        return self.schedule is not None and self.schedule.weekly

    @property
    def reminds_later(self) -> bool:
        """Whether the time to remind the entrants is still to come."""
        return self.reminder not in (Reminder.DUE, Reminder.NONE)

    @property
    def owes_next_week(self) -> bool:
        """Whether it has finished, and next week's sign-up is still to be opened."""
        return self.weekly and self.next_week_at is not None

    @property
    def holds_channel(self) -> bool:
        """Whether it keeps another tournament from being opened in its channel."""
        return not self.finish or self.owes_next_week

    @property
    def takes_entrants(self) -> bool:
        """Whether someone could join now, if there is room."""
        if self.finish:
            return False
        if not self.bracket:
            return True
        return not self.system.eliminates and not self.system.is_last_round(self.bracket)

    def seed_of(self, user_id: int) -> int | None:
        for seed, entrant in enumerate(self.entrants):
            if entrant.user_id == user_id:
                return seed
        return None

    def is_in(self, user_id: int) -> bool:
        """Whether someone has entered, and has not gone out or left since."""
        seed = self.seed_of(user_id)
        if seed is None or self.finish:
            return False
        return not self.bracket or seed in self.bracket.still_in

    def require_entered(self, user_id: int) -> None:
        if not self.is_in(user_id):
            raise Refused(TournamentWhy.NOT_ENTERED)
