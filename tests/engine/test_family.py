"""The roles and options of Mau-Mau, Pesten, Switch and Huit américain."""

from dataclasses import replace
from random import Random

import pytest

from bot.engine.cards import Card, Rank
from bot.engine.hand import deal
from bot.engine.moves import Act, Catch, Event, IllegalMove
from bot.engine.roles import AGAIN, BLACK, CANCEL, PLAIN, REVERSE, SKIP, WILD, Role
from bot.engine.turns import apply
from bot.engine.views import public_view, seat_view
from tests.rigging import (
    CLASSIC,
    COUNTDOWN,
    HUIT,
    MAU_MAU,
    PESTEN,
    SWITCH,
    cards,
    counts,
    moved,
    rig,
    with_role,
)

STOCK = "Q♣ Q♦ Q♠ 10♣ 10♦ 10♠ 9♣ 9♦ 9♠ K♣ K♦ K♠"
TWO, FIVE = Role(draws=2, stacks=True), Role(draws=5, stacks=True)


def table(rules, *held, top="9♥", stock=STOCK):
    return rig(*held, top=top, stock=stock, rules=rules)


@pytest.mark.parametrize(
    ("rules", "roles"),
    [
        (MAU_MAU, {"J": WILD, "7": TWO, "8": SKIP}),
        (
            PESTEN,
            {
                "J": WILD,
                "2": TWO,
                "Joker": replace(FIVE, wild=True),
                "8": SKIP,
                "A": REVERSE,
                "7": AGAIN,
                "K": AGAIN,
            },
        ),
        (SWITCH, {"A": WILD, "2": TWO, "J♠♣": FIVE, "J♥♦": CANCEL, "8": SKIP, "K": REVERSE}),
        (HUIT, {"8": WILD, "A": TWO, "2": Role(draws=2), "7": SKIP, "J": REVERSE, "10": AGAIN}),
        (COUNTDOWN, {}),
    ],
)
def test_the_special_cards_of_each_preset(rules, roles):
    specials = rules.chart().specials()
    assert {(s.rank or "Joker") + "".join(s.suits): s.role for s in specials} == roles


@pytest.mark.parametrize(
    ("rules", "each", "deck"),
    [(MAU_MAU, 5, 32), (PESTEN, 7, 54), (SWITCH, 7, 52), (HUIT, 8, 52), (COUNTDOWN, 8, 52)],
)
@pytest.mark.parametrize(("players", "decks"), [(2, 1), (4, 1), (5, 2), (7, 2)])
def test_the_deal(rules, each, deck, players, decks):
    hand = deal(rules, players, 0, Random(1))
    assert counts(hand) == [each] * players
    assert len(hand.stock) == deck * decks - each * players - 1
    assert (rules.reshuffle, rules.last_card_call) == (True, rules is not COUNTDOWN)


def test_the_short_deck_runs_from_seven_to_ace():
    assert {card.rank for card in MAU_MAU.chart().deck} == {"7", "8", "9", "10", *"JQKA"}


@pytest.mark.parametrize("rules", [MAU_MAU, PESTEN, SWITCH, HUIT])
def test_the_starter_is_never_special(rules):
    tops = {deal(rules, 4, 0, Random(seed)).top for seed in range(50)}
    assert {rules.chart().roles[top] for top in tops} == {PLAIN}


def test_a_deal_that_leaves_no_starter_is_shuffled_again():
    rules = MAU_MAU
    for rank in "9QKA":
        rules = with_role(rules, Rank(rank), SKIP)
    assert {deal(rules, 4, 0, Random(seed)).top.rank for seed in range(50)} == {Rank.TEN}


def test_a_named_suit_is_followed_by_that_suit_or_a_wild_card():
    hand = moved(table(PESTEN, "J♦ 3♦", "3♣ 3♥ 4♦ J♠ Joker"), "J♦ ♣")
    assert set(hand.playable(1)) == set(cards("3♣ J♠ Joker"))


def test_in_mau_mau_no_wild_card_follows_a_named_suit_even_of_that_suit():
    hand = moved(table(MAU_MAU, "J♦ 7♦", "J♣ J♠ A♣"), "J♦ ♣")
    assert hand.playable(1) == ("A♣",)


def test_a_wild_card_is_no_answer_and_an_answer_need_not_match_the_suit():
    hand = moved(table(MAU_MAU, "7♥ A♦", "J♥ 7♣ A♥"), "7♥")
    assert (hand.penalty, hand.playable(1)) == (2, ("7♣",))


def test_a_joker_answers_a_two_and_names_a_suit_that_outlasts_the_penalty():
    hand = moved(table(PESTEN, "2♥ 3♦ 3♣", "Joker 4♦ 5♣"), "2♥")
    with pytest.raises(IllegalMove, match="SUIT_NEEDED"):
        moved(hand, "Joker")
    hand = moved(hand, "Joker ♣", "draw")
    assert (counts(hand), hand.turn, hand.playable(1)) == ([9, 2], 1, ("5♣",))


def test_a_two_answers_a_joker_only_where_stacking_is_mixed():
    hand = moved(table(PESTEN, "Joker 3♦", "2♥ Joker 4♣"), "Joker ♣")
    assert hand.playable(1) == ("2♥", "Joker")
    assert public_view(hand).answers == cards("2♠ 2♥ 2♦ 2♣ Joker")
    assert replace(hand, rules=replace(PESTEN, mixed_stacking=False)).playable(1) == ("Joker",)


def test_a_red_jack_wipes_out_two_black_ones():
    hand = moved(table(SWITCH, "J♠ 3♦", "J♣ 2♣ 4♦", "J♥ 5♦", top="9♠"), "J♠")
    assert hand.playable(1) == ("J♣",)
    hand = moved(hand, "J♣", "J♥")
    assert (counts(hand), hand.turn, hand.penalty) == ([1, 2, 1], 0, 0)
    assert hand.log[-1] == Event(Act.CANCELLED, 2, count=10)


def test_a_red_jack_answers_no_two_and_is_otherwise_an_ordinary_card():
    assert moved(table(SWITCH, "2♥ 3♦", "J♥ 4♦"), "2♥").playable(1) == ()
    hand = table(SWITCH, "J♥ J♦ 3♦", "4♦")
    assert (hand.playable(0), moved(hand, "J♥").turn) == (("J♥",), 1)


def test_a_penalty_that_does_not_stack_can_still_be_cancelled():
    rules = with_role(SWITCH, Rank.JACK, Role(draws=5), BLACK)
    assert moved(table(rules, "J♠ 3♦", "J♣ J♥", top="9♠"), "J♠").playable(1) == ("J♥",)


def test_in_huit_americain_only_aces_stack():
    hand = table(HUIT, "A♥ 2♥ 3♦", "A♣ 2♣ 8♣")
    assert moved(hand, "A♥").playable(1) == ("A♣",)
    assert (counts(moved(hand, "2♥")), moved(hand, "2♥").turn) == ([2, 5], 0)


def test_again_is_a_whole_new_turn_which_draws_if_nothing_follows():
    hand = moved(table(PESTEN, "7♥ 3♦ 4♦", "5♣", "6♣"), "7♥")
    assert (hand.turn, hand.turn_number, hand.playable(0)) == (0, 2, ())
    assert (counts(moved(hand, "draw")), moved(hand, "draw").turn) == ([3, 1, 1], 1)


def test_again_with_nothing_to_follow_or_draw_is_passed():
    hand = moved(table(replace(PESTEN, reshuffle=False), "7♥ 3♦", "5♥", stock=""), "7♥")
    assert (hand.turn, hand.log[-1].act) == (1, Act.PASSED)


def test_after_drawing_a_card_that_fits_only_that_may_be_played_or_kept():
    hand = table(SWITCH, "3♥ 4♦", "5♣", stock="4♥ K♠")
    with pytest.raises(IllegalMove, match="NOTHING_TO_PASS"):
        moved(hand, "pass")
    view = seat_view(hand := moved(hand, "draw"), 0)
    assert (view.playable, view.several, view.may_pass, view.may_draw) == (("4♥",), (), True, False)
    assert (moved(hand, "pass").turn, counts(moved(hand, "pass"))) == (1, [3, 1])


def test_a_drawn_card_that_does_not_fit_ends_the_turn_with_the_same_log_as_a_pass():
    missed = moved(table(SWITCH, "3♥ 4♦", "5♣", stock="4♣ K♠"), "draw")
    passed = moved(table(SWITCH, "3♥ 4♦", "5♣", stock="4♥ K♠"), "draw", "pass")
    assert (missed.turn, missed.log) == (1, passed.log)


@pytest.mark.parametrize(
    ("rules", "barred", "allowed"),
    [
        (MAU_MAU, "", "7♥ 8♥ J♥"),
        (replace(MAU_MAU, no_eight_out=True), "J♥", "7♥ 8♥"),
        (PESTEN, "2♥ 7♥ 8♥ J♥ K♥ A♥ Joker", "Q♥"),
        (replace(PESTEN, no_special_out=False), "", "7♥ Joker"),
        (SWITCH, "A♥ 2♥ 8♥ J♥ K♥", "7♥"),
        (HUIT, "10♥", "A♥ 2♥ 7♥ 8♥ J♥"),
    ],
)
def test_going_out_on_each_special_card(rules, barred, allowed):
    for card in barred.split():
        view = seat_view(table(rules, card, "Q♣"), 0)
        assert (view.barred, view.playable) == (True, ())
    for card in allowed.split():
        hand = moved(table(rules, card, "Q♣"), card)
        assert (hand.outcome.winner, counts(hand), hand.penalty) == (0, [0, 1], 0)


def test_a_barred_last_card_is_no_answer():
    assert moved(table(PESTEN, "2♥ 3♦", "2♣"), "2♥").playable(1) == ()


def test_a_barred_last_card_with_an_empty_stock_is_passed_and_may_block_the_hand():
    rules = replace(SWITCH, reshuffle=False)
    hand = moved(table(rules, "3♥ 4♥ 5♣", "8♥", stock=""), "3♥")
    assert (hand.turn, hand.log[-1].act) == (0, Act.PASSED)
    assert moved(hand, "4♥").outcome.blocked


@pytest.mark.parametrize(
    ("rules", "points"),
    [
        (MAU_MAU, {"7♠": 7, "8♠": 8, "10♠": 10, "J♠": 20, "Q♠": 3, "K♠": 4, "A♠": 11}),
        (PESTEN, {"8♠": 8, "J♠": 50, "Joker": 50, "K♠": 10, "A♠": 1}),
        (SWITCH, {"8♠": 8, "J♠": 10, "A♠": 50}),
    ],
)
def test_the_winner_collects_by_the_presets_own_values(rules, points):
    hand = table(rules, "Q♥", " ".join(points))
    assert {card: seat_view(hand, 1).points(Card(card)) for card in points} == points
    assert moved(hand, "Q♥").outcome.points == sum(points.values())


def test_a_view_says_why_its_fresh_cards_came():
    hand = moved(table(HUIT, "2♥ 3♦", "4♣"), "2♥")
    assert seat_view(hand, 1).fresh_cause == Event(Act.TOOK, 1, "2♥", count=2)
    assert seat_view(hand, 0).fresh_cause is None
    assert seat_view(apply(hand, 1, Catch()), 0).fresh_cause.act is Act.CAUGHT
    assert seat_view(moved(hand, "draw"), 0).fresh_cause.act is Act.DREW


def test_wild_cards_count_in_no_suit():
    view = seat_view(table(replace(CLASSIC, jokers=True), "8♠ 2♠ 3♥ 4♥ Joker", "4♣"), 0)
    assert view.suit_counts() == {"♠": 1, "♥": 2, "♦": 0, "♣": 0}
