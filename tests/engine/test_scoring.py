"""Hand values, blocked hands, targets and Hollywood."""

import pytest

from bot.engine.scoring import Outcome, Sheet, places, score_values
from tests.rigging import CLASSIC, COUNTDOWN, HOLLYWOOD, cards, moved, rig


@pytest.mark.parametrize(
    ("held", "points"), [("8♠", 50), ("K♠ Q♠ J♠ 10♠", 40), ("A♠", 1), ("2♠ 7♠ 9♠", 18)]
)
def test_card_values(held, points):
    assert CLASSIC.chart().value(cards(held)) == points


def test_going_out_scores_all_the_other_hands():
    assert moved(rig("3♥", "8♠ A♦", "K♣", top="9♥", stock="2♠"), "3♥").outcome == Outcome(0, 61)


def test_in_a_blocked_hand_the_lowest_scores_the_differences():
    hand = moved(rig("3♥ 4♣", "5♣ K♣", "10♠ J♠ Q♠ K♠ J♦ Q♦", top="9♥"), "3♥")
    assert hand.outcome == Outcome(0, 67, blocked=True)


def test_a_tie_for_lowest_scores_nothing_and_does_not_end_even_a_one_hand_game():
    outcome = moved(rig("3♥ 4♣", "4♠", "K♣", top="9♥"), "3♥").outcome
    assert outcome == Outcome(None, 0, blocked=True)
    assert not Sheet.blank(CLASSIC.scoring(0), 3).after(outcome).finished


@pytest.mark.parametrize(
    ("target", "points", "over"), [(100, 99, False), (100, 100, True), (0, 1, True)]
)
def test_reaching_the_target_wins(target, points, over):
    assert Sheet.blank(CLASSIC.scoring(target), 2).after(Outcome(1, points)).finished is over


def test_equal_totals_share_a_place():
    assert places([(30,), (100,), (30,), (0,)]) == (2, 1, 2, 4)


def test_a_hollywood_match_hand_by_hand():
    a, b, c, _ = 0, 1, 2, None
    sheet = Sheet.blank(HOLLYWOOD.scoring(100), 3)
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
    sheet = Sheet.blank(HOLLYWOOD.scoring(10), 3)
    for winner, points in enumerate((10, 30, 20)):
        sheet = sheet.after(Outcome(winner, points))
    assert places(map(sheet.merit, range(3))) == (3, 1, 2)


def sheet_after(*outcomes, rules=CLASSIC, target=100, players=3, hands=0):
    sheet = Sheet.blank(rules.scoring(target, hands), players)
    for outcome in outcomes:
        sheet = sheet.after(outcome)
    return sheet


def placed(sheet):
    return places(map(sheet.standing, sheet.seats))


def test_an_outcome_records_what_each_seat_was_left_holding():
    assert moved(rig("3♥", "8♠ A♦", "K♣", top="9♥"), "3♥").outcome.left == (0, 51, 10)


def test_of_equal_totals_fewer_points_left_holding_goes_first():
    sheet = sheet_after(score_values((0, 30, 10, 10)), target=0, players=4)
    assert (sheet.winner, placed(sheet)) == (0, (1, 4, 2, 2))
    assert places(map(sheet.score, sheet.seats)) == (1, 2, 2, 2)


def test_a_latecomer_is_averaged_over_the_hands_they_played():
    sheet = sheet_after(score_values((0, 10)), players=2).widened(3)
    assert placed(sheet) == (1, 2, 3)
    assert placed(sheet.after(score_values((0, 10, 15)))) == (1, 2, 3)
    assert placed(sheet.after(score_values((0, 10, 9)))) == (1, 3, 2)


def test_outcomes_without_that_record_share_the_place():
    assert placed(sheet_after(Outcome(1, 100))) == (2, 1, 2)


def test_a_set_number_of_hands_goes_to_the_highest_total_whatever_the_target():
    sheet = sheet_after(Outcome(0, 500), Outcome(None, 0, blocked=True), hands=2)
    assert (sheet.finished, sheet.winner) == (False, None)
    assert sheet.after(Outcome(1, 20)).winner == 0


def test_a_tie_for_the_lead_plays_on():
    sheet = sheet_after(Outcome(0, 20), Outcome(1, 20), hands=2)
    assert not sheet.after(Outcome(2, 5)).finished
    assert sheet.after(Outcome(1, 5)).winner == 1


def test_hollywood_is_won_by_the_standings_and_a_dead_heat_by_nobody():
    def winner(*points):
        return sheet_after(*map(Outcome, range(3), points), rules=HOLLYWOOD, target=10).winner

    assert (winner(10, 30, 20), winner(30, 30, 20)) == (1, None)


@pytest.mark.parametrize(
    ("sheet", "last"),
    [
        (sheet_after(target=0), True),
        (sheet_after(Outcome(0, 99)), False),
        (sheet_after(Outcome(0, 30), hands=3), False),
        (sheet_after(Outcome(0, 30), hands=2), True),
        (sheet_after(*[Outcome(0, 1)] * 7, rules=COUNTDOWN, players=2), False),
        (sheet_after(*[Outcome(0, 1), Outcome(1, 1)] * 7, rules=COUNTDOWN, players=2), True),
    ],
)
def test_the_last_hand_is_one_that_any_winner_ends_the_match_with(sheet, last):
    assert sheet.last_hand is last
