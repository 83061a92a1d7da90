"""Each piece of table wisdom, and the reason given for it."""

from dataclasses import replace

import pytest

from bot.engine.cards import Card, Suit
from bot.engine.moves import Act, Draw, Event, Play
from bot.engine.views import public_view, seat_view
from bot.players.normal import Advice, Reason, advise
from bot.players.reading import suits_drawn_on
from tests.rigging import ACTION, CLASSIC, PESTEN, STACKING, SWITCH, move, rig


def advice(mine, top="5♥", players=2, **state):
    others = ["3♠ 4♠"] * (players - 1)
    return advise(seat_view(rig(mine, *others, top=top, stock="6♠ 7♠", **state), 0))


def verdict(mine, **table):
    given = advice(mine, **table)
    return given.move, given.reason


def play(card, suit=None):
    return Play(Card(card), suit and Suit(suit))


def drew(seat, suit, count=1):
    return Event(Act.DREW, seat, Card(f"7{suit}"), Suit(suit), count)


def played(card):
    return Event(Act.PLAYED, 1, Card(card))


@pytest.mark.parametrize("card", ["9♥", "8♣"])
def test_goes_out_and_names_no_suit(card):
    assert verdict(card) == (play(card), Reason.GO_OUT)


def test_draws_when_stuck():
    assert verdict("9♣ K♦") == (Draw(), Reason.STUCK)


def test_keeps_an_eight_while_anything_else_fits():
    assert verdict("8♥ 2♥ K♣") == (play("2♥"), Reason.KEEP_WILD)


def test_keeps_an_eight_to_go_out_on():
    assert verdict("8♥ 2♥") == (play("2♥"), Reason.KEEP_WILD)


def test_speaks_of_no_wild_card_to_a_player_who_has_none():
    assert verdict("2♥ K♣") == (play("2♥"), Reason.ONLY_CARD)


def test_says_to_call_first_until_the_call_is_made():
    assert advice("9♥ K♣", rules=ACTION).call_first
    assert not advice("9♥ K♣", rules=ACTION, called=frozenset({0})).call_first


@pytest.mark.parametrize(
    ("mine", "rules", "best", "reason"),
    [
        ("7♥ Q♥ 3♣", PESTEN, "7♥", Reason.GO_AGAIN),
        ("7♥ 5♣ 3♣", PESTEN, "5♣", Reason.LONG_SUIT),
        ("A♥ Q♥", PESTEN, "A♥", Reason.SPEND_BARRED),
        ("A♥", PESTEN, "draw", Reason.BARRED),
        ("9♥ 9♣ Q♥ 3♣ 4♣", SWITCH, "9♥ 9♣", Reason.SHED_SEVERAL),
    ],
)
def test_knows_the_related_games(mine, rules, best, reason):
    assert verdict(mine, rules=rules) == (move(best), reason)


def test_cancels_a_penalty():
    assert verdict("J♥ 3♣", top="J♠", rules=SWITCH, penalty=5) == (
        play("J♥"),
        Reason.CANCEL_PENALTY,
    )


def test_spends_an_eight_that_could_not_go_out():
    rules = replace(CLASSIC, no_eight_out=True)
    assert verdict("8♣ 2♥", rules=rules) == (play("8♣", "♥"), Reason.SPEND_BARRED)


def test_names_the_suit_it_holds_most_of():
    assert advice("8♠ K♦ 2♣ 3♣") == Advice(
        play("8♠", "♣"), Reason.NAME_SUIT, 2, follower_drew=False
    )


def test_eights_lengthen_no_suit():
    assert advice("8♠ 8♦ K♦ 2♣ 3♣").move.suit is Suit.CLUBS


@pytest.mark.parametrize("suit", "♦♣")
def test_of_two_equal_suits_names_the_one_that_the_next_player_drew_on(suit):
    given = advice("8♠ K♦ 2♣", log=(drew(1, suit),))
    assert given == Advice(play("8♠", suit), Reason.NAME_SUIT, 1, follower_drew=True)


def test_sheds_the_highest_card():
    assert verdict("2♥ K♥ 9♥ 5♣") == (play("K♥"), Reason.SHED_HIGH)


def test_matches_a_rank_to_move_to_its_long_suit():
    assert advice("K♥ 5♣ 2♣ 9♣") == Advice(play("5♣"), Reason.LONG_SUIT, 2, follower_drew=False)


def test_stays_in_its_long_suit_rather_than_shed_more():
    assert verdict("2♥ 3♥ K♣", top="K♥") == (play("3♥"), Reason.LONG_SUIT)


def test_steers_to_a_suit_that_the_next_player_drew_on():
    given = advice("K♥ 9♥ 5♣", log=(drew(1, "♣"),))
    assert given == Advice(play("5♣"), Reason.STEER, 0, follower_drew=True)


@pytest.mark.parametrize(("direction", "card"), [(1, "5♣"), (-1, "5♦")])
def test_steers_against_whoever_is_next(direction, card):
    log = drew(1, "♣"), drew(2, "♦")
    table = {"players": 3, "direction": direction, "log": log}
    assert verdict("K♥ 5♣ 5♦", **table) == (play(card), Reason.STEER)


def test_an_ace_steers_against_the_player_it_turns_to():
    table = {"players": 3, "rules": ACTION, "log": (drew(2, "♥"),)}
    assert verdict("K♥ A♥ 4♣", **table) == (play("A♥"), Reason.STEER)


@pytest.mark.parametrize(
    ("mine", "top", "card"),
    [("K♥ J♥ 4♣", "5♥", "J♥"), ("K♥ J♥ 2♥", "5♥", "2♥"), ("K♠ 2♠ Q♠", "5♠", "Q♠")],
)
def test_attacks_with_its_most_harmful_card(mine, top, card):
    assert verdict(mine, top=top, rules=ACTION) == (play(card), Reason.ATTACK)


def test_passes_a_stacked_penalty_on():
    table = {"top": "2♥", "rules": STACKING, "penalty": 2}
    assert verdict("2♣ K♥", **table) == (play("2♣"), Reason.PASS_PENALTY)


def test_takes_a_penalty_that_it_cannot_answer():
    table = {"top": "2♥", "rules": STACKING, "penalty": 2}
    assert verdict("8♣ K♥", **table) == (Draw(), Reason.TAKE_PENALTY)


@pytest.mark.parametrize(
    ("log", "suits"),
    [
        pytest.param([drew(0, "♣")], "", id="someone else drew"),
        pytest.param([drew(1, "♣"), Event(Act.TIMED_OUT, 1)], "♣", id="a time-out says nothing"),
        pytest.param([drew(1, "♣"), played("2♣")], "♣", id="played the card drawn"),
        pytest.param([drew(1, "♣"), played("2♣"), played("9♣")], "", id="followed later"),
        pytest.param([drew(1, "♣"), played("2♣"), played("8♣")], "♣", id="an eight is no club"),
        pytest.param([drew(1, "♣"), drew(1, "♦")], "♣♦", id="one card fills no gap"),
        pytest.param([drew(1, "♣"), drew(1, "♦", 3)], "♦", id="a run may"),
        pytest.param([drew(1, "♣"), Event(Act.TOOK, 1, count=2)], "", id="so may a penalty"),
    ],
)
def test_remembers_a_draw_until_the_gap_may_be_filled(log, suits):
    public = public_view(rig("K♥", "3♠", top="5♥", log=tuple(log)))
    assert suits_drawn_on(public, 1) == set(suits)
