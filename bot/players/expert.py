"""Expert play: guess the hidden cards many times, and play each option out on every guess.

Once no card is hidden, the solver chooses instead.
"""

from collections.abc import Iterable, Sequence
from math import dist
from random import Random

from bot.engine.moves import Draw, Play, TurnMove
from bot.engine.views import SeatView
from bot.players import solver
from bot.players.guesses import Guesser
from bot.players.normal import Reason, advise
from bot.players.odds import Worth, hand_worth, match_worth
from bot.players.playout import Plan, Playout

# The plays and draws that one search may simulate. It is a count rather than a time, so that a
# seed always gives the same move.
STEPS = 22_000
# After this many guesses, any plan that is CLEAR_GAP standard errors behind the best is dropped.
ROUND = 25
CLEAR_GAP = 1.7
# A move must beat Normal's by this share of what a usual hand is worth, since smaller gaps are
# often noise. Drawing by choice is dull to sit through, so it needs twice the margin.
MARGIN = 0.01
# The margin is lower where Expert may hoard, because there drawing by choice often wins the hand.
HOARDING_MARGIN = 0.002


def search(view: SeatView, rng: Random) -> TurnMove:
    """The move that best serves the match, or just the hand if the view has no score sheet."""
    advice = advise(view)
    if advice.reason is Reason.GO_OUT or len(view.moves()) == 1:
        return advice.move
    hoards = _may_hoard(view)
    if view.sheet:
        worth = match_worth(view.public.rules, view.sheet, view.seat)
    else:
        worth = hand_worth(view.seat, len(view.public.counts))
    playout = Playout(view, rng.shuffle, hoards=hoards)
    margin = MARGIN
    if hoards:
        margin = HOARDING_MARGIN
    options, steps = plans(view, advice.move), STEPS
    if solver.is_open(view):
        # The solver's moves are equal against best play, so take the one that does best against
        # Normal's. With no card hidden every guess is the same, and one is enough.
        best = sorted(solver.best_moves(view), key=lambda move: move != advice.move)
        options, steps = [Plan(move) for move in best], 1
    return best_plan(options, Guesser(view, rng), playout, worth, steps, margin).move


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
    """The plan that does best in playouts of about `steps` plays and draws in all.

    The first option is the default, which any other must beat by the margin.
    """
    costs = _handicaps(options, margin)
    results: dict[Plan, list[float]] = {plan: [] for plan in costs}
    limit = playout.steps + steps
    while playout.steps < limit and len({plan.move for plan in results}) > 1:
        running = [(plan, won, costs[plan]) for plan, won in results.items()]
        for _ in range(ROUND):
            # Every plan is played on the same guess, so that its luck favours none of them.
            hands, orders = guesser.deal()
            for plan, won, cost in running:
                won.append(worth(playout.play(hands, orders, plan)) - cost)
            if playout.steps >= limit:
                break
        leader = max(results.values(), key=sum)
        results = {plan: won for plan, won in results.items() if not trails(won, leader, CLEAR_GAP)}
    return max(results, key=lambda plan: sum(results[plan]))


def _handicaps(options: Iterable[Plan], margin: float) -> dict[Plan, float]:
    """What is taken off each plan's results, to favour the first plan and to discourage drawing."""
    handicaps = {}
    for index, plan in enumerate(options):
        if plan.move == Draw():
            handicaps[plan] = 2 * margin
        elif index == 0:
            handicaps[plan] = 0.0
        else:
            handicaps[plan] = margin
    return handicaps


def plans(view: SeatView, first: TurnMove) -> list[Plan]:
    """The plans worth comparing, beginning with the move `first`.

    Cards that can go together are tried singly and all at once, but in no number between.
    """
    most = {1, *(several.most for several in view.several)}
    distinct: dict[object, Plan] = {}
    for move in (first, *view.moves()):
        if not isinstance(move, Play):
            distinct.setdefault(move, Plan(move))
        elif move is first or len(move.cards) in most:
            if move.suit:
                # Wild cards with the same role are interchangeable, so one stands for them all.
                key: object = move.suit, view.role(move.card), len(move.cards)
            else:
                key = move.card, len(move.cards)
            distinct.setdefault(key, Plan(move))
    found = list(distinct.values())
    if view.may_draw and not view.public.penalty and not view.public.rules.draw_and_pass:
        # Also try drawing until a card fits, since a single extra card seldom changes anything.
        found.append(Plan(Draw(), until_fit=True))
    return found


def trails(won: Sequence[float], leader: Sequence[float], errors: float) -> bool:
    """Whether one plan is so many standard errors behind another, over the same guesses."""
    # One made-up guess on which they differ is added to the spread. Without it, a few guesses
    # that happened to agree would have no spread at all, and any gap would look certain.
    return sum(leader) - sum(won) > errors * dist([*leader, 1], [*won, 0])
