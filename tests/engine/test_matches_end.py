"""Every match ends, whatever rules the editor has accepted."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

import pytest

from bot.engine.cards import Rank
from bot.engine.clashes import first_clash
from bot.engine.limits import MAX_DRAWN_IN_A_ROW, Clash
from bot.engine.match import Match
from bot.engine.roles import AGAIN, PLAIN, SKIP
from bot.engine.rules import PRESETS
from bot.engine.scoring import Outcome, Sheet
from bot.engine.views import seat_view
from bot.players.easy import any_card
from bot.tables import editing, switches
from bot.tables.refusals import Refused
from bot.tables.snapshot import dump_terms, load_terms
from bot.tables.terms import Terms
from tests.rigging import CLASSIC, COUNTDOWN, HOLLYWOOD, with_role

DRAWN = Outcome(None, 0, blocked=True)
# The longest matches here take 19 wins, and at most five hands go by for each.
MOST_HANDS = 19 * MAX_DRAWN_IN_A_ROW


def every_rank(rules, role):
    for rank in Rank:
        rules = with_role(rules, rank, role)
    return rules


ALL_SKIP = replace(every_rank(COUNTDOWN, SKIP), no_special_out=True)


def edited_terms(rng, players):
    """A short match after a host's random edits, which lean towards barring every last card."""
    terms = Terms()

    def attempt(edit, *arguments):
        nonlocal terms
        with suppress(Refused):
            edited = edit(terms, *arguments)
            edited.check(players)
            terms = edited

    attempt(Terms.with_rules, rng.choice((COUNTDOWN, rng.choice(list(PRESETS.values())))))
    if terms.rules.countdown:
        attempt(editing.with_countdown, 3)
    attempt(partial(replace, **rng.choice(({"target": 0}, {"target": 50}, {"hands": 2}))))
    attempt(switches.with_switches, (), [rng.choice(list(switches.DECKS))])
    for name in rng.sample(switches.RULE_SWITCHES, 6):
        attempt(switches.with_switches, *rng.choice((((), [name]), ([name], ()))))
    attempt(switches.with_switches, (), [rng.choice(("no_special_out", "no_again_out"))])
    roles = rng.choice((["again"], sorted(set(editing.ROLES) - {"plain", "wild", "cancel"})))
    for rank in rng.sample(list(Rank), rng.choice((3, 12, 13, 13))):
        attempt(editing.with_card_role, rank, "all", rng.choice(roles))
    return terms


@pytest.mark.parametrize("seed", range(40))
def test_every_rule_set_that_the_editor_accepts_ends(seed):
    rng = Random(seed)
    players = rng.randint(2, 7)
    terms = edited_terms(rng, players)
    match = Match.start(terms.rules, terms.target, players, rng, terms.hands)
    while not match.sheet.finished:
        hand = match.hand
        assert match.hand_number <= MOST_HANDS, terms
        assert len(hand.log) < 5000, terms
        if hand.outcome:
            match = match.next_hand(players, rng)
        else:
            match = match.after(hand.turn, any_card(seat_view(hand, hand.turn), rng))


@pytest.mark.parametrize(
    ("rules", "clash"),
    [
        (ALL_SKIP, Clash.NO_WAY_OUT),
        (replace(every_rank(COUNTDOWN, AGAIN), no_again_out=True), Clash.NO_WAY_OUT),
        # The only ordinary rank turns wild, and so special, for a seat that reaches 3.
        (with_role(ALL_SKIP, Rank.THREE, PLAIN), Clash.NO_WAY_OUT),
        (with_role(ALL_SKIP, Rank.NINE, PLAIN), None),
        (replace(ALL_SKIP, no_special_out=False), None),
        # For points, the lowest seat wins a blocked hand.
        (replace(ALL_SKIP, countdown=0), None),
    ],
)
def test_countdown_is_refused_where_nobody_could_go_out(rules, clash):
    assert first_clash(rules, 0, 2) is clash


def test_rules_that_are_now_refused_still_load():
    terms = Terms(ALL_SKIP, target=0)
    assert load_terms(dump_terms(terms)) == terms


@pytest.mark.parametrize(
    ("rules", "target", "hands"),
    [(COUNTDOWN, 0, 0), (CLASSIC, 100, 0), (CLASSIC, 0, 3), (HOLLYWOOD, 100, 0)],
)
def test_five_drawn_hands_in_a_row_end_a_match_as_it_stands(rules, target, hands):
    sheet = Sheet.blank(rules.scoring(target, hands), 3)
    for outcome in [DRAWN] * 4 + [Outcome(1, 10)] + [DRAWN] * 5:
        assert not sheet.finished
        sheet = sheet.after(outcome)
    assert (sheet.finished, sheet.winner) == (True, 1)
