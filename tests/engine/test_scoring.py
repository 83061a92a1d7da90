"""Hand values, blocked hands, targets and Hollywood."""

import pytest

from bot.engine.cards import value
from bot.engine.scoring import Outcome, Sheet, places
from tests.rigging import CLASSIC, HOLLYWOOD, cards, moved, rig


@pytest.mark.parametrize(
    ("held", "points"), [("8♠", 50), ("K♠ Q♠ J♠ 10♠", 40), ("A♠", 1), ("2♠ 7♠ 9♠", 18)]
)
def test_card_values(held, points):
    assert value(cards(held)) == points


def test_going_out_scores_all_the_other_hands():
    assert moved(rig("3♥", "8♠ A♦", "K♣", top="9♥", stock="2♠"), "3♥").outcome == Outcome(0, 61)


def test_in_a_blocked_hand_the_lowest_scores_the_differences():
    hand = moved(rig("3♥ 4♣", "5♣ K♣", "10♠ J♠ Q♠ K♠ J♦ Q♦", top="9♥"), "3♥")
    assert hand.outcome == Outcome(0, 67, blocked=True)


def test_a_tie_for_lowest_scores_nothing_and_does_not_end_even_a_one_hand_game():
    outcome = moved(rig("3♥ 4♣", "4♠", "K♣", top="9♥"), "3♥").outcome
    assert outcome == Outcome(None, 0, blocked=True)
    assert not Sheet.blank(CLASSIC, 0, 3).after(outcome).finished


@pytest.mark.parametrize(
    ("target", "points", "over"), [(100, 99, False), (100, 100, True), (0, 1, True)]
)
def test_reaching_the_target_wins(target, points, over):
    assert Sheet.blank(CLASSIC, target, 2).after(Outcome(1, points)).finished is over


def test_equal_totals_share_a_place():
    assert places([(30,), (100,), (30,), (0,)]) == (2, 1, 2, 4)


def test_a_hollywood_match_hand_by_hand():
    a, b, c, _ = 0, 1, 2, None
    sheet = Sheet.blank(HOLLYWOOD, 100, 3)
    for winner, points, totals in [
        (a, 40, [40, _, _]),
        (b, 30, [30, _, _]),
        (a, 35, [75, 35, _]),
        (a, 30, [105, 65, 30]),
        (c, 50, [_, 50, _]),
        (b, 20, [30, 20, _]),
        (c, 55, [_, 105, 55]),
        (a, 75, [105, 65, 105]),
    ]:
        assert not sheet.finished
        sheet = sheet.after(Outcome(winner, points))
        assert [game.totals[winner] for game in sheet.games] == totals
    assert sheet.finished
    assert [game.winner for game in sheet.games] == [a, c, a]
    assert places(map(sheet.merit, (a, b, c))) == (1, 3, 2)


def test_in_hollywood_points_break_a_tie_of_games():
    sheet = Sheet.blank(HOLLYWOOD, 10, 3)
    for winner, points in enumerate((10, 30, 20)):
        sheet = sheet.after(Outcome(winner, points))
    assert places(map(sheet.merit, range(3))) == (3, 1, 2)
