"""The fast playout is held to the engine: its moves are replayed there, to the same end."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given

from bot.engine import turns
from bot.engine.moves import Act, Draw, Pass
from bot.engine.views import seat_view
from bot.players import bits
from bot.players.expert import plans
from bot.players.playout import Plan, Playout
from tests.rigging import SWITCH, move, moved, rig
from tests.strategies import examples, played_hands, seeds, with_each_preset


@pytest.fixture(autouse=True)
def reshuffles_sort(monkeypatch):
    """Both sides sort where they would shuffle, and so draw the same cards afterwards."""

    class Sorter(Random):
        def shuffle(self, cards):
            cards.sort()

    monkeypatch.setattr(turns, "Random", Sorter)


def play_out(hand, plan, hoards=False, orders=None):
    view = seat_view(hand, hand.turn)
    taken = mine = bits.pack(view.cards)
    taken |= bits.pack(hand.discards, taken)
    hands, stock = [], []
    for seat, held in enumerate(hand.held):
        hands.append(mine if seat == hand.turn else bits.pack(held, taken))
        taken |= hands[-1]
    for card in hand.stock:
        stock.append(bits.pack([card], taken))
        taken |= stock[-1]
    record = []
    playout = Playout(view, lambda cards: cards.sort(key=bits.card_of), hoards=hoards)
    drawn = [[stock[n] for n in order] for order in orders] if orders else [stock] * len(hands)
    result = playout.play(hands, drawn, plan, record)
    return result, [move for _, move in record if move]


def replay(hand, moves):
    """The engine raises on an illegal move, and on any move after the end."""
    for each in moves:
        hand = forced_draws(hand)
        hand = turns.apply(hand, hand.turn, each)
    return forced_draws(hand)


def forced_draws(hand):
    while not hand.outcome and not hand.playable(hand.turn):
        hand = turns.apply(hand, hand.turn, Draw())
    return hand


def test_playouts_end_as_the_engine_says_under_any_rules():
    seen = Counter()

    @examples(50)
    @with_each_preset(0)
    @given(played_hands(), seeds)
    def check(positions, seed):
        rng = Random(seed)
        choices = [hand for hand in positions[:-1] if hand.playable(hand.turn)]
        for hand in rng.sample(choices, min(4, len(choices))):
            view = seat_view(hand, hand.turn)
            plan = rng.choice(plans(view, rng.choice(view.moves())))
            result, moves = play_out(hand, plan, hoards=rng.random() < 0.5)
            end = replay(replace(hand, log=()), moves)
            assert type(moves[0]) is type(plan.move)
            assert end.outcome, "the playout stopped early"
            assert (end.outcome.winner, end.outcome.points) == result
            seen.update({event.act for event in end.log})
            seen["several"] += any(event.under for event in end.log)
            seen["joker"] += "Joker" in end.discards
            seen["blocked"] += end.outcome.blocked
            seen["countdown"] += bool(end.numbers)
            seen["two decks"] += end.rules.decks_used(len(end.held)) == 2

    check()
    acts = set(Act) - {Act.CALLED, Act.CAUGHT, Act.TIMED_OUT}
    kinds = *acts, "several", "joker", "blocked", "countdown", "two decks"
    assert [kind for kind in kinds if not seen[kind]] == []


@pytest.mark.parametrize(("theirs", "winner"), [("3♣", 1), ("4♣", None), ("6♣", 0)])
def test_a_blocked_hand_goes_to_the_lowest_value(theirs, winner):
    hand = rig("4♦ 9♥", theirs, top="5♥")
    assert play_out(hand, Plan(seat_view(hand, 0).moves()[0]))[0][0] == winner


def test_a_plan_to_draw_on_stops_at_the_first_card_that_fits():
    hand = rig("9♥ 4♦", "3♣", top="5♥", stock="K♠ 2♣ 7♥ 6♥")
    _, moves = play_out(hand, Plan(Draw(), until_fit=True))
    assert [move == Draw() for move in moves[:4]] == [True, True, True, False]


def test_each_seat_draws_the_first_card_left_in_its_own_order():
    hand = rig("9♥ 4♦", "3♣", top="5♥", stock="K♥ 2♥ 7♥ 6♥")
    _, moves = play_out(hand, Plan(move("9♥")), orders=[(2, 1, 0, 3), (2, 3, 0, 1)])
    assert moves[:4] == [move("9♥"), move("7♥"), move("2♥"), move("6♥")]


def test_a_plan_to_pass_keeps_the_card_and_hands_the_turn_on():
    hand = moved(rig("9♣ 4♦", "3♥", top="5♥", stock="7♥", rules=SWITCH), "draw")
    result, moves = play_out(hand, Plan(Pass()))
    assert result == (1, replay(hand, moves).outcome.points) == (1, 20)


def test_three_skips_among_three_players_come_round_to_their_own():
    hand = rig("8♥ 8♠ 8♣ 3♣", "4♣", "5♣", top="5♥", stock="K♠", rules=SWITCH)
    result, moves = play_out(hand, Plan(move("8♥ 8♠ 8♣")))
    assert result[0] == replay(hand, moves).outcome.winner == 0
