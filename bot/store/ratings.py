"""How one match moves the standings."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from openskill.models import PlackettLuce, PlackettLuceRating

from bot.store.records import Period, Placing, Standing, is_void

_MODEL = PlackettLuce()
_NEWCOMER = Standing(0, "")
_POINTS_PER_MU = 20

Standings = dict[tuple[str, int], Standing]  # by period and person, within one server's season


def count_match(standings: Standings, placings: Sequence[Placing], when: float) -> dict[int, int]:
    """Add a match to `standings`, and give each rated seat's change of rating."""
    people = {n: p.user_id for n, p in enumerate(placings) if p.rated and p.user_id is not None}
    before = {n: standings.get((Period.SEASON, id_), _NEWCOMER) for n, id_ in people.items()}
    changes = {}
    for seat, user_id in people.items():
        placing = placings[seat]
        if is_void(placings, seat):
            continue
        for period in (period.key(when) for period in Period):
            standing = standings.get((period, user_id), Standing(user_id, placing.name))
            standings[period, user_id] = _tally(standing, placing)
        mu, sigma = _skill_after(seat, before, placings)
        # Showing mu alone, not mu less its doubt, means that a loss never raises a rating.
        rating = _NEWCOMER.rating + round(_POINTS_PER_MU * (mu - _NEWCOMER.mu))
        season = standings[Period.SEASON, user_id]
        standings[Period.SEASON, user_id] = replace(season, mu=mu, sigma=sigma, rating=rating)
        changes[seat] = rating - before[seat].rating
    return changes


def _skill_after(
    seat: int, before: dict[int, Standing], placings: Sequence[Placing]
) -> tuple[float, float]:
    def among(seats: list[int]) -> PlackettLuceRating:
        teams = [[_MODEL.rating(before[n].mu, before[n].sigma)] for n in seats]
        return _MODEL.rate(teams, ranks=[placings[n].place for n in seats])[seats.index(seat)][0]

    skill, placing, most = among(list(before)), placings[seat], before[seat].mu
    if placing.may_gain:
        # Forfeits that have already paid add nothing to a gain.
        fresh = [n for n in before if not placing.repeats >> n & 1]
        most = max(most, among(fresh).mu) if placing.repeats else inf
    return min(skill.mu, most), skill.sigma


def _tally(before: Standing, placing: Placing) -> Standing:
    streak = before.streak + 1 if placing.won else 0
    if placing.absent:  # or a quitter would climb the points board on a stand-in's play
        placing = replace(placing, points=0, hands_won=0, best_hand=0)
    return replace(
        before,
        name=placing.name,
        matches=before.matches + 1,
        wins=before.wins + placing.won,
        points=before.points + placing.points,
        hands_won=before.hands_won + placing.hands_won,
        best_hand=max(before.best_hand, placing.best_hand),
        streak=streak,
        best_streak=max(before.best_streak, streak),
    )
