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

STEPS = 22_000  # a count rather than a time, so that a seed always gives the same move
ROUND = 25  # guesses between one weeding of the plans and the next
CLEAR_GAP = 1.7  # standard errors behind the leader at which a plan is dropped
# Many gaps are within the search's noise, so a move must beat Normal's by this much of a usual
# hand's stake. Drawing by choice is dull to sit through, and needs twice as much.
MARGIN = 0.01
HOARDING_MARGIN = 0.002  # where points do not count, hoarding is how hands are won


def search(view: SeatView, rng: Random) -> TurnMove:
    """For the match, if the view has its sheet, and otherwise for the hand."""
    advice = advise(view)
    if advice.reason is Reason.GO_OUT or len(view.moves()) == 1:
        return advice.move
    hoards = _may_hoard(view)
    if view.sheet:
        worth = match_worth(view.public.rules, view.sheet, view.seat)
    else:
        worth = hand_worth(view.seat, len(view.public.counts))
    playout = Playout(view, rng.shuffle, hoards=hoards)
    margin = HOARDING_MARGIN if hoards else MARGIN
    options = plans(view, advice.move)
    return best_plan(options, Guesser(view, rng), playout, worth, STEPS, margin).move


def _may_hoard(view: SeatView) -> bool:
    """Whether Expert may draw by choice in order to keep a wild card.

    That wins more hands but loses them by more points, and with reshuffles it drags a hand out.
    """
    if view.public.rules.reshuffle:
        return False
    if view.sheet is None:
        return True
    scoring = view.sheet.scoring
    return scoring.is_one_hand or not scoring.uses_points


def best_plan(
    options: Iterable[Plan],
    guesser: Guesser,
    playout: Playout,
    worth: Worth,
    steps: int,
    margin: float = MARGIN,
) -> Plan:
    """The first option, unless another beats it by the margin within so many playout `steps`."""
    costs = {plan: margin * (2 if plan.move == Draw() else n > 0) for n, plan in enumerate(options)}
    results: dict[Plan, list[float]] = {plan: [] for plan in costs}
    limit = playout.steps + steps
    while playout.steps < limit and len({plan.move for plan in results}) > 1:
        running = [(plan, won, costs[plan]) for plan, won in results.items()]
        for _ in range(ROUND):
            # All plans meet the same guess, so much of its luck cancels between them.
            hands, orders = guesser.deal()
            for plan, won, cost in running:
                won.append(worth(playout.play(hands, orders, plan)) - cost)
            if playout.steps >= limit:
                break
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
