"""`actions` and `stacking` still work as arguments and attributes, though only roles are kept."""

import pickle
from dataclasses import replace

from bot.engine.actions import ACTION_CARDS
from bot.engine.cards import Card, Rank
from bot.engine.roles import PLAIN, SKIP, WILD, Role, Special
from bot.engine.rules import Clash, Preset, Rules
from tests.rigging import ACTION, CLASSIC, MAU_MAU, PESTEN

TWOS = frozenset({"twos"})


def test_they_can_be_given_by_position():
    rules = Rules(Preset.CLASSIC, None, None, False, False, True, TWOS, True, True)
    assert (rules.actions, rules.stacking, rules.last_card_call) == (TWOS, True, True)
    assert rules.roles()[Card("2♣")] == Role(draws=2, stacks=True)


def test_they_add_to_the_specials_given_with_them():
    rules = Rules(actions=TWOS, specials=(Special(Rank.JACK, SKIP),))
    assert rules.specials == (Special(Rank.TWO, Role(draws=2)), Special(Rank.JACK, SKIP))


def test_the_attributes_follow_the_roles():
    assert (PESTEN.actions, PESTEN.stacking) == ({"twos", "aces"}, True)
    assert (CLASSIC.actions, CLASSIC.stacking) == (frozenset(), False)
    assert ACTION.action_cards == ACTION_CARDS
    assert ACTION.action_of(Card("Q♠")).name == "queen of spades"
    assert ACTION.action_of(Card("Q♥")) is None


def test_replace_switches_them_off_and_otherwise_keeps_them():
    copy = pickle.loads(pickle.dumps(replace(ACTION, deal=8)))
    assert copy.specials == ACTION.specials
    assert replace(copy, actions=TWOS).roles()[Card("J♣")] == PLAIN
    assert replace(copy, specials=()).actions == ACTION.actions


def test_a_wild_card_is_only_wild_again_once_its_action_is_off():
    skipping = replace(MAU_MAU, actions=frozenset({"jacks"}))
    assert replace(skipping, actions=frozenset()).roles()[Card("J♣")] == WILD


def test_stacking_may_be_asked_for_before_the_twos_are():
    early = replace(CLASSIC, stacking=True)
    assert (early.stacking, early.clash(100, 2)) == (True, Clash.NOTHING_TO_STACK)
    assert replace(early, actions=TWOS) == Rules(actions=TWOS, stacking=True)
