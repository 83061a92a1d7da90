"""What people can do to a tournament: join it, leave it, remove someone and cancel it."""

from dataclasses import replace

from bot.store.records import FORGOTTEN_NAME
from bot.store.tags import tag_of
from bot.tables.refusals import Refused
from bot.tables.seats import Person
from cogs.tournaments.refusals import TournamentWhy
from cogs.tournaments.rules.bracket import with_latecomer, without
from cogs.tournaments.rules.tournament import FIELD, Entrant, Finish, Tournament

MOST_NIGHTS_MISSED = 2  # in a row, after which a regular is no longer entered


def join(tournament: Tournament, person: Person) -> Tournament:
    """Enter a person. In a Swiss that has started, they play from the next round."""
    if not tournament.takes_entrants:
        _require_sign_up(tournament)
    if tournament.is_in(person.id):
        raise Refused(TournamentWhy.ALREADY_ENTERED)
    tag = tag_of(person.id, tournament.id)
    if tag in tournament.removed:
        raise Refused(TournamentWhy.REMOVED_FROM_TOURNAMENT)
    seed, bracket = tournament.seed_of(person.id), tournament.bracket
    if tag in tournament.forgotten or (bracket and seed in bracket.withdrawn):
        raise Refused(TournamentWhy.LEFT_TOURNAMENT)
    if seed is None:
        seed = len(tournament.entrants)
        if seed == FIELD[-1]:
            raise Refused(TournamentWhy.FIELD_FULL, most=FIELD[-1])
        entrant = Entrant(person.id, person.name)
        tournament = replace(tournament, entrants=(*tournament.entrants, entrant))
    if bracket:
        return replace(tournament, bracket=with_latecomer(bracket, seed))
    return tournament


def join_every_week(tournament: Tournament, person: Person) -> Tournament:
    """Make a person a regular, and enter them this week too if they have not joined yet."""
    _require_sign_up(tournament)
    if not tournament.is_in(person.id):
        tournament = join(tournament, person)
    entrants = list(tournament.entrants)
    for seed, entrant in enumerate(entrants):
        if entrant.user_id == person.id:
            if entrant.regular:
                raise Refused(TournamentWhy.ALREADY_A_REGULAR)
            entrants[seed] = replace(entrant, regular=True)
    return replace(tournament, entrants=tuple(entrants))


def regulars_after(finished: Tournament) -> tuple[Entrant, ...]:
    """Return who is entered for next week: the regulars who neither left nor keep staying away."""
    regulars, bracket = [], finished.bracket
    for seed, entrant in enumerate(finished.entrants):
        if not entrant.regular or (bracket and seed in bracket.withdrawn):
            continue
        missed = _nights_missed(finished, seed)
        if missed < MOST_NIGHTS_MISSED:
            regulars.append(replace(entrant, nights_missed=missed))
    return tuple(regulars)


def leave(tournament: Tournament, user_id: int) -> Tournament:
    """Take a person off the sign-up sheet, or out of the bracket for good."""
    tournament.require_entered(user_id)
    return _without_entrant(tournament, user_id)


def require_control_of_sign_up(tournament: Tournament, person: Person) -> None:
    """Refuse unless the sign-up is open, and this is its organiser or a moderator."""
    _require_sign_up(tournament)
    if person.id != tournament.organiser_id and not person.moderator:
        raise Refused(TournamentWhy.ORGANISER_ONLY)


def remove(tournament: Tournament, person: Person, user_id: int) -> Tournament:
    """Take someone else off the sign-up sheet, and keep them from joining again."""
    require_control_of_sign_up(tournament, person)
    removed = tournament.removed | {tag_of(user_id, tournament.id)}
    return replace(_without_entrant(tournament, user_id), removed=removed)


def require_start(tournament: Tournament, person: Person) -> None:
    """Refuse unless this person may start the tournament now."""
    require_control_of_sign_up(tournament, person)
    if len(tournament.entrants) not in FIELD:
        raise Refused(TournamentWhy.FIELD_TOO_SMALL, least=FIELD[0])


def require_cancel(tournament: Tournament, person: Person) -> None:
    """Refuse unless this person may cancel.

    Once it has started, only a moderator who is not in it may, so nobody can cancel their own loss.
    """
    if tournament.finish or not tournament.bracket:
        require_control_of_sign_up(tournament, person)
    elif not person.moderator or _took_part(tournament, person.id):
        raise Refused(TournamentWhy.OUTSIDE_MODERATOR_ONLY)


def cancel(tournament: Tournament, person: Person, finish: Finish) -> Tournament:
    """End the tournament as cancelled, or as skipped for this week."""
    require_cancel(tournament, person)
    return replace(tournament, finish=finish)


def forget(tournament: Tournament, user_id: int, anonymous_id: int) -> Tournament:
    """Take a person out, and replace their id and name wherever they must stay."""
    if tournament.organiser_id == user_id:
        tournament = replace(tournament, organiser_id=anonymous_id, organiser_name=FORGOTTEN_NAME)
    seed = tournament.seed_of(user_id)
    if seed is None:
        return tournament
    if not tournament.bracket:
        return _without_entrant(tournament, user_id)
    if not tournament.finish:
        forgotten = tournament.forgotten | {tag_of(user_id, tournament.id)}
        tournament = replace(_without_entrant(tournament, user_id), forgotten=forgotten)
    entrants = list(tournament.entrants)
    entrants[seed] = Entrant(anonymous_id, FORGOTTEN_NAME)
    return replace(tournament, entrants=tuple(entrants))


def _require_sign_up(tournament: Tournament) -> None:
    if tournament.finish:
        raise Refused(TournamentWhy.TOURNAMENT_OVER)
    if tournament.bracket:
        raise Refused(TournamentWhy.SIGN_UP_CLOSED)


def _nights_missed(finished: Tournament, seed: int) -> int:
    """Count this night too. One on which they had no table to come to changes nothing."""
    before = finished.entrants[seed].nights_missed
    heats = finished.bracket.heats_of(seed).values() if finished.bracket else ()
    places = [heat.place_of(seed) for heat in heats if heat.decided and not heat.is_bye]
    if not places:
        return before
    if all(place is None for place in places):
        return before + 1
    return 0


def _took_part(tournament: Tournament, user_id: int) -> bool:
    was_forgotten = tag_of(user_id, tournament.id) in tournament.forgotten
    return was_forgotten or tournament.seed_of(user_id) is not None


def _without_entrant(tournament: Tournament, user_id: int) -> Tournament:
    """Take a person off the sheet. After the start they keep their seed, and are withdrawn."""
    seed = tournament.seed_of(user_id)
    if tournament.bracket and seed is not None:
        return replace(tournament, bracket=without(tournament.bracket, [seed]))
    entrants = tuple(each for each in tournament.entrants if each.user_id != user_id)
    return replace(tournament, entrants=entrants)
