"""Expert play: guess the hidden cards many times, and play each option out on every guess."""

from math import sqrt
from operator import sub
from random import Random

from bot.engine.moves import Draw, Play
from bot.engine.views import SeatView
from bot.players.guesses import Guesser
from bot.players.normal import Reason, advise
from bot.players.playout import Plan, Playout

PLAYOUTS = 1200  # a count rather than a time, so that a seed always gives the same move
ROUND = 25  # guesses between one weeding of the plans and the next
CLEAR_GAP = 1.7  # standard errors behind the leader at which a plan is dropped


def search(view: SeatView, rng: Random) -> Play | Draw:
    advice = advise(view)
    if advice.reason is Reason.GO_OUT or len(view.moves()) == 1:
        return advice.move
    guesser, playout = Guesser(view, rng), Playout(view, rng.shuffle)
    shares = {view.seat: 1.0, None: 1 / len(view.public.counts)}
    results: dict[Plan, list[float]] = {plan: [] for plan in plans(view, advice.move)}
    spent = 0
    while spent < PLAYOUTS and len({plan.move for plan in results}) > 1:
        # All plans meet the same guesses, so the luck of a guess cancels between them.
        deals = [guesser.deal() for _ in range(ROUND)]
        for plan, won in results.items():
            won += [shares.get(playout.winner(hands, stock, plan), 0.0) for hands, stock in deals]
        spent += ROUND * len(results)
        leader = max(results.values(), key=sum)
        results = {plan: won for plan, won in results.items() if not _trails(won, leader)}
    return max(results, key=lambda plan: sum(results[plan])).move


def plans(view: SeatView, favourite: Play | Draw) -> list[Plan]:
    """The openings that differ. The favourite comes first, and so wins a tie."""
    distinct: dict[object, Plan] = {}
    for move in (favourite, *view.moves()):
        if isinstance(move, Play) and move.suit:  # one eight is as good as another
            distinct.setdefault((move.suit, view.public.rules.action_of(move.card)), Plan(move))
        else:
            distinct.setdefault(move, Plan(move))
    # One more card seldom changes anything, so a single draw undersells drawing.
    may_draw_on = view.may_draw and not view.public.penalty
    return [*distinct.values(), *([Plan(Draw(), until_fit=True)] if may_draw_on else [])]


def _trails(won: list[float], leader: list[float]) -> bool:
    """A sign test on the guesses where the two plans ended differently."""
    gaps = list(map(sub, leader, won))
    return sum(gaps) > CLEAR_GAP * sqrt(1 + sum(map(abs, gaps)))
