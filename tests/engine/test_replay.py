"""A deal and its log give back every position and move."""

from random import Random

import pytest
from hypothesis import given

from bot.engine.match import Match
from bot.engine.moves import Act, Event
from bot.engine.replay import decisions, replay
from bot.engine.turns import apply, time_out
from bot.engine.views import seat_view
from tests.rigging import ACTION, CLASSIC, move, moved, rig
from tests.strategies import examples, played_hands


@examples(25)
@given(played_hands())
def test_a_replay_passes_through_every_position_of_the_hand(positions):
    steps = list(replay(positions[0], positions[-1].log))
    assert [step.hand for step in steps] == positions[:-1]
    assert apply(steps[-1].hand, steps[-1].seat, steps[-1].move) == positions[-1]


def test_a_time_out_is_logged_and_changes_nothing_else():
    match = Match.start(CLASSIC, 100, 3, Random(1))
    late = match.timed_out()
    assert late.hand.log == (Event(Act.TIMED_OUT, 0),)
    assert (late.hand.turn, late.hand.move_number, late.sheet) == (0, 1, match.sheet)


def test_decisions_are_one_seats_own_numbered_among_all_the_moves_of_a_turn():
    dealt = rig("3♥ 4♥", "5♥ K♣ Q♣", top="9♥", stock="K♠", rules=ACTION)
    before_last = time_out(moved(dealt, "call", "3♥", "5♥"))
    found = decisions(dealt, moved(before_last, "4♥").log, 0)
    assert [(each.ordinal, each.move) for each in found] == [(1, move("3♥")), (3, move("4♥"))]
    assert found[1].view == seat_view(before_last, 0)
    assert decisions(dealt, moved(before_last, "4♥").log, 0, skip={1}) == found[1:]


def test_the_log_of_another_deal_is_refused():
    log = moved(rig("2♣", "3♠", top="9♥", stock="K♠ 4♥"), "draw").log
    with pytest.raises(ValueError, match="not of this deal"):
        list(replay(rig("2♣", "3♠", top="9♥", stock="4♥ K♠"), log))
