"""The solver is held to brute force on the engine, which tries every move of both seats."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given

from bot.engine.cards import in_order
from bot.engine.hand import deal
from bot.engine.limits import MAX_RESHUFFLES
from bot.engine.moves import Act, Draw
from bot.engine.rules import PRESETS
from bot.engine.scoring import Outcome, Sheet
from bot.engine.turns import apply
from bot.engine.views import seat_view
from bot.players import solver
from bot.players.choice import choose
from bot.players.levels import Level
from bot.players.solver import Solver, Verdict, best_moves, is_open, other_hand, verdicts
from tests.rigging import CLASSIC, MAU_MAU, move, rig, rig_endgame
from tests.strategies import examples, seeds, tables

# The A♠, 6♠ and 7♠ win by force. The 5♣ wins only against Normal.
SPADES_WIN = rig_endgame("A♠ 6♠ 7♠ K♠ 5♣ 7♣", "2♠ 3♠ 2♥ 4♥ 5♥ 2♣ 9♣ K♣", top="5♠")


def brute_force(hand, seat, seen):
    """The points that a seat wins, or loses if below 0, when both play their best."""
    if hand.outcome:
        seen["blocked"] += hand.outcome.blocked
        return signed_points(seat)((hand.outcome.winner, hand.outcome.points))
    values = []
    for each in seat_view(hand, hand.turn).moves():
        after = apply(replace(hand, log=()), hand.turn, each)
        seen.update(event.act for event in after.log)
        seen["several"] += bool(after.log[0].under)
        seen["answered"] += bool(hand.penalty)
        values.append(brute_force(after, seat, seen))
    return max(values) if hand.turn == seat else min(values)


def signed_points(seat):
    return lambda end: end[1] if end[0] == seat else -end[1]


def open_positions(rules, rng):
    """Random play from a few cards each and one to draw. Few ranks are used, so that they meet."""
    dealt = deal(rules, 2, rng.randrange(2), rng)
    cards = [*dealt.held[0], *dealt.held[1], *dealt.stock]
    special = [card.rank for card in cards if dealt.chart(0).roles[card].costs_turn]
    ranks = {card.rank for card in cards[:3]} | set(special[:1])
    cards.sort(key=lambda card: card.rank not in ranks)
    live = rng.sample(cards[:12], 8)
    for card in live:
        cards.remove(card)
    hand = replace(
        dealt,
        held=(in_order(live[:3]), in_order(live[3:7])),
        stock=(live[7],),
        discards=(*cards, dealt.top),
        reshuffles=MAX_RESHUFFLES if rules.reshuffle else 0,
        numbers=tuple(rng.randint(1, number) for number in dealt.numbers),
    )
    while not hand.outcome:
        view = seat_view(hand, hand.turn)
        if not hand.stock:
            yield hand
        moves = view.moves()
        hand = apply(hand, hand.turn, Draw() if view.may_draw else rng.choice(moves))


def test_every_move_is_worth_what_brute_force_says_under_any_rules():
    seen = Counter()

    def check(rules, seed):
        for hand in open_positions(rules, Random(seed)):
            seat, view = hand.turn, seat_view(hand, hand.turn)
            assert other_hand(view) == hand.held[1 - seat]
            true = {each: brute_force(apply(hand, seat, each), seat, seen) for each in view.moves()}
            search = Solver(view, signed_points(seat))
            assert {each: search.value(each) for each in true} == true
            assert verdicts(view, view.moves()) == {
                each: Verdict(1 + (points > 0) - (points < 0)) for each, points in true.items()
            }
            seen["may pass"] += view.may_pass
            seen["joker"] += "Joker" in view.cards
            seen["countdown"] += bool(hand.numbers)
            seen["twins"] += len(set(view.cards)) < len(view.cards)

    examples(60)(given(tables.map(lambda table: table[0]), seeds)(check))()
    for rules in PRESETS.values():
        for seed in range(5):
            check(rules, seed)
            check(replace(rules, decks=2), seed)
    acts = Act.PASSED, Act.TOOK, Act.SKIPPED, Act.WENT_AGAIN, Act.CANCELLED
    kinds = *acts, "blocked", "several", "answered", "may pass", "joker", "countdown", "twins"
    assert [kind for kind in kinds if not seen[kind]] == []


@pytest.mark.parametrize("sheet", [None, Sheet.blank(CLASSIC.scoring(100), 2)])
def test_expert_keeps_a_forced_win(sheet):
    wins = {move("A♠"), move("6♠"), move("7♠")}
    view = seat_view(SPADES_WIN, 0, sheet)
    proven = verdicts(view, view.moves())
    assert {each for each in proven if proven[each] is Verdict.WIN} == wins
    assert choose(Level.EXPERT, view, 0) in wins


def test_of_two_wins_it_takes_the_one_that_ends_the_match():
    # The 9♥ lets the other seat shed its queen. The 5♣ wins with the queen still held.
    hand = rig_endgame("9♥ 5♣ 9♣ 8♠", "Q♥ 2♦", top="5♥")
    early, late = (
        Sheet.blank(CLASSIC.scoring(100), 2).after(Outcome(0, lead)) for lead in (10, 90)
    )
    assert {move("9♥"), move("5♣")} <= set(best_moves(seat_view(hand, 0, early)))
    to_end_it = best_moves(seat_view(hand, 0, late))
    assert move("5♣") in to_end_it
    assert move("9♥") not in to_end_it


@pytest.mark.parametrize(
    "hand",
    [
        rig_endgame("9♥ 5♣", "Q♥", top="5♥", stock="K♠"),
        rig("9♥ 7♣", "Q♥", top="7♦ 7♥", rules=MAU_MAU, reshuffles=MAX_RESHUFFLES - 1),
        rig("9♥ 5♣", "Q♥", "K♦", top="5♥"),
    ],
    ids=["a stock", "a reshuffle to come", "three players"],
)
def test_nothing_is_proven_while_a_card_is_hidden(hand):
    view = seat_view(hand, 0)
    assert not is_open(view)
    assert verdicts(view, view.moves()) == {}


def test_past_its_steps_it_proves_nothing_and_playouts_choose(monkeypatch):
    monkeypatch.setattr(solver, "STEPS", 0)
    view = seat_view(rig_endgame("9♥ 5♣", "Q♥", top="5♥"), 0, Sheet.blank(CLASSIC.scoring(100), 2))
    assert verdicts(view, view.moves()) == {}
    assert best_moves(view) == view.moves()
    assert choose(Level.EXPERT, view, 0) == move("5♣")
