"""The chance of winning a match, from its score."""

from dataclasses import replace
from random import Random

import pytest

from bot.engine.scoring import Outcome, Sheet
from bot.players.odds import chance, match_worth
from tests.rigging import CLASSIC, COUNTDOWN, HOLLYWOOD

USUAL = 25


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize(
    ("rules", "hands"),
    [(CLASSIC, 0), (CLASSIC, 5), (HOLLYWOOD, 0), (replace(COUNTDOWN, countdown=3), 0)],
)
def test_a_leaders_chance_is_near_that_in_matches_of_random_hands(rules, hands, players):
    rng, ahead = Random(1), Sheet.blank(rules.scoring(60, hands), players).after(Outcome(0, 40))

    def winner(sheet):
        while not sheet.finished:
            sheet = sheet.after(
                Outcome(rng.randrange(players), 1 + int(rng.expovariate(1 / USUAL)))
            )
        return sheet.winner

    share = sum(winner(ahead) == 0 for _ in range(300)) / 300
    assert chance(ahead, 0, USUAL) == pytest.approx(share, abs=0.1)
    assert sum(chance(ahead, seat, USUAL) for seat in ahead.seats) == pytest.approx(1)


def test_points_beyond_the_target_are_worth_nothing_more():
    worth = match_worth(CLASSIC, Sheet.blank(CLASSIC.scoring(100), 2).after(Outcome(0, 90)), 0)
    assert worth((1, 50)) < worth((1, 5)) < worth((None, 0)) < worth((0, 10)) == worth((0, 80))


def test_it_is_better_to_lose_a_hand_to_someone_who_is_behind():
    worth = match_worth(CLASSIC, Sheet.blank(CLASSIC.scoring(100), 3).after(Outcome(1, 90)), 0)
    assert worth((1, 20)) < worth((2, 20))


def test_with_the_match_beyond_doubt_only_the_hand_counts():
    worth = match_worth(CLASSIC, Sheet.blank(CLASSIC.scoring(0, 2), 2).after(Outcome(0, 500)), 0)
    assert (worth((0, 1)), worth((1, 1))) == (1, 0)
