"""Countdown: a wild rank and a deal of one's own, and a match without points."""

from dataclasses import replace
from random import Random

from bot.engine.cards import Card
from bot.engine.hand import deal
from bot.engine.match import Match
from bot.engine.roles import PLAIN, WILD
from bot.engine.scoring import Outcome, Sheet, places
from bot.engine.views import seat_view
from tests.rigging import COUNTDOWN, cards, counts, moved, rig


def test_each_player_has_only_their_own_wild_rank():
    hand = rig("8♣ 5♣ 2♦", "8♥ 5♥ 8♠ 3♦", top="9♥", stock="K♠", rules=COUNTDOWN, numbers=(8, 5))
    assert hand.playable(0) == ("8♣",)
    assert [seat_view(hand, seat).role(Card("5♣")) for seat in (0, 1)] == [PLAIN, WILD]
    # On the named suit, the other player's eights are no more than their suits.
    assert moved(hand, "8♣ ♠").playable(1) == cards("8♠ 5♥")


def test_the_ace_is_wild_on_one():
    assert {card.rank for card in COUNTDOWN.chart(1).wild} == {"A"}


def test_any_card_may_start_but_a_joker():
    rules = replace(COUNTDOWN, jokers=True)
    assert {deal(rules, 2, 0, Random(seed)).top.rank for seed in range(150)} == {
        card.rank for card in COUNTDOWN.chart().deck
    }


def test_it_draws_until_a_card_fits():
    hand = moved(rig("2♣", "3♠", top="9♥", stock="K♠ 8♦ 4♥", rules=COUNTDOWN), "draw")
    assert (hand.turn, hand.fresh[0]) == (0, cards("K♠ 8♦"))


def test_whoever_goes_out_drops_by_one_and_a_latecomer_starts_at_the_top():
    hand = rig("3♥", "8♠ 7♠", top="9♥", stock="K♠", rules=COUNTDOWN)
    match = Match(moved(hand, "3♥"), Sheet.blank(COUNTDOWN.scoring(0), 2).after(Outcome(0, 57)))
    assert match.hand.outcome == Outcome(0, 57)
    hand = match.next_hand(3, Random(1)).hand
    assert (hand.numbers, counts(hand)) == ((7, 8, 8), [7, 8, 8])


def test_a_blocked_hand_moves_nobody():
    outcome = moved(rig("3♥ 2♣", "K♣", top="9♥", rules=COUNTDOWN, reshuffles=2), "3♥").outcome
    assert outcome == Outcome(None, 0, blocked=True)
    assert Sheet.blank(COUNTDOWN.scoring(0), 2).after(outcome).numbers == (8, 8)


def test_going_out_on_one_wins_and_the_others_are_placed_by_number_not_points():
    sheet = Sheet.blank(replace(COUNTDOWN, countdown=3).scoring(0), 3)
    for winner, points in [(1, 5), (1, 5), (2, 900), (0, 1), (0, 1), (0, 1)]:
        assert not sheet.finished
        sheet = sheet.after(Outcome(winner, points))
    assert (sheet.winner, sheet.numbers, sheet.points(2)) == (0, (0, 1, 2), 900)
    assert places(map(sheet.standing, sheet.seats)) == (1, 2, 3)
