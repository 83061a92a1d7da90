"""The action cards and the last-card call."""

from dataclasses import replace

import pytest

from bot.engine.moves import Act, Call, Catch, IllegalMove
from bot.engine.turns import apply
from tests.rigging import ACTION, CLASSIC, STACKING, counts, moved, rig

STOCK = "K♣ K♦ K♥ Q♣ Q♦ Q♥ 10♣ 10♦"
OTHERS = ("3♠ 3♣", "4♠ 4♣", "5♠ 5♣")


def table(held, players, rules=ACTION, stock=STOCK):
    return rig(held, *OTHERS[: players - 1], top="9♠", stock=stock, rules=rules)


@pytest.mark.parametrize(
    ("card", "players", "turn", "held", "direction"),
    [
        ("2♠", 4, 2, [2, 4, 2, 2], 1),
        ("2♠", 2, 0, [2, 4], 1),
        ("Q♠", 4, 2, [2, 7, 2, 2], 1),
        ("Q♠", 2, 0, [2, 7], 1),
        ("J♠", 4, 2, [2, 2, 2, 2], 1),
        ("J♠", 2, 0, [2, 2], 1),
        ("A♠", 4, 3, [2, 2, 2, 2], -1),
        ("A♠", 2, 1, [2, 2], 1),
    ],
)
def test_each_action_card(card, players, turn, held, direction):
    hand = moved(table(f"{card} 6♠ 7♠", players), card)
    assert (hand.turn, counts(hand), hand.direction) == (turn, held, direction)


@pytest.mark.parametrize("card", ["2♠", "Q♠", "J♠", "A♠"])
def test_without_its_option_it_is_a_plain_card(card):
    hand = moved(table(f"{card} 6♠ 7♠", 4, CLASSIC), card)
    assert (hand.turn, counts(hand)) == (1, [2, 2, 2, 2])


def test_other_queens_are_plain():
    assert moved(rig("Q♥ 2♣ 3♣", "4♥", top="9♥", stock="K♠", rules=ACTION), "Q♥").turn == 1


@pytest.mark.parametrize("rules", [ACTION, STACKING])
@pytest.mark.parametrize(("players", "points"), [(2, 6), (4, 24)])
@pytest.mark.parametrize("card", ["2♠", "Q♠", "J♠", "A♠"])
def test_going_out_on_an_action_card_has_no_effect(card, players, points, rules):
    hand = moved(table(card, players, rules), card)
    assert (hand.outcome.winner, hand.outcome.points, hand.penalty) == (0, points, 0)


@pytest.mark.parametrize("starter", ["2♠", "Q♠", "J♠", "A♠"])
def test_an_action_card_has_no_effect_as_the_starter(starter):
    hand = moved(rig("6♠ 7♠", *OTHERS, top=starter, stock=STOCK, rules=STACKING), "6♠")
    assert (hand.turn, counts(hand)) == (1, [1, 2, 2, 2])


def test_of_three_stacked_twos_only_the_fourth_player_draws_six_once():
    hand = rig("2♠ 6♠", "2♥ 3♣", "2♦ 4♣", "8♣ 5♦", top="9♠", stock=STOCK, rules=STACKING)
    hand = moved(hand, "2♠", "2♥", "2♦")
    assert (hand.penalty, hand.playable(3)) == (6, ())  # an eight is no answer
    hand = moved(hand, "draw")
    assert (counts(hand), hand.turn, hand.penalty) == ([1, 1, 1, 8], 0, 0)
    assert counts(moved(hand, "draw")) == [3, 1, 1, 8]  # an ordinary draw, until K♦ fits


def test_the_queen_of_spades_never_stacks():
    hand = moved(rig("Q♠ 6♠", "2♠ Q♠", "4♠", top="9♠", stock=STOCK, rules=STACKING), "Q♠")
    assert (counts(hand), hand.turn) == ([1, 7, 1], 2)


@pytest.mark.parametrize(("stock", "taken"), [("K♣ K♦", 2), ("", 0)])
def test_a_penalty_takes_what_the_stock_has(stock, taken):
    hand = moved(table("Q♠ 6♠ 7♠", 3, stock=stock), "Q♠")
    assert (counts(hand), hand.turn, hand.penalty) == ([2, 2 + taken, 2], 2, 0)


def test_a_stacked_penalty_lapses_on_an_empty_stock_and_still_costs_the_turn():
    hand = moved(table("2♠ 6♠ 7♠", 3, STACKING, stock=""), "2♠")
    assert (counts(hand), hand.turn, hand.penalty) == ([2, 2, 2], 2, 0)


def test_a_penalty_goes_on_into_a_reshuffle():
    rules = replace(ACTION, reshuffle=True)
    hand = moved(rig("Q♠ 6♠", "3♠", top="4♣ 5♣ 9♠", stock="K♣", rules=rules), "Q♠")
    assert (counts(hand), hand.discards) == ([1, 5], ("Q♠",))


def test_a_call_is_for_two_cards_on_ones_turn_or_one_card():
    hand = rig("6♠ 7♠", "3♠ 3♣", "4♠", "5♠ 5♣ 5♦", top="9♠", stock=STOCK, rules=ACTION)
    assert [hand.may_call(seat) for seat in range(4)] == [True, False, True, False]
    assert not replace(hand, rules=CLASSIC).may_call(0)


def test_an_uncalled_last_card_is_caught_once_by_any_opponent():
    hand = moved(table("6♠ 7♠", 3), "6♠")
    with pytest.raises(IllegalMove, match="NOBODY_TO_CATCH"):
        apply(hand, 0, Catch())
    hand = apply(hand, 2, Catch())
    assert (counts(hand), hand.turn, hand.log[-1].act) == ([3, 2, 2], 1, Act.CAUGHT)
    with pytest.raises(IllegalMove, match="NOBODY_TO_CATCH"):
        apply(hand, 1, Catch())


def test_a_call_before_or_after_or_the_next_move_makes_a_player_safe():
    hand = table("6♠ 7♠", 3)
    assert moved(hand, "6♠").exposed == 0
    assert moved(hand, "call", "6♠").exposed is None
    assert apply(moved(hand, "6♠"), 0, Call()).exposed is None
    assert moved(hand, "6♠", "draw").exposed is None


def test_a_call_lapses_when_the_player_draws():
    assert moved(table("6♠ 7♠", 3), "call", "draw").called == frozenset()
