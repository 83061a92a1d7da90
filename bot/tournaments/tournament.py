"""One tournament, from sign-up to its end, and every change that can be made to it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.store.records import FIRST_RATING, FORGOTTEN_NAME
from bot.tables.placing import came, placings
from bot.tables.refusals import Refused, Why
from bot.tables.seating import depart
from bot.tables.seats import Ending, Person, Presence, mark
from bot.tables.table import Table
from bot.tables.terms import Terms
from bot.tables.views import Verdict
from bot.tournaments.bracket import Bracket, first_round, next_round, with_result, without

FIELD = range(4, 65)
TABLE_SIZES = range(2, 7)
START_MINUTES = range(1, 24 * 60 + 1)
BREAK_SECONDS = 60


class Finish(StrEnum):
    PLAYED_OUT = "played out"
    TOO_FEW = "too few"
    CANCELLED = "cancelled"
    NO_THREADS = "no threads"


@dataclass(frozen=True, slots=True)
class Entrant:
    user_id: int
    name: str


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
    marks: frozenset[int] = frozenset()  # of entrants who have been forgotten

    @property
    def round(self) -> int:
        return self.bracket.round if self.bracket else 0

    @property
    def champion(self) -> Entrant | None:
        seed = self.bracket.champion if self.bracket and self.finish is Finish.PLAYED_OUT else None
        return None if seed is None else self.entrants[seed]

    def seed_of(self, user_id: int) -> int | None:
        return next((n for n, each in enumerate(self.entrants) if each.user_id == user_id), None)


def join(tournament: Tournament, person: Person) -> Tournament:
    _require_sign_up(tournament)
    if tournament.seed_of(person.id) is not None:
        raise Refused(Why.ALREADY_ENTERED)
    if len(tournament.entrants) == FIELD[-1]:
        raise Refused(Why.FIELD_FULL, most=FIELD[-1])
    return replace(tournament, entrants=(*tournament.entrants, Entrant(person.id, person.name)))


def leave(tournament: Tournament, user_id: int) -> Tournament:
    seed, bracket = tournament.seed_of(user_id), tournament.bracket
    if seed is None or tournament.finish or (bracket and seed not in bracket.standing):
        raise Refused(Why.NOT_ENTERED)
    if bracket:
        return replace(tournament, bracket=without(bracket, [seed]))
    return replace(
        tournament, entrants=tuple(e for e in tournament.entrants if e.user_id != user_id)
    )


def require_start(tournament: Tournament, person: Person) -> None:
    _require_sign_up(tournament)
    _require_organiser(tournament, person)
    if len(tournament.entrants) not in FIELD:
        raise Refused(Why.FIELD_TOO_SMALL, least=FIELD[0])


def advance(tournament: Tournament, ratings: Mapping[int, int], ids: Iterator[int]) -> Tournament:
    """Begin the round that is due. Equal ratings are seeded in the order of signing up."""
    if tournament.bracket:
        return replace(tournament, bracket=next_round(tournament.bracket, ids), due_at=None)
    if len(tournament.entrants) not in FIELD:
        return replace(tournament, finish=Finish.TOO_FEW)
    seeded = sorted(tournament.entrants, key=lambda each: -ratings.get(each.user_id, FIRST_RATING))
    bracket = first_round(len(seeded), tournament.table_size, ids)
    return replace(tournament, entrants=tuple(seeded), bracket=bracket, due_at=None)


def record(tournament: Tournament, table: Table) -> Tournament:
    """Take the result of one of its tables."""
    if not tournament.bracket or not table.match or tournament.finish:
        return tournament
    places = {
        seed: placing.place
        for number, placing in enumerate(placings(table, table.match.sheet))
        if not placing.absent and came(table, number)
        if (seed := tournament.seed_of(placing.user_id or 0)) is not None
    }
    bracket = with_result(tournament.bracket, table.id, places, table.channel_id)
    return replace(tournament, bracket=bracket)


def verdict(tournament: Tournament, table_id: int) -> Verdict | None:
    """Who went through from a table of the latest round, once that is decided."""
    if not (bracket := tournament.bracket):
        return None
    for heat in bracket.heats:
        if heat.table_id == table_id and heat.through is not None:
            seeds = (seed for seed in heat.through if seed not in bracket.withdrawn)
            return Verdict(tuple(tournament.entrants[n].user_id for n in seeds), bracket.over)
    return None


def cancel(tournament: Tournament, person: Person) -> Tournament:
    if tournament.finish:
        raise Refused(Why.TOURNAMENT_OVER)
    forgotten = mark(tournament.id, person.id) in tournament.marks
    if not tournament.bracket:
        _require_organiser(tournament, person)
    elif not person.moderator or forgotten or tournament.seed_of(person.id) is not None:
        raise Refused(Why.OUTSIDE_MODERATOR_ONLY)
    return replace(tournament, finish=Finish.CANCELLED)


def call_off(tournament: Tournament) -> Tournament:
    return replace(tournament, finish=tournament.finish or Finish.NO_THREADS)


def told(tournament: Tournament, table: Table) -> Table:
    """One of its tables, closed if it has finished, and without whoever has withdrawn."""
    if table.ending or not tournament.bracket:
        return table
    if tournament.finish:
        cancelled = tournament.finish is Finish.CANCELLED
        return replace(table, ending=Ending.STOPPED if cancelled else Ending.ABANDONED)
    for user_id in (tournament.entrants[seed].user_id for seed in tournament.bracket.withdrawn):
        if (seat := table.find(user_id)) and seat.presence is not Presence.KICKED:
            table = depart(table, user_id, Presence.KICKED)
    return table


def forget(tournament: Tournament, user_id: int, placeholder: int) -> Tournament:
    if tournament.organiser_id == user_id:
        tournament = replace(tournament, organiser_id=placeholder)
    if (seed := tournament.seed_of(user_id)) is None:
        return tournament
    entrants, bracket = list(tournament.entrants), tournament.bracket
    entrants[seed : seed + 1] = [Entrant(placeholder, FORGOTTEN_NAME)] if bracket else []
    if bracket and not tournament.finish:
        bracket = without(bracket, [seed])
        tournament = replace(tournament, marks=tournament.marks | {mark(tournament.id, user_id)})
    return replace(tournament, entrants=tuple(entrants), bracket=bracket)


def settle(tournament: Tournament, now: float) -> Tournament:
    """What follows from any change: the end, or a break before the next round."""
    bracket = tournament.bracket
    if tournament.finish or not bracket or not bracket.decided:
        return tournament
    if bracket.over:
        return replace(tournament, finish=Finish.PLAYED_OUT)
    return replace(tournament, due_at=tournament.due_at or now + BREAK_SECONDS)


def _require_sign_up(tournament: Tournament) -> None:
    if tournament.finish or tournament.bracket:
        raise Refused(Why.TOURNAMENT_OVER if tournament.finish else Why.SIGN_UP_CLOSED)


def _require_organiser(tournament: Tournament, person: Person) -> None:
    if person.id != tournament.organiser_id and not person.moderator:
        raise Refused(Why.ORGANISER_ONLY)
