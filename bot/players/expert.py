"""Expert play: guess the hidden cards many times, and play each option out on every guess."""

from collections.abc import Iterable, Sequence
from math import dist
from random import Random

from bot.engine.moves import Draw, Play, TurnMove
from bot.engine.views import SeatView
from bot.players.guesses import Guesser
from bot.players.normal import Reason, advise
from bot.players.odds import Worth, hand_worth, match_worth
from bot.players.playout import Plan, Playout

PLAYOUTS = 1200  # a count rather than a time, so that a seed always gives the same move
ROUND = 25  # guesses between one weeding of the plans and the next
CLEAR_GAP = 1.7  # standard errors behind the leader at which a plan is dropped
# Drawing by choice is dull to sit through, so it must gain this much of a usual hand's stake.
DRAW_COST = 0.02
HOARDING_DRAW_COST = 0.004  # where points do not count, hoarding is how hands are won


def search(view: SeatView, rng: Random) -> TurnMove:
    """For the match, if the view has its sheet, and otherwise for the hand."""
    advice = advise(view)
    if advice.reason is Reason.GO_OUT or len(view.moves()) == 1:
        return advice.move
    # Hoarding loses too many points for a match, and with reshuffles it drags a hand out.
    for_points = view.sheet is not None and (view.sheet.target > 0 or view.sheet.length > 1)
    hoards = not (for_points or view.public.rules.reshuffle)
    if view.sheet:
        worth = match_worth(view.public.rules, view.sheet, view.seat)
    else:
        worth = hand_worth(view.seat, len(view.public.counts))
    playout = Playout(view, rng.shuffle, hoards=hoards)
    cost = HOARDING_DRAW_COST if hoards else DRAW_COST
    options = plans(view, advice.move)
    return best_plan(options, Guesser(view, rng), playout, worth, PLAYOUTS, cost).move


def best_plan(
    options: Iterable[Plan],
    guesser: Guesser,
    playout: Playout,
    worth: Worth,
    playouts: int,
    draw_cost: float = DRAW_COST,
) -> Plan:
    """The first of the options wins a tie."""
    results: dict[Plan, list[float]] = {plan: [] for plan in options}
    spent, guesses = 0, min(ROUND, 1 + playouts // len(results))
    while spent < playouts and len({plan.move for plan in results}) > 1:
        # All plans meet the same guesses, so the luck of a guess cancels between them.
        deals = [guesser.deal() for _ in range(guesses)]
        for plan, won in results.items():
            cost = draw_cost if plan.move == Draw() else 0
            won += [worth(playout.play(hands, stock, plan)) - cost for hands, stock in deals]
        spent += guesses * len(results)
        leader = max(results.values(), key=sum)
        results = {plan: won for plan, won in results.items() if not trails(won, leader, CLEAR_GAP)}
    return max(results, key=lambda plan: sum(results[plan]))


def plans(view: SeatView, first: TurnMove) -> list[Plan]:
    """The openings that differ, beginning with this one."""
    most = {1, *(several.most for several in view.several)}
    distinct: dict[object, Plan] = {}
    for move in (first, *view.moves()):
        if not isinstance(move, Play):
            distinct.setdefault(move, Plan(move))
        elif move is first or len(move.cards) in most:
            # One wild card is as good as another.
            top = (move.suit, view.role(move.card)) if move.suit else move.card
            distinct.setdefault((top, len(move.cards)), Plan(move))
    # One more card seldom changes anything, so a single draw undersells drawing.
    may_draw_on = view.may_draw and not (view.public.penalty or view.public.rules.draw_and_pass)
    return [*distinct.values(), *([Plan(Draw(), until_fit=True)] if may_draw_on else [])]


def trails(won: Sequence[float], leader: Sequence[float], errors: float) -> bool:
    """Whether one plan is so many standard errors behind another, over the same guesses."""
    # One more lost hand is allowed for, so that a few guesses that all agree prove nothing.
    return sum(leader) - sum(won) > errors * dist([*leader, 1], [*won, 0])
