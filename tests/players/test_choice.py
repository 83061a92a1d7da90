"""What holds at every level: legal moves, chosen from the seat's view and the seed alone."""

from random import Random

import pytest

from bot.engine.cards import Card, Suit
from bot.engine.hand import deal
from bot.engine.moves import Draw, Play
from bot.engine.rules import PRESETS
from bot.engine.turns import apply
from bot.engine.views import seat_view
from bot.players import expert
from bot.players.choice import choose
from bot.players.levels import Level
from tests.rigging import random_hand, random_rules, reshuffle_hidden, rig


@pytest.fixture(autouse=True)
def shallow_search(monkeypatch):
    """Noise shows a leak or an illegal option sooner than a deep search would."""
    monkeypatch.setattr(expert, "PLAYOUTS", 1)
    monkeypatch.setattr(expert, "ROUND", 2)


def positions(seed, count):
    """Random play reaches bluffs, catches and huge hands that no level would."""
    *unfinished, _ = random_hand(seed)
    return Random(seed).sample(unfinished, min(count, len(unfinished)))


def play_to_the_end(level, rules, players, seed):
    rng = Random(seed)
    hand = deal(rules, players, 0, rng)
    for _ in range(1000):
        hand = apply(
            hand, hand.turn, choose(level, seat_view(hand, hand.turn), rng.getrandbits(32))
        )
        if hand.outcome:
            return
    pytest.fail(f"seed {seed}: the hand never ended")


@pytest.mark.parametrize("level", Level)
def test_changing_hidden_cards_never_changes_a_seeded_choice(level):
    for seed in range(25):
        for hand in positions(seed, 4):
            other = reshuffle_hidden(hand, hand.turn, Random(seed))
            moves = {choose(level, seat_view(each, hand.turn), seed) for each in (hand, other)}
            assert len(moves) == 1, f"seed {seed}"


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("preset", PRESETS)
def test_every_level_plays_every_preset_legally(level, preset):
    rules = PRESETS[preset]
    for players in (2, 3, rules.max_players):
        play_to_the_end(level, rules, players, seed=players)


@pytest.mark.parametrize("level", Level)
def test_every_level_plays_any_options_legally(level):
    for seed in range(20):
        play_to_the_end(level, *random_rules(Random(seed)), seed)


@pytest.mark.parametrize("level", Level)
def test_every_level_can_take_over_any_position(level):
    for seed in range(25, 55):
        for hand in positions(seed, 6):
            view = seat_view(hand, hand.turn)
            assert choose(level, view, seed) in view.moves(), f"seed {seed}"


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
