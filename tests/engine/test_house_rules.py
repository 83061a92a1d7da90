"""Any role on any rank, and the combinations that are refused."""

import pickle
from dataclasses import replace

import pytest
from hypothesis import given

from bot.engine.cards import Card, Rank
from bot.engine.clashes import first_clash
from bot.engine.limits import Clash
from bot.engine.roles import BLACK, CANCEL, JOKER_ROLE, PLAIN, RED, SKIP, WILD, Role, Special
from bot.engine.rules import PRESETS, Rules
from tests.rigging import (
    ACTION,
    CLASSIC,
    COUNTDOWN,
    HOLLYWOOD,
    MAU_MAU,
    PESTEN,
    SWITCH,
    cards,
    counts,
    moved,
    rig,
    usual_target,
    with_role,
)
from tests.strategies import examples, tables

STACKS = Role(draws=2, stacks=True)


def with_ranks(rules, ranks, role):
    for rank in ranks:
        rules = with_role(rules, rank, role)
    return rules


def test_special_cards_are_listed_in_groups_by_rank():
    assert ACTION.chart().specials()[-2:] == (
        Special(Rank.JACK, SKIP),
        Special(Rank.QUEEN, Role(draws=5), ("♠",)),
    )
    assert [s.suits for s in SWITCH.chart().specials() if s.rank is Rank.JACK] == [BLACK, RED]
    assert replace(CLASSIC, jokers=True).chart().specials()[-1] == Special(None, JOKER_ROLE)


def test_a_rank_that_the_deck_lacks_is_not_listed():
    assert with_role(MAU_MAU, Rank.TWO, SKIP).chart().specials() == MAU_MAU.chart().specials()


def test_a_role_on_some_suits_leaves_the_others_as_they_were():
    rules = with_role(ACTION, Rank.JACK, Role(draws=3), RED)
    hand = rig("J♥ J♠ 4♣", "3♣", "4♦", top="J♦", stock="K♠ K♦ K♣ K♥", rules=rules)
    assert (counts(moved(hand, "J♥")), counts(moved(hand, "J♠"))) == ([2, 4, 1], [2, 1, 1])
    assert moved(hand, "J♠").turn == 2


@pytest.mark.parametrize("rules", PRESETS.values(), ids=list(PRESETS))
def test_undoing_a_change_gives_the_preset_back(rules):
    changed = with_role(rules, Rank.TWO, CANCEL)
    assert changed != rules
    assert with_role(changed, Rank.TWO, rules.chart().roles[Card("2♠")]) == rules


@examples(20)
@given(tables)
def test_an_edit_changes_no_other_card(table):
    rules, _ = table
    expected = rules.chart().roles | dict.fromkeys(cards("Q♥ Q♦"), PLAIN)
    assert with_role(rules, Rank.QUEEN, None, RED).chart().roles == expected


def test_a_joker_stays_wild_whatever_its_role():
    assert with_role(PESTEN, None, SKIP).chart().roles[Card.JOKER] == Role(wild=True, skips=True)
    assert with_role(PESTEN, None, None).chart().roles[Card.JOKER] == WILD


def test_rules_have_only_the_specials_that_they_were_given():
    assert replace(ACTION, specials=()).chart().specials() == ()


def test_the_chart_is_shared_by_equal_rules_and_never_copied():
    assert Rules().chart() is CLASSIC.chart()
    assert b"Chart" not in pickle.dumps(CLASSIC)
    assert replace(CLASSIC, jokers=True).chart().deck != CLASSIC.chart().deck


@pytest.mark.parametrize("rules", PRESETS.values(), ids=list(PRESETS))
def test_every_preset_can_be_dealt_at_every_size(rules):
    sizes = range(2, rules.max_players + 1)
    assert {first_clash(rules, usual_target(rules), players) for players in sizes} == {None}


MIXED = replace(CLASSIC, mixed_stacking=True)


@pytest.mark.parametrize(
    ("rules", "target", "hands", "clash"),
    [
        (CLASSIC, 100, 20, None),
        (CLASSIC, 100, 21, Clash.HANDS_OUT_OF_RANGE),
        (HOLLYWOOD, 100, 3, Clash.HOLLYWOOD_NEEDS_TARGET),
        (COUNTDOWN, 100, 0, Clash.COUNTDOWN_HAS_NO_SCORE),
        (COUNTDOWN, 0, 3, Clash.COUNTDOWN_HAS_NO_SCORE),
        (replace(COUNTDOWN, hollywood=True), 0, 0, Clash.COUNTDOWN_HAS_NO_SCORE),
        (replace(COUNTDOWN, countdown=3), 0, 0, None),
        (replace(COUNTDOWN, countdown=2), 0, 0, Clash.COUNTDOWN_OUT_OF_RANGE),
        (replace(COUNTDOWN, countdown=9), 0, 0, Clash.COUNTDOWN_OUT_OF_RANGE),
        (with_role(CLASSIC, Rank.ACE, WILD, RED), 0, 0, Clash.TWO_WILD_RANKS),
        (with_role(COUNTDOWN, Rank.KING, WILD), 0, 0, Clash.TWO_WILD_RANKS),
        (with_ranks(MAU_MAU, list(map(Rank, "9QKA")), SKIP), 0, 0, None),
        (with_ranks(MAU_MAU, list(Rank), SKIP), 0, 0, Clash.NO_STARTER),
        (with_ranks(MIXED, list(Rank)[:5], STACKS), 0, 0, None),
        (with_ranks(MIXED, list(Rank)[:6], STACKS), 0, 0, Clash.TOO_MANY_PLAYABLE),
        (replace(MAU_MAU, deal=7), 0, 0, None),
        (replace(MAU_MAU, deal=7, decks=1), 0, 0, Clash.TOO_FEW_CARDS),
    ],
)
def test_what_four_players_are_refused(rules, target, hands, clash):
    assert first_clash(rules, target, 4, hands) is clash
