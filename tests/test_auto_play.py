"""Which moves Auto-play takes for obvious."""

import pytest
from hypothesis import given

from bot.engine.moves import Play
from bot.engine.views import seat_view
from bot.tables.auto_play import obvious_move
from tests.rigging import ACTION, CLASSIC, MAU_MAU, STACKING, SWITCH, move, moved, rig
from tests.strategies import examples, positions


@pytest.mark.parametrize(
    ("rules", "held", "obvious"),
    [
        (CLASSIC, "3♥ 4♣", "3♥"),
        (CLASSIC, "3♥ 3♥ 4♣", "3♥"),
        (CLASSIC, "3♥ 8♣ 4♣", "3♥"),
        (CLASSIC, "3♣ 4♣", "draw"),
        (CLASSIC, "3♥ 9♣", None),
        (CLASSIC, "8♥ 4♣", None),
        (CLASSIC, "8♥", "8♥"),
        (ACTION, "J♥ 4♣", "J♥"),
        (MAU_MAU, "J♥ 10♣", None),
        (SWITCH, "3♥ 3♣ 4♣", None),
    ],
)
def test_the_obvious_move(rules, held, obvious):
    hand = rig(held, "5♠", top="9♥", stock="K♠", rules=rules)
    assert obvious_move(seat_view(hand, 0)) == (obvious and move(obvious))


def test_a_penalty_with_no_answer_is_taken():
    hand = moved(rig("2♥ 4♣", "5♥ 8♠", top="9♥", stock="K♠ K♣", rules=STACKING), "2♥")
    assert obvious_move(seat_view(hand, 1)) == move("draw")


@examples(40)
@given(positions())
def test_under_any_rules_it_is_legal_and_never_a_wild_card_but_the_last(hand):
    view = seat_view(hand, hand.turn)
    obvious = obvious_move(view)
    assert obvious is None or obvious in view.moves()
    if isinstance(obvious, Play) and obvious.card in view.chart.wild:
        assert hand.after(hand.turn, obvious).outcome.winner == hand.turn
