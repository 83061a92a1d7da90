"""Several cards of a rank in one move."""

from dataclasses import replace

import pytest

from bot.engine.cards import Rank
from bot.engine.moves import IllegalMove
from bot.engine.roles import AGAIN
from bot.engine.several import Several
from bot.engine.views import public_view, seat_view
from tests.rigging import PESTEN, SWITCH, cards, counts, moved, rig, with_role


def table(held, players=3, rules=SWITCH, top="5♥"):
    others = ["3♣ 4♣"] * (players - 1)
    return rig(held, *others, top=top, stock="Q♣ Q♦ Q♠ Q♥ 10♣ 10♦ 10♠", rules=rules)


@pytest.mark.parametrize("play", ["9♥ 9♠ 9♣", "9♣ 9♠ 9♥"])
def test_of_three_nines_any_goes_on_top_if_one_fits(play):
    hand = moved(table("9♥ 9♠ 9♣ 3♦ 4♦"), play)
    assert (hand.discards, hand.turn, counts(hand)) == (cards(f"5♥ {play}"), 1, [2, 2, 2])


@pytest.mark.parametrize(
    ("held", "play", "rules", "fault"),
    [
        ("9♥ 9♠ 9♣", "9♠ 9♣", SWITCH, "DOES_NOT_FIT"),
        ("9♥ 9♠ 9♣", "9♥ 9♥", SWITCH, "NOT_HELD"),
        ("9♥ 7♥ 9♣", "9♥ 7♥", SWITCH, "NOT_TOGETHER"),
        ("J♥ J♠ 9♣", "J♥ J♠", SWITCH, "NOT_TOGETHER"),
        ("8♥ 8♠", "8♥ 8♠", SWITCH, "NOT_TOGETHER"),
        ("9♥ 9♠ 9♣", "9♥ 9♠", PESTEN, "NOT_TOGETHER"),
        ("Joker Joker 9♣", "Joker Joker ♣", replace(PESTEN, several=True), "NOT_TOGETHER"),
    ],
)
def test_what_cannot_go_together(held, play, rules, fault):
    with pytest.raises(IllegalMove, match=fault):
        moved(table(held, rules=rules), play)


def test_plain_cards_may_end_the_hand_together_and_twins_go_together():
    assert moved(table("9♥ 9♥ 9♠"), "9♥ 9♥ 9♠").outcome.winner == 0


def test_penalties_add_up():
    assert moved(table("2♥ 2♠ 2♣ 3♦"), "2♥ 2♠ 2♣").penalty == 6


@pytest.mark.parametrize(
    ("play", "players", "turn"),
    [("8♥ 8♠", 4, 3), ("8♥ 8♠", 3, 0), ("8♥ 8♠ 8♣", 3, 0), ("8♥ 8♠", 2, 0)],
)
def test_each_skip_skips_one_more_but_never_past_its_own_player(play, players, turn):
    assert moved(table("8♥ 8♠ 8♣ 3♦", players), play).turn == turn


@pytest.mark.parametrize(("play", "turn"), [("K♥ K♠", 1), ("K♥ K♠ K♣", 2)])
def test_each_reverse_turns_once(play, turn):
    assert moved(table("K♥ K♠ K♣ 3♦"), play).turn == turn


def test_again_and_wild_act_once():
    hand = table("7♥ 7♠ A♥ A♠ 3♦", rules=with_role(SWITCH, Rank.SEVEN, AGAIN))
    hand = moved(hand, "7♥ 7♠", "A♥ A♠ ♣")
    assert (hand.turn, hand.named) == (1, "♣")


def test_going_down_to_one_card_this_way_can_be_caught():
    assert moved(table("9♥ 9♠ 3♦"), "9♥ 9♠").exposed == 0


def test_the_view_offers_each_group_and_a_card_alone_tells_nobody_of_its_pair():
    hand = table("9♥ 9♠ 7♣ 7♦ J♥ J♠")
    assert seat_view(hand, 0).several == (Several(cards("9♠ 9♥"), cards("9♥"), 2),)
    assert seat_view(table("8♥ 8♠ 8♣"), 0).several[0].most == 2
    unpaired = table("9♥ 6♠ 7♣ 7♦ J♥ J♠")
    assert public_view(moved(hand, "9♥")) == public_view(moved(unpaired, "9♥"))
