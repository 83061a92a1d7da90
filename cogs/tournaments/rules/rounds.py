"""How a tournament moves on by itself: its first round, its breaks and its end."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from random import Random

from bot.store.records import FIRST_RATING
from cogs.tournaments.rules.bracket import Bracket, Seating, before_first_round, with_next_round
from cogs.tournaments.rules.tournament import BREAK_SECONDS, FIELD, Finish, Reminder, Tournament


def start(tournament: Tournament, ratings: Mapping[int, int], rng: Random) -> Tournament:
    """Seed the entrants by rating, with equal ratings drawn by lot, and begin the first round."""
    tournament = replace(tournament, reminder=Reminder.NONE)
    field = len(tournament.entrants)
    if field not in FIELD:
        return replace(tournament, finish=Finish.TOO_FEW)
    drawn = rng.sample(tournament.entrants, field)
    seeded = sorted(drawn, key=lambda each: -ratings.get(each.user_id, FIRST_RATING))
    tournament = replace(tournament, entrants=tuple(seeded), field_at_start=field)
    bracket = before_first_round(field, tournament.table_size)
    return begin_round(tournament, bracket, tournament.system.seat(bracket), rng)


def begin_round(
    tournament: Tournament, bracket: Bracket, seating: Seating, rng: Random
) -> Tournament:
    """Begin the round that follows `bracket`, with this seating."""
    return replace(tournament, bracket=with_next_round(bracket, seating, _ids(rng)), due_at=None)


def settle(tournament: Tournament, now: float) -> Tournament:
    """Add what follows by itself from a change: the end, or a break before the next round."""
    bracket = tournament.bracket
    if tournament.finish or not bracket or not bracket.decided:
        return tournament
    if tournament.system.is_over(bracket):
        return replace(tournament, finish=Finish.PLAYED_OUT)
    return replace(tournament, due_at=tournament.due_at or now + BREAK_SECONDS)


def call_off(tournament: Tournament, finish: Finish = Finish.NO_THREADS) -> Tournament:
    """End a tournament that has nowhere to be played, along with any later weeks."""
    if not tournament.holds_channel:
        return tournament
    return replace(tournament, finish=tournament.finish or finish, next_week_at=None)


def new_id(rng: Random) -> int:
    """Make an id for a table or tournament that no interaction gave rise to."""
    return rng.getrandbits(62)


def _ids(rng: Random) -> Iterator[int]:
    while True:
        yield new_id(rng)
