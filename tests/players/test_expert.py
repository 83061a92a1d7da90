"""What the search finds that table wisdom does not."""

from dataclasses import replace
from random import Random

import pytest

from bot.engine.cards import Card, Suit
from bot.engine.hand import deal
from bot.engine.moves import Act, Draw, Event, Play
from bot.engine.rules import PRESETS
from bot.engine.scoring import Outcome, Sheet
from bot.engine.views import seat_view
from bot.players.choice import choose
from bot.players.expert import best_plan, plans
from bot.players.guesses import Guesser
from bot.players.levels import Level
from bot.players.odds import hand_worth
from bot.players.playout import Playout
from tests.rigging import CLASSIC, DRAW_ONE, rig_endgame


def endgame(*laid_out, **state):
    return seat_view(rig_endgame(*laid_out, **state), 0)


def expert_moves(view):
    return {choose(Level.EXPERT, view, seed) for seed in range(3)}


def test_counts_cards_to_stop_an_opponent_going_out():
    view = endgame("9♥ 5♣", "Q♥", top="5♥")
    assert choose(Level.NORMAL, view, 0) == Play(Card("9♥"))
    assert expert_moves(view) == {Play(Card("5♣"))}


def test_names_a_suit_that_the_opponent_cannot_follow():
    view = endgame("8♠ 3♦ 4♦ 9♣", "K♦", top="5♥")
    assert choose(Level.NORMAL, view, 0).suit is Suit.DIAMONDS
    assert expert_moves(view) == {Play(Card("8♠"), Suit.CLUBS)}


@pytest.mark.parametrize(("rules", "move"), [(CLASSIC, Draw()), (DRAW_ONE, Play(Card("9♥")))])
def test_draws_by_choice_where_allowed_when_its_only_play_would_lose(rules, move):
    # The 9♥ loses wherever the 2♥ lies. Drawing the 5♣ would let all three cards run out.
    view = endgame("9♥ 9♣", "2♥", top="5♥", stock="5♣", rules=rules)
    assert expert_moves(view) == {move}


def test_goes_out_rather_than_draw():
    assert expert_moves(endgame("9♥", "2♣", top="5♥", stock="8♣")) == {Play(Card("9♥"))}


@pytest.mark.parametrize(("lacks", "holds"), ["♣♦", "♦♣"])
def test_reads_the_log_to_tell_which_unseen_card_is_held(lacks, holds):
    log = (Event(Act.DREW, 1, Card(f"7{lacks}"), Suit(lacks)),)
    view = endgame("5♣ 5♦", f"K{holds}", top="5♥", stock=f"Q{lacks}", log=log)
    assert expert_moves(view) == {Play(Card(f"5{lacks}"))}


def test_in_a_match_it_sheds_points_from_a_hand_that_is_lost():
    view = endgame("8♠ 2♥ 3♠ 4♠", "8♦", top="5♥")
    assert expert_moves(view) == {Play(Card("2♥"))}
    sheet = Sheet.blank(CLASSIC.scoring(100), 2).after(Outcome(1, 60))
    assert {move.card for move in expert_moves(replace(view, sheet=sheet))} == {"8♠"}


def test_it_does_not_draw_by_choice_for_nothing():
    view = endgame("9♥ 9♣", "8♦", top="5♥", stock="8♣")
    rng = Random(1)
    guesser, playout = Guesser(view, rng), Playout(view, rng.shuffle)
    # The hand is lost either way, and the draw is listed first, where it would win a tie.
    best = best_plan(plans(view, Draw()), guesser, playout, hand_worth(0, 2), 100)
    assert best.move == Play(Card("9♥"))


@pytest.mark.parametrize(("gain", "card"), [(0.005, "9♥"), (0.02, "2♥")])
def test_it_leaves_the_first_move_only_for_more_than_the_margin(gain, card):
    # The opponent goes out next, and scores whichever card is kept.
    view = endgame("9♥ 2♥", "8♦", top="5♥")
    rng = Random(1)
    guesser, playout = Guesser(view, rng), Playout(view, rng.shuffle)
    options = plans(view, Play(Card("9♥")))
    best = best_plan(options, guesser, playout, lambda end: gain * (end[1] == 9), 100, margin=0.01)
    assert best.move == Play(Card(card))


@pytest.mark.parametrize("rules", PRESETS.values(), ids=list(PRESETS))
def test_a_search_does_about_the_same_work_however_long_the_hands_are(rules):
    rng = Random(1)
    views = (seat_view(deal(rules, 2, 0, rng), 0) for _ in range(100))
    view = next(view for view in views if len(view.playable) > 2)
    guesser, playout = Guesser(view, rng), Playout(view, rng.shuffle)
    best_plan(plans(view, view.moves()[0]), guesser, playout, lambda _: 0, 5000, margin=0)
    assert 5000 <= playout.steps < 6000
