"""How one match changes people's ratings and totals."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from openskill.models import PlackettLuce

from bot.store.records import Period, Placing, Totals

_MODEL = PlackettLuce()
_NEWCOMER = Totals(0, "")
_POINTS_PER_MU = 20

SeasonTotals = dict[tuple[str, int], Totals]  # by period and person, within one server's season


def count_match(totals: SeasonTotals, placings: Sequence[Placing], when: float) -> dict[int, int]:
    """Add a match to `totals`, and give each rated seat's change of rating."""
    before = {}
    for seat, placing in enumerate(placings):
        if placing.rated and placing.user_id is not None:
            newcomer = Totals(placing.user_id, placing.name)
            before[seat] = totals.get((Period.SEASON, placing.user_id), newcomer)
    changes = {}
    for seat, (mu, sigma) in _skills_after(before, placings).items():
        placing, old = placings[seat], before[seat]
        for period in Period:
            key = period.key(when), old.user_id
            totals[key] = _tally(totals.get(key, Totals(old.user_id, old.name)), placing)
        if not placing.may_gain:
            mu = min(mu, old.mu)
        # Showing mu alone, and not mu less its doubt, means that a loss never raises a rating.
        rating = _NEWCOMER.rating + round(_POINTS_PER_MU * (mu - _NEWCOMER.mu))
        new = replace(totals[Period.SEASON, old.user_id], mu=mu, sigma=sigma, rating=rating)
        if not placing.absent:
            new = replace(new, completed=new.completed + 1, completed_at=when)
        totals[Period.SEASON, old.user_id] = new
        changes[seat] = rating - old.rating
    return changes


def _skills_after(
    before: dict[int, Totals], placings: Sequence[Placing]
) -> dict[int, tuple[float, float]]:
    """Each rated seat's new mu and sigma.

    Someone in a tie gets the average of the places that the tie covers. The model has its own
    treatment of ties, but that can pay a shared second less than a fifth.
    """
    # Equals are ordered by skill, so that the seating makes no difference.
    order = sorted(before, key=lambda seat: (placings[seat].place, -before[seat].mu))
    rated_in_order: dict[tuple[int, ...], dict[int, tuple[float, float]]] = {}
    skills = {}
    for seat in order:
        others = [other for other in order if other != seat]
        outcomes = []
        for position, tied in enumerate(order):
            if placings[tied].place == placings[seat].place:
                finish = (*others[:position], seat, *others[position:])
                if finish not in rated_in_order:
                    rated_in_order[finish] = _rate(finish, before)
                outcomes.append(rated_in_order[finish][seat])
        skills[seat] = fmean(mu for mu, _ in outcomes), fmean(sigma for _, sigma in outcomes)
    return skills


def _rate(finish: Sequence[int], before: dict[int, Totals]) -> dict[int, tuple[float, float]]:
    """Each seat's mu and sigma after finishing in this order, with no ties."""
    teams = _MODEL.rate([[_MODEL.rating(before[seat].mu, before[seat].sigma)] for seat in finish])
    return {seat: (skill.mu, skill.sigma) for seat, (skill,) in zip(finish, teams, strict=True)}


def _tally(before: Totals, placing: Placing) -> Totals:
    """Add one result to a period's totals. What a stand-in scored for a quitter is left out."""
    totals = replace(before, matches=before.matches + 1, streak=0)
    if not placing.absent:
        totals = replace(
            totals,
            points=before.points + placing.points,
            hands_won=before.hands_won + placing.hands_won,
            best_hand=max(before.best_hand, placing.best_hand),
        )
    if not placing.won:
        return totals
    streak = before.streak + 1
    return replace(
        totals, wins=before.wins + 1, streak=streak, best_streak=max(before.best_streak, streak)
    )
