"""A review of laid-out positions, each with a known blunder or none."""

from dataclasses import replace

import pytest

from bot.engine.moves import Act, Event
from bot.engine.replay import decisions
from bot.engine.views import Decision, seat_view
from bot.players.review import BUDGET, Lesson, Review, jobs, lesson, review, summed_up
from tests.rigging import ACTION, SWITCH, move, moved, rig, rig_endgame


def decision(hand, made, ordinal=1):
    return Decision(ordinal, seat_view(hand, 0), move(made))


LETS_THEM_OUT = rig_endgame("9♥ 5♣", "Q♥", top="5♥")
# Either unseen card may be the one held, and the two fives each lose to one of them.
TOSS_UP = rig_endgame("5♣ 5♦", "K♣", top="5♥", stock="K♦")


def test_a_blunder_is_shown_with_the_better_move_and_both_chances():
    log = moved(LETS_THEM_OUT, "9♥", "Q♥").log
    (mistake,) = review(decisions(LETS_THEM_OUT, log, 0)).mistakes
    assert (mistake.ordinal, mistake.top, mistake.named) == (1, "5♥", None)
    assert (mistake.made, mistake.other) == (move("9♥"), move("5♣"))
    assert (mistake.made_chance, mistake.other_chance) == (0, 1)
    assert mistake.lesson is Lesson.HARDER_TO_FOLLOW


def test_wasting_an_eight_is_a_mistake():
    hand = rig_endgame("8♦ 9♥", "2♣ 3♣ 8♣", top="5♥", stock="4♣ 6♣")
    (mistake,) = review([decision(hand, "8♦ ♣")]).mistakes
    assert (mistake.other, mistake.lesson) == (move("9♥"), Lesson.KEEPS_WILD)


def test_a_move_that_lost_only_in_hindsight_is_no_mistake_whatever_the_noise():
    assert moved(TOSS_UP, "5♣", "K♣").outcome.winner == 1
    assert not review([decision(TOSS_UP, "5♣", n) for n in range(12)]).mistakes


def test_with_no_mistake_the_closest_decision_is_shown():
    found = review([decision(LETS_THEM_OUT, "5♣"), decision(TOSS_UP, "5♣", 5)])
    assert (found.mistakes, found.closest.ordinal, found.closest.other) == ((), 5, move("5♦"))


def test_the_three_costliest_mistakes_are_shown():
    (mistake,) = review([decision(LETS_THEM_OUT, "9♥")]).mistakes
    found = summed_up(replace(mistake, other_chance=chance) for chance in (0.5, 0.2, 0.9, 0.7))
    assert [each.gap for each in found.mistakes] == [0.9, 0.7, 0.5]


def test_forced_moves_leave_nothing_to_review():
    stuck, lone = rig("2♣", "3♠", top="9♥", stock="4♥"), rig("2♥ 3♣", "3♠", top="9♥")
    assert review([decision(stuck, "draw"), decision(lone, "2♥")]) == Review()


def test_a_long_hand_shares_one_budget():
    long = jobs([decision(TOSS_UP, "5♣")] * 500)
    assert sum(3 * job.args[1] for job in long) == pytest.approx(BUDGET, rel=0.02)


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
