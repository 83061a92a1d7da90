"""The rulings common to every preset, and those of Classic and Draw One."""

from dataclasses import replace
from random import Random

import pytest

from bot.engine.cards import DECK, Suit
from bot.engine.clashes import first_clash
from bot.engine.hand import deal, turn_starter
from bot.engine.limits import Clash
from bot.engine.match import Match
from bot.engine.moves import Act, Draw, IllegalMove
from bot.engine.turns import apply
from bot.engine.views import public_view
from tests.rigging import CLASSIC, DRAW_ONE, HOLLYWOOD, cards, counts, moved, rig


def test_a_deck_is_the_52_cards_written_rank_then_suit():
    assert len(set(DECK)) == 52
    assert {"Q♥", "10♣", "A♦"} <= set(DECK)


@pytest.mark.parametrize(
    ("rules", "players", "each", "total"),
    [
        (CLASSIC, 2, 7, 52),
        (CLASSIC, 3, 5, 52),
        (CLASSIC, 5, 5, 52),
        (CLASSIC, 6, 5, 104),
        (CLASSIC, 7, 5, 104),
        (DRAW_ONE, 2, 7, 52),
        (DRAW_ONE, 4, 7, 52),
    ],
)
def test_the_deal(rules, players, each, total):
    hand = deal(rules, players, 0, Random(1))
    assert counts(hand) == [each] * players
    assert len(hand.stock) == total - each * players - 1


def test_an_eight_turned_as_starter_goes_into_the_middle_as_often_as_needed():
    starter, stock = turn_starter(list(cards("8♠ 8♥ 2♣ 3♣ 4♣ 5♣ 6♣")), CLASSIC.chart().starters)
    assert (starter, stock) == ("2♣", cards("3♣ 4♣ 8♠ 8♥ 5♣ 6♣"))


@pytest.mark.parametrize(("rules", "leads"), [(CLASSIC, [1, 2, 0]), (DRAW_ONE, [0, 0, 0])])
def test_who_plays_first(rules, leads):
    match = Match.start(rules, 100, 3, Random(1))
    assert match.hand.turn == 0
    for lead in leads:
        match = match.next_hand(3, Random(1))
        assert match.hand.turn == lead


@pytest.mark.parametrize(
    ("rules", "target", "players", "clash"),
    [
        (CLASSIC, 5000, 7, None),
        (CLASSIC, 100, 8, Clash.TOO_MANY_PLAYERS),
        (DRAW_ONE, 100, 5, Clash.TOO_MANY_PLAYERS),
        (HOLLYWOOD, 0, 2, Clash.HOLLYWOOD_NEEDS_TARGET),
        (replace(CLASSIC, deal=8, decks=1), 100, 7, Clash.TOO_FEW_CARDS),
    ],
)
def test_what_can_be_dealt(rules, target, players, clash):
    assert first_clash(rules, target, players) is clash


def test_a_card_must_share_suit_or_rank_or_be_an_eight():
    hand = rig("3♥ 9♣ 8♠ 4♦", "5♣", top="9♥", stock="K♠")
    assert set(hand.playable(0)) == set(cards("3♥ 9♣ 8♠"))
    with pytest.raises(IllegalMove, match="DOES_NOT_FIT"):
        moved(hand, "4♦")


def test_play_goes_round_in_seat_order():
    hand = rig("3♥ 2♣", "4♥ 2♦", "5♥ 2♠", top="9♥", stock="K♠")
    for card, turn in (("3♥", 1), ("4♥", 2), ("5♥", 0)):
        hand = moved(hand, card)
        assert hand.turn == turn
    with pytest.raises(IllegalMove, match="OUT_OF_TURN"):
        apply(hand, 1, Draw())


@pytest.mark.parametrize("suit", Suit)
def test_an_eight_names_any_suit_and_then_only_that_suit_or_an_eight_follows(suit):
    hand = moved(rig("8♦ 2♣", "3♠ 3♥ 3♦ 3♣ 8♠", top="9♥", stock="K♠"), f"8♦ {suit}")
    assert set(hand.playable(1)) == {f"3{suit}", "8♠"}


def test_card_and_suit_are_one_move():
    hand = rig("8♦ 2♥", "3♠", top="9♥", stock="K♠")
    with pytest.raises(IllegalMove, match="SUIT_NEEDED"):
        moved(hand, "8♦")
    with pytest.raises(IllegalMove, match="SUIT_NOT_WANTED"):
        moved(hand, "2♥ ♣")


def test_the_named_suit_holds_through_draws_and_passes():
    hand = moved(rig("8♦ 2♦", "3♠", "4♣ 5♦", top="9♥", stock="K♠"), "8♦ ♣", "draw")
    assert hand.log[-1].act is Act.PASSED
    assert (hand.turn, hand.playable(2)) == (2, ("4♣",))


def test_the_last_card_wins_at_once_and_as_an_eight_names_no_suit():
    hand = moved(rig("8♦", "3♠", top="9♥", stock="K♠"), "8♦")
    assert (hand.outcome.winner, hand.named) == (0, None)
    with pytest.raises(IllegalMove, match="HAND_OVER"):
        moved(hand, "draw")


def test_with_an_empty_stock_whoever_can_play_must():
    with pytest.raises(IllegalMove, match="MUST_PLAY"):
        moved(rig("3♥ 2♣", "3♠", top="9♥"), "draw")


def test_classic_draws_until_a_card_fits_and_the_turn_goes_on():
    hand = moved(rig("2♣", "3♠", top="9♥", stock="K♠ Q♦ 4♥ 5♥"), "draw")
    assert (hand.turn, hand.fresh[0], hand.stock) == (0, cards("K♠ Q♦ 4♥"), ("5♥",))


def test_classic_draws_one_card_by_choice():
    hand = moved(rig("2♥", "3♠", top="9♥", stock="K♠ Q♦ 4♥"), "draw")
    assert (hand.turn, counts(hand)) == (0, [2, 1])


def test_draw_one_allows_no_draw_by_choice():
    with pytest.raises(IllegalMove, match="MUST_PLAY"):
        moved(rig("2♥ 3♣", "3♠", top="9♥", stock="K♠", rules=DRAW_ONE), "draw")


def test_draw_one_ends_the_turn_on_a_miss_and_demands_a_card_that_fits():
    hand = moved(rig("2♣", "3♠", top="9♥", stock="K♠ 4♥ 5♥", rules=DRAW_ONE), "draw")
    assert (hand.turn, counts(hand)) == (1, [2, 1])
    hand = moved(hand, "draw")
    assert (hand.turn, hand.playable(1), hand.may_draw()) == (1, ("4♥",), False)


def test_hands_are_shown_only_when_the_hand_is_over():
    hand = rig("3♥", "3♠ K♦", top="9♥", stock="K♠")
    assert public_view(hand).shown == ()
    assert public_view(moved(hand, "3♥")).shown == ((), cards("3♠ K♦"))


RESHUFFLING = replace(CLASSIC, reshuffle=True)


def test_a_reshuffle_keeps_the_top_card_and_the_named_suit():
    hand = moved(rig("8♦ 2♦", "3♠", top="4♣ 5♣ 9♣", rules=RESHUFFLING), "8♦ ♣", "draw")
    assert (hand.discards, hand.suit, len(hand.stock)) == (("8♦",), "♣", 2)
    assert len(hand.playable(1)) == 1


@pytest.mark.parametrize(("done", "may"), [(1, True), (2, False)])
def test_at_most_two_reshuffles_a_hand(done, may):
    assert rig("2♥", "3♠", top="4♣ 9♥", rules=RESHUFFLING, reshuffles=done).may_draw() is may


def test_with_no_going_out_on_an_eight_a_last_eight_is_unplayable():
    hand = rig("8♦", "3♠", top="9♥", stock="K♠ Q♠", rules=replace(CLASSIC, no_eight_out=True))
    with pytest.raises(IllegalMove, match="DOES_NOT_FIT"):
        moved(hand, "8♦")
    assert moved(hand, "draw").playable(0) == ("8♦",)


def test_each_deal_and_each_reshuffle_of_it_has_an_order_of_its_own():
    def reshuffled(seed, done):
        hand = rig("2♥", "3♠", top=" ".join(DECK[26:]), rules=RESHUFFLING, reshuffles=done)
        return moved(replace(hand, seed=deal(CLASSIC, 2, 0, Random(seed)).seed), "draw").stock

    assert len({reshuffled(seed, done) for seed in (1, 2) for done in (0, 1)}) == 4


def test_move_and_turn_numbers_run_on_from_hand_to_hand():
    match = Match.start(CLASSIC, 100, 2, Random(1))
    ended = moved(rig("3♥", "3♠", top="9♥", move_number=40, turn_number=30), "3♥")
    hand = replace(match, hand=ended).next_hand(2, Random(1)).hand
    assert hand.move_number > ended.move_number > 40
    assert hand.turn_number > ended.turn_number > 30
