"""Endgames: Expert's moves and Review's certainties, against a plain search on the engine."""

from collections import Counter
from dataclasses import replace
from itertools import count
from random import Random
from time import process_time

from bot.engine.hand import deal
from bot.engine.moves import Draw
from bot.engine.replay import decisions, replay
from bot.engine.rules import Rules
from bot.engine.scoring import Sheet
from bot.engine.turns import apply
from bot.engine.views import seat_view
from bot.players.choice import choose
from bot.players.levels import Level
from bot.players.review import review
from bot.players.solver import Verdict

POSITIONS, MOST_CARDS = 500, 16
HANDS = 200


def best_play(hand, seat, known):
    """How the hand ends for a seat. This shares no code with the solver."""
    if hand.outcome:
        return {seat: Verdict.WIN, None: Verdict.DRAW}.get(hand.outcome.winner, Verdict.LOSS)
    key = seat, hand.turn, hand.held, hand.top, hand.named
    if key not in known:
        pick, ideal = (max, Verdict.WIN) if hand.turn == seat else (min, Verdict.LOSS)
        hand, found = replace(hand, log=()), []
        following = [apply(hand, hand.turn, move) for move in seat_view(hand, hand.turn).moves()]
        # The order only saves time: a move that keeps the turn is most often the best.
        following.sort(key=lambda after: (after.turn != hand.turn, bool(after.named)))
        for after in following:
            found.append(best_play(after, seat, known))
            if found[-1] is ideal:
                break
        known[key] = pick(found)
    return known[key]


def easy_hand(seed):
    """A Classic hand between two Easy players: the deal, and the log."""
    rng = Random(f"endgames/{seed}")
    hand = dealt = deal(Rules(), 2, 0, rng)
    while not hand.outcome:
        move = choose(Level.EASY, seat_view(hand, hand.turn), rng.getrandbits(32))
        hand = apply(hand, hand.turn, move)
    return dealt, hand.log


def wins_to_lose():
    """Each hand's first position in which one move wins by force and another does not."""
    for seed in count():
        known = {}
        for hand in (step.hand for step in replay(*easy_hand(seed))):
            if hand.stock or sum(map(len, hand.held)) > MOST_CARDS:
                continue
            seat = hand.turn
            moves = seat_view(hand, seat).moves()
            wins = [m for m in moves if best_play(apply(hand, seat, m), seat, known) is Verdict.WIN]
            if 0 < len(wins) < len(moves):
                yield hand, wins
                break


def thrown_away():
    sheet, lost, longest = Sheet.blank(Rules().scoring(100), 2), 0, 0
    for _, (hand, wins) in zip(range(POSITIONS), wins_to_lose(), strict=False):
        started = process_time()
        lost += choose(Level.EXPERT, seat_view(hand, hand.turn, sheet), 0) not in wins
        longest = max(longest, process_time() - started)
    print(f"Expert threw away {lost} of {POSITIONS} wins; its longest move took {longest:.2f} s")


def contradicted():
    seen = Counter()
    for seed in range(HANDS):
        dealt, log = easy_hand(seed)
        steps, own, known = list(replay(dealt, log)), decisions(dealt, log, 0), {}
        found = review(own)
        seen["turns"] += len({each.turn for each in own})
        seen["turns with a figure"] += len(found.turns)
        seen["remarks"] += len(found.mistakes)
        seen["remarks to draw"] += [m.better.plan.move for m in found.mistakes].count(Draw())
        for turn in found.turns:
            claims = [(turn.decision.move, turn)]
            if turn.better:
                claims.append((turn.better.plan.move, turn.better))
            for move, claim in claims:
                if claim.verdict is None:
                    seen["0% or 100% unproven"] += not 0.01 <= claim.chance <= 0.99
                    continue
                after = apply(steps[turn.decision.ordinal - 1].hand, 0, move)
                seen["verdicts"] += 1
                seen["contradicted"] += best_play(after, 0, known) is not claim.verdict
    print(f"{HANDS} reviews:", ", ".join(f"{number} {name}" for name, number in seen.items()))


async def run():
    thrown_away()
    contradicted()
