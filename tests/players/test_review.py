"""A review of laid-out positions, each with a known blunder or none."""

from dataclasses import replace

import pytest

from bot.engine.cards import DECK
from bot.engine.moves import Act, Event
from bot.engine.replay import decisions
from bot.engine.views import Decision, seat_view
from bot.players.playout import Plan
from bot.players.review import GUESSES, Better, Lesson, jobs, judge, lesson, review, summed_up
from tests.rigging import ACTION, SWITCH, move, moved, rig, rig_endgame


def decision(hand, made, ordinal=1, turn=1):
    return Decision(ordinal, seat_view(hand, 0), move(made), turn)


LETS_THEM_OUT = rig_endgame("9♥ 5♣", "Q♥", top="5♥")
# Either unseen card may be the one held, and the two fives each lose to one of them.
TOSS_UP = rig_endgame("5♣ 5♦", "K♣", top="5♥", stock="K♦")


def test_a_blunder_is_shown_with_the_better_move_and_both_chances():
    log = moved(LETS_THEM_OUT, "9♥", "Q♥").log
    (mistake,) = review(decisions(LETS_THEM_OUT, log, 0)).mistakes
    assert (mistake.decision.move, mistake.chance) == (move("9♥"), 0)
    assert mistake.better == Better(Plan(move("5♣")), 1, Lesson.HARDER_TO_FOLLOW)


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


PLAIN = rig("9♥ 5♣ 2♣ 8♦ J♥ 9♠ 5♠", "3♠ 4♠", top="5♥", stock="K♠")


@pytest.mark.parametrize(
    ("hand", "made", "other", "why"),
    [
        (rig("9♥", "3♠", top="5♥", stock="K♠"), "draw", "9♥", Lesson.GOES_OUT),
        (PLAIN, "draw", "9♥", Lesson.PLAYS),
        (PLAIN, "8♦ ♣", "draw", Lesson.KEEPS_WILD),
        (PLAIN, "9♥", "draw", Lesson.WAITS),
        (replace(PLAIN, rules=SWITCH), "9♥", "9♥ 9♠", Lesson.SHEDS_MORE),
        (replace(PLAIN, rules=ACTION), "9♥", "J♥", Lesson.ATTACKS),
        (replace(PLAIN, log=(Event(Act.DREW, 1, "7♣", "♣", 1),)), "9♥", "5♣", Lesson.STEERS),
        (PLAIN, "8♦ ♦", "8♦ ♣", Lesson.LONGER_SUIT),
        (PLAIN, "J♥", "9♥", Lesson.HARDER_TO_FOLLOW),
        (PLAIN, "9♥", "J♥", Lesson.WINS_MORE),
    ],
)
def test_the_lesson_is_the_first_true_difference(hand, made, other, why):
    assert lesson(seat_view(hand, 0), move(made), move(other)) is why
