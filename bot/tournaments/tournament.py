"""One tournament, from sign-up to its end, and every change that can be made to it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.store.records import FIRST_RATING, FORGOTTEN_NAME
from bot.store.tags import tag_of
from bot.tables.refusals import Refused, Why
from bot.tables.seats import Person
from bot.tables.terms import Terms
from bot.tournaments.bracket import Bracket, first_round, next_round, without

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
    forgotten: frozenset[int] = frozenset()  # the tags of entrants who have been forgotten

    @property
    def round(self) -> int:
        return self.bracket.round if self.bracket else 0

    @property
    def champion(self) -> Entrant | None:
        if self.finish is Finish.PLAYED_OUT and self.bracket and self.bracket.champion is not None:
            return self.entrants[self.bracket.champion]
        return None

    def seed_of(self, user_id: int) -> int | None:
        return next((n for n, each in enumerate(self.entrants) if each.user_id == user_id), None)

    def require_entered(self, user_id: int) -> int:
        """Give the seed of someone who is still in, or refuse."""
        seed = self.seed_of(user_id)
        if seed is None or self.finish or (self.bracket and seed not in self.bracket.still_in):
            raise Refused(Why.NOT_ENTERED)
        return seed


def join(tournament: Tournament, person: Person) -> Tournament:
    _require_sign_up(tournament)
    if tournament.seed_of(person.id) is not None:
        raise Refused(Why.ALREADY_ENTERED)
    if len(tournament.entrants) == FIELD[-1]:
        raise Refused(Why.FIELD_FULL, most=FIELD[-1])
    return replace(tournament, entrants=(*tournament.entrants, Entrant(person.id, person.name)))


def leave(tournament: Tournament, user_id: int) -> Tournament:
    """Take a person off the sign-up sheet, or out of the bracket for good."""
    seed = tournament.require_entered(user_id)
    if tournament.bracket:
        return replace(tournament, bracket=without(tournament.bracket, [seed]))
    return _without_entrant(tournament, user_id)


def require_start(tournament: Tournament, person: Person) -> None:
    """Refuse unless this person may start the tournament now."""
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


def cancel(tournament: Tournament, person: Person) -> Tournament:
    """Call the tournament off. Once it has started, only a moderator who is not in it may."""
    if tournament.finish:
        raise Refused(Why.TOURNAMENT_OVER)
    if not tournament.bracket:
        _require_organiser(tournament, person)
    elif not person.moderator or _took_part(tournament, person.id):
        raise Refused(Why.OUTSIDE_MODERATOR_ONLY)
    return replace(tournament, finish=Finish.CANCELLED)


def call_off(tournament: Tournament) -> Tournament:
    """End a tournament whose threads cannot be made."""
    return replace(tournament, finish=tournament.finish or Finish.NO_THREADS)


def forget(tournament: Tournament, user_id: int, anonymous_id: int) -> Tournament:
    """Take a person out, and replace their id and name wherever they must stay."""
    if tournament.organiser_id == user_id:
        tournament = replace(tournament, organiser_id=anonymous_id)
    seed = tournament.seed_of(user_id)
    if seed is None:
        return tournament
    if not tournament.bracket:
        return _without_entrant(tournament, user_id)
    entrants = list(tournament.entrants)
    entrants[seed] = Entrant(anonymous_id, FORGOTTEN_NAME)
    if tournament.finish:
        return replace(tournament, entrants=tuple(entrants))
    return replace(
        tournament,
        entrants=tuple(entrants),
        bracket=without(tournament.bracket, [seed]),
        forgotten=tournament.forgotten | {tag_of(user_id, tournament.id)},
    )


def postponed(tournament: Tournament, seconds: float) -> Tournament:
    """Move the start, or the next round, later by that many seconds."""
    if tournament.due_at is None:
        return tournament
    return replace(tournament, due_at=tournament.due_at + seconds)


def settle(tournament: Tournament, now: float) -> Tournament:
    """Add what follows by itself from a change: the end, or a break before the next round."""
    bracket = tournament.bracket
    if tournament.finish or not bracket or not bracket.decided:
        return tournament
    if bracket.over:
        return replace(tournament, finish=Finish.PLAYED_OUT)
    return replace(tournament, due_at=tournament.due_at or now + BREAK_SECONDS)


def _require_sign_up(tournament: Tournament) -> None:
    if tournament.finish:
        raise Refused(Why.TOURNAMENT_OVER)
    if tournament.bracket:
        raise Refused(Why.SIGN_UP_CLOSED)


def _require_organiser(tournament: Tournament, person: Person) -> None:
    if person.id != tournament.organiser_id and not person.moderator:
        raise Refused(Why.ORGANISER_ONLY)


def _took_part(tournament: Tournament, user_id: int) -> bool:
    was_forgotten = tag_of(user_id, tournament.id) in tournament.forgotten
    return was_forgotten or tournament.seed_of(user_id) is not None


def _without_entrant(tournament: Tournament, user_id: int) -> Tournament:
    entrants = tuple(each for each in tournament.entrants if each.user_id != user_id)
    return replace(tournament, entrants=entrants)
