"""A review of laid-out positions, each with a known blunder or none."""

from dataclasses import replace
from unittest.mock import patch

import pytest

from bot.engine.cards import DECK
from bot.engine.replay import decisions
from bot.engine.turns import apply
from bot.engine.views import Decision, seat_view
from bot.players import solver
from bot.players.lessons import Lesson
from bot.players.playout import Plan
from bot.players.review import GUESSES, Better, Judgement, jobs, judge, review, summed_up
from bot.players.solver import Verdict
from tests.rigging import move, moved, rig, rig_endgame


def decision(hand, made, ordinal=1, turn=1):
    return Decision(ordinal, seat_view(hand, 0), move(made), turn)


LETS_THEM_OUT = rig_endgame("9♥ 5♣", "Q♥", top="5♥")
# Either unseen card may be the one held, and the two fives each lose to one of them.
TOSS_UP = rig_endgame("5♣ 5♦", "K♣", top="5♥", stock="K♦")


def test_a_blunder_is_shown_with_the_better_move_and_both_chances():
    log = moved(LETS_THEM_OUT, "9♥", "Q♥").log
    (mistake,) = review(decisions(LETS_THEM_OUT, log, 0)).mistakes
    assert (mistake.decision.move, mistake.chance) == (move("9♥"), 0)
    assert mistake.better == Better(Plan(move("5♣")), 1, verdict=Verdict.WIN)


def test_wasting_an_eight_is_a_mistake():
    hand = rig_endgame("8♦ 9♥", "2♣ 3♣ 8♣", top="5♥", stock="4♣ 6♣")
    (mistake,) = review([decision(hand, "8♦ ♣")]).mistakes
    assert (mistake.better.plan.move, mistake.better.lesson) == (move("9♥"), Lesson.KEEPS_WILD)


def test_the_better_move_is_the_best_one_whatever_the_noise():
    mine, theirs = "4♠ 7♠ 8♠ 3♦ 8♦ 9♦ A♣", "2♥ 5♥ 6♣ 10♣ J♠ Q♥ K♣"
    stock = [card for card in DECK if card not in f"{mine} {theirs} K♦".split()]
    hand = rig(mine, theirs, top="K♦", stock=" ".join(stock))
    judged = [judge(decision(hand, "8♠ ♠", seed), GUESSES) for seed in range(2, 6)]
    assert {each.better.plan.move for each in judged} <= {move("9♦"), move("3♦")}


def test_a_move_that_lost_only_in_hindsight_is_no_mistake_whatever_the_noise():
    assert moved(TOSS_UP, "5♣", "K♣").outcome.winner == 1
    assert not review([decision(TOSS_UP, "5♣", n) for n in range(12)]).mistakes


def test_the_three_costliest_mistakes_are_shown_in_turn_order():
    (mistake,) = review([decision(LETS_THEM_OUT, "9♥")]).mistakes
    found = summed_up(
        replace(mistake, decision=replace(mistake.decision, turn=turn), chance=chance)
        for turn, chance in enumerate((0.5, 0.8, 0.1, 0.3), 1)
    )
    assert [each.decision.turn for each in found.mistakes] == [1, 3, 4]
    assert [each.chance for each in found.turns] == [0.5, 0.8, 0.1, 0.3]


def test_a_turn_of_several_decisions_counts_once_and_its_mistake_stands_for_it():
    found = review([decision(LETS_THEM_OUT, "9♥"), decision(LETS_THEM_OUT, "5♣")])
    assert found.turns == found.mistakes
    assert [each.chance for each in found.turns] == [0]


def test_turns_are_numbered_for_the_seat_even_where_another_moved_for_it():
    dealt = rig("2♥ 3♥ 4♥ 9♣", "5♥ 6♥ 7♥", top="9♥", stock="K♠ Q♠")
    log = moved(dealt, "2♥", "5♥", "draw", "3♥", "6♥", "4♥").log
    assert [each.turn for each in decisions(dealt, log, 0)] == [1, 2, 2, 3]
    assert [each.turn for each in decisions(dealt, log, 0, skip=[dealt.move_number])] == [2, 2, 3]


def test_forced_moves_leave_nothing_to_review():
    stuck, lone = rig("2♣", "3♠", top="9♥", stock="4♥"), rig("2♥ 3♣", "3♠", top="9♥")
    found = review([decision(stuck, "draw"), decision(lone, "2♥")])
    assert (found.had_choice, found.mistakes) == (False, ())


def test_a_long_hand_shares_one_budget():
    def guesses(length):
        return sum(job.args[1] for job in jobs([decision(TOSS_UP, "5♣")] * length))

    assert guesses(400) == pytest.approx(guesses(200), rel=0.02)


def test_a_win_that_only_a_weak_reply_would_give_is_a_proven_loss():
    hand = rig_endgame("A♠ 6♠ 7♠ K♠ 5♣ 7♣", "2♠ 3♠ 2♥ 4♥ 5♥ 2♣ 9♣ K♣", top="5♠")
    (mistake,) = review([decision(hand, "5♣")]).mistakes
    assert (mistake.verdict, mistake.better.verdict) == (Verdict.LOSS, Verdict.WIN)
    assert mistake.better.plan.move in {move("A♠"), move("6♠"), move("7♠")}


def test_a_forced_move_in_a_lost_position_shows_no_chance():
    hand = rig_endgame("A♠ 6♠ 7♠ K♠ 5♣ 7♣", "2♠ 3♠ 2♥ 4♥ 5♥ 2♣ 9♣ K♣", top="5♠")
    end = moved(hand, "5♣")
    while not end.outcome:
        end = apply(end, end.turn, solver.best_moves(seat_view(end, end.turn))[-1])
    found = review(decisions(hand, end.log, 0))
    assert len(found.turns) > 1
    assert {(each.chance, each.verdict) for each in found.turns} == {(0, Verdict.LOSS)}
    assert found.lost_from is found.turns[0]


def test_playouts_that_all_agree_prove_nothing():
    hand = rig_endgame("9♥ 5♣", "Q♥", top="5♥", stock="K♥")
    (mistake,) = review([decision(hand, "9♥")]).mistakes
    assert (mistake.chance, mistake.verdict) == (0.01, None)
    assert mistake.better.chance < 1
    assert mistake.better.verdict is None


def test_a_turn_that_is_too_long_to_solve_gets_no_figure(monkeypatch):
    monkeypatch.setattr(solver, "STEPS", 0)
    assert review([decision(LETS_THEM_OUT, "9♥")]).turns == ()


def test_drawing_instead_of_going_out_gave_up_a_certain_win():
    hand = rig_endgame("9♥", "8♣", top="5♥", stock="K♠ 2♣")
    (mistake,) = review([decision(hand, "draw")]).mistakes
    assert mistake.better == Better(Plan(move("9♥")), 1, Lesson.GOES_OUT, verdict=Verdict.WIN)


def test_the_hand_turned_where_the_chance_fell_furthest():
    turns = [
        Judgement(decision(TOSS_UP, "5♣", turn=turn), chance)
        for turn, chance in enumerate((0.5, 0.7, 0.3, 0.35), 1)
    ]
    assert summed_up(turns).turning_point is turns[1]
    assert summed_up(turns[:2]).turning_point is turns[1]


def test_a_card_is_advised_over_a_draw_that_is_barely_better():
    blunder = decision(rig_endgame("10♥ 2♠ 4♥ 2♦", "9♦ 3♦ 8♥", top="J♥", stock="K♦ 7♠"), "4♥")
    assert judge(blunder, GUESSES).better.plan.move == move("10♥")
    with patch("bot.players.review.NEARLY_AS_GOOD", -1):
        assert judge(blunder, GUESSES).better.plan.move == move("draw")
