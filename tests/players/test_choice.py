"""What holds at every level: legal moves, chosen from the seat's view and the seed alone."""

from random import Random

import pytest
from hypothesis import given

from bot.engine.cards import Card, Suit
from bot.engine.match import Match
from bot.engine.moves import Draw, Play
from bot.engine.rules import PRESETS
from bot.engine.scoring import Sheet
from bot.engine.views import seat_view
from bot.players import expert
from bot.players.choice import choose
from bot.players.levels import Level
from tests.rigging import reshuffle_hidden, rig, usual_target
from tests.strategies import examples, positions, seeds


@pytest.fixture(autouse=True)
def shallow_search(monkeypatch):
    """Noise shows a leak or an illegal option sooner than a deep search would."""
    monkeypatch.setattr(expert, "STEPS", 150)


@examples(25)
@given(positions(), seeds)
def test_every_level_makes_a_legal_move_that_hidden_cards_never_change(hand, seed):
    sheet = Sheet.blank(hand.rules.scoring(100), len(hand.held))
    view = seat_view(hand, hand.turn, sheet)
    other = seat_view(reshuffle_hidden(hand, hand.turn, Random(seed)), hand.turn, sheet)
    for level in Level:
        move = choose(level, view, seed)
        assert move in view.moves()
        assert move == choose(level, other, seed)


@pytest.mark.parametrize("rules", PRESETS.values(), ids=list(PRESETS))
@pytest.mark.parametrize("players", [3, 7])
def test_the_three_levels_finish_a_hand_of_every_preset(rules, players):
    match = Match.start(rules, usual_target(rules), min(players, rules.max_players), Random(1))
    while not match.hand.outcome and (seed := match.hand.move_number) < 1000:
        seat = match.hand.turn
        view = seat_view(match.hand, seat, match.sheet)
        match = match.after(seat, choose(list(Level)[seat % 3], view, seed))
    assert match.hand.outcome


def test_easy_plays_any_card_that_fits_and_never_draws_by_choice():
    view = seat_view(rig("9♥ 5♣ 8♦ K♠", "3♣", top="5♥", stock="2♦"), 0)
    assert Draw() in view.moves()
    assert {choose(Level.EASY, view, seed) for seed in range(200)} == {
        Play(Card("9♥")),
        Play(Card("5♣")),
        *(Play(Card("8♦"), suit) for suit in Suit),
    }


def test_easy_plays_an_eight_no_more_often_than_another_card():
    view = seat_view(rig("9♥ 8♦", "3♣", top="5♥"), 0)
    eights = sum(choose(Level.EASY, view, seed).card.is_eight for seed in range(400))
    assert 160 < eights < 240
