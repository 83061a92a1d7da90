"""How one match moves the standings."""

from collections.abc import Sequence
from dataclasses import replace

from openskill.models import PlackettLuce

from bot.store.records import Period, Placing, Standing, record_winners

_MODEL = PlackettLuce()
_NEWCOMER = Standing(0, "")
_POINTS_PER_MU = 20

Standings = dict[tuple[str, int], Standing]  # by period and person, within one server's season


def count_match(standings: Standings, placings: Sequence[Placing], when: float) -> dict[int, int]:
    """Add a match to `standings`, and give each person's change of rating."""
    winners = record_winners(placings)
    if not winners:
        return {}
    people = {placing.user_id: placing for placing in placings if placing.user_id is not None}
    for period in (period.key(when) for period in Period):
        for user_id, placing in people.items():
            before = standings.get((period, user_id), Standing(user_id, placing.name))
            standings[period, user_id] = _tally(before, placing, won=placing in winners)

    season = [standings[Period.SEASON, user_id] for user_id in people]
    rated = _MODEL.rate(
        [[_MODEL.rating(standing.mu, standing.sigma)] for standing in season],
        ranks=[placing.place for placing in people.values()],
    )
    changes = {}
    for before, [skill] in zip(season, rated, strict=True):
        # Showing mu alone, not mu less its doubt, means that a loss never raises a rating.
        rating = _NEWCOMER.rating + round(_POINTS_PER_MU * (skill.mu - _NEWCOMER.mu))
        after = replace(before, mu=skill.mu, sigma=skill.sigma, rating=rating)
        standings[Period.SEASON, before.user_id] = after
        changes[before.user_id] = rating - before.rating
    return changes


def _tally(before: Standing, placing: Placing, *, won: bool) -> Standing:
    streak = before.streak + 1 if won else 0
    if placing.absent:  # or a quitter would climb the points board on a stand-in's play
        placing = replace(placing, points=0, hands_won=0, best_hand=0)
    return replace(
        before,
        name=placing.name,
        matches=before.matches + 1,
        wins=before.wins + won,
        points=before.points + placing.points,
        hands_won=before.hands_won + placing.hands_won,
        best_hand=max(before.best_hand, placing.best_hand),
        streak=streak,
        best_streak=max(before.best_streak, streak),
    )
