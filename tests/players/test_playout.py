"""The fast playout is held to the engine: its moves are replayed there, to the same end."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from bot.engine import rules as engine_rules
from bot.engine import turns
from bot.engine.actions import ACTION_CARDS, ActionCard
from bot.engine.cards import Rank, Suit
from bot.engine.moves import Act, Draw
from bot.engine.views import seat_view
from bot.players import bits
from bot.players.expert import plans
from bot.players.playout import Plan, Playout
from tests.rigging import ACTION, random_hand, random_rules, rig


@pytest.fixture(autouse=True)
def reshuffles_sort(monkeypatch):
    """Both sides sort where they would shuffle, and so draw the same cards afterwards."""

    class Sorter(Random):
        def shuffle(self, cards):
            cards.sort()

    monkeypatch.setattr(turns, "Random", Sorter)


def play_out(hand, plan):
    view = seat_view(hand, hand.turn)
    taken = mine = bits.pack(view.cards)
    taken |= bits.pack(hand.discards, taken)
    hands, stock = [], []
    for seat, held in enumerate(hand.held):
        hands.append(mine if seat == hand.turn else bits.pack(held, taken))
        taken |= hands[-1]
    for card in reversed(hand.stock):
        stock.append(bits.pack([card], taken))
        taken |= stock[-1]
    record = []
    playout = Playout(view, lambda cards: cards.sort(key=bits.card_of, reverse=True))
    return playout.winner(hands, stock, plan, record), record


def replay(hand, moves):
    """The engine raises on an illegal move, and on any move after the end."""
    for move in moves:
        hand = forced_draws(hand)
        hand = turns.apply(hand, hand.turn, move)
    return forced_draws(hand)


def forced_draws(hand):
    while not hand.outcome and not hand.playable(hand.turn):
        hand = turns.apply(hand, hand.turn, Draw())
    return hand


def check_against_engine(seed, rules, players):
    """Play out from a few positions of a random hand, and return how the engine saw each end."""
    rng = Random(seed)
    positions = [
        hand for hand in random_hand(seed, rules, players) if seat_view(hand, hand.turn).playable
    ]
    ends = []
    for hand in rng.sample(positions, min(3, len(positions))):
        view = seat_view(hand, hand.turn)
        plan = rng.choice(plans(view, view.moves()[0]))
        winner, moves = play_out(hand, plan)
        end = replay(replace(hand, log=()), moves)
        assert moves[0] == plan.move
        assert end.outcome, f"seed {seed}: the playout stopped early"
        assert end.outcome.winner == winner, f"seed {seed}"
        ends.append(end)
    return ends


def test_playouts_end_as_the_engine_says_under_any_rules():
    seen = Counter()
    for seed in range(350):
        for end in check_against_engine(seed, *random_rules(Random(seed))):
            seen.update(event.act for event in end.log)
            seen["blocked"] += end.outcome.blocked
            seen["two decks"] += end.rules.decks_used(len(end.held)) == 2
    rare = Act.TOOK, Act.PASSED, Act.SKIPPED, Act.REVERSED, Act.RESHUFFLED, "blocked", "two decks"
    assert all(seen[kind] >= 5 for kind in rare), seen


def test_new_action_cards_need_no_change_to_the_playout(monkeypatch):
    new = (
        ActionCard("kings", Rank.KING, draws=1),
        ActionCard("threes", Rank.THREE, draws=3, skips=True, stacks=True),
        ActionCard("fives", Rank.FIVE, skips=True, reverses=True),
        ActionCard("eight of clubs", Rank.EIGHT, Suit.CLUBS, draws=4, skips=True),
    )
    monkeypatch.setattr(engine_rules, "ACTION_CARDS", ACTION_CARDS + new)
    actions = ACTION.actions | {action.name for action in new}
    played = set()
    for seed in range(40):
        rules, players = random_rules(Random(seed))
        for end in check_against_engine(seed, replace(rules, actions=actions), players):
            played |= {end.rules.action_of(e.card) for e in end.log if e.act is Act.PLAYED}
    assert played >= set(new)


@pytest.mark.parametrize(("theirs", "winner"), [("3♣", 1), ("4♣", None), ("6♣", 0)])
def test_a_blocked_hand_goes_to_the_lowest_value(theirs, winner):
    hand = rig("4♦ 9♥", theirs, top="5♥")
    assert play_out(hand, Plan(seat_view(hand, 0).moves()[0]))[0] == winner


def test_a_plan_to_draw_on_stops_at_the_first_card_that_fits():
    hand = rig("9♥ 4♦", "3♣", top="5♥", stock="K♠ 2♣ 7♥ 6♥")
    _, moves = play_out(hand, Plan(Draw(), until_fit=True))
    assert [move == Draw() for move in moves[:4]] == [True, True, True, False]
