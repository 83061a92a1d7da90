"""How long hands last, against a separate model of the same games."""

from random import Random
from statistics import fmean

import pytest

from bot.engine.match import Match
from bot.engine.views import seat_view
from bot.players.normal import advise
from tests.rigging import COUNTDOWN, HUIT, MAU_MAU, PESTEN, SWITCH, usual_target

HANDS = 24  # at each table size


def hands(rules, players):
    """The presses and the outcome of each hand, over as many matches as it takes."""
    rng, match = Random(players), None
    for _ in range(HANDS):
        if match and not match.sheet.finished:
            match = match.next_hand(players, rng)
        else:
            match = Match.start(rules, usual_target(rules), players, rng)
        presses = 0
        while not match.hand.outcome:
            seat = match.hand.turn
            match = match.after(seat, advise(seat_view(match.hand, seat)).move)
            presses += 1
        yield presses, match.hand.outcome


@pytest.mark.parametrize(
    ("rules", "modelled"),
    [
        (MAU_MAU, (18, 28, 41)),
        (PESTEN, (39, 58, 78)),
        (SWITCH, (32, 42, 56)),
        (HUIT, (37, 53, 76)),
        (COUNTDOWN, (39, 47, 64)),
    ],
)
def test_hands_last_as_long_as_modelled_and_are_seldom_blocked(rules, modelled):
    played = [list(hands(rules, players)) for players in (2, 4, 7)]
    lengths = [fmean(presses for presses, _ in each) for each in played]
    assert sum(lengths) == pytest.approx(sum(modelled), rel=0.2)
    assert fmean(outcome.blocked for each in played for _, outcome in each) < 0.03
