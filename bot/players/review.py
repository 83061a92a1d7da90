"""Which of a seat's decisions in a finished hand cost it most, judged by what it could see.

`bot.engine.replay.decisions` gives the input, and `Thinker.review` runs it off the event loop.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from math import ceil
from random import Random

from bot.engine.cards import Card
from bot.engine.moves import Draw, Play
from bot.engine.views import Decision, SeatView
from bot.players.expert import plans, trails
from bot.players.lessons import Lesson, Then, after_drawing, lesson
from bot.players.playout import Plan
from bot.players.solver import Verdict, goes_out, is_open, verdicts
from bot.players.trials import CLEAR_GAP, Trial, Trials

MOST_MISTAKES = 3
# The most guesses at the hidden cards on which one decision's two moves are compared.
GUESSES = 600
# The playouts that a search for the other move gets, for each such guess. Every choice has the
# quick search. Only a move that then looks like a mistake has the careful one.
QUICK_SEARCH, CAREFUL_SEARCH = 1.5, 10
# A forced move is only a point on the graph, so it gets this share of the guesses.
FORCED_SHARE = 0.4
# The limit on a whole review's guesses, each weighted by its cost. This bounds the review's time.
BUDGET = 250_000
# A move is a mistake only if it trails by CLEAR_GAP standard errors and by this much of a win.
LEAST_GAP = 0.05
# A card is advised in place of a draw that wins no more than this much more often.
NEARLY_AS_GOOD = 0.05
# Playouts prove nothing, so a chance from them stays this far from 0 and from 1.
DOUBT = 0.01


@dataclass(frozen=True, slots=True)
class Better:
    """A move that was clearly stronger than the one made."""

    plan: Plan
    chance: float  # of winning the hand, from 0 to 1
    lesson: Lesson | None = None
    then: Card | Then | None = None  # what to play next, if the move is a draw by choice
    verdict: Verdict | None = None  # how the hand ends after it, if that is proven


@dataclass(frozen=True, slots=True)
class Judgement:
    """What a review makes of one decision. It was a mistake if there is a `better` move."""

    decision: Decision
    chance: float  # of winning the hand after the move made. It is 0 or 1 only with a verdict.
    better: Better | None = None
    verdict: Verdict | None = None  # how the hand ends after the move made, if that is proven
    # With no card hidden, playouts repeat one line. So where the solver fails, nothing is known.
    known: bool = True

    @property
    def cost(self) -> float:
        """How much of a win the move gave away."""
        if not self.better:
            return 0
        return self.better.chance - self.chance


@dataclass(frozen=True, slots=True)
class Review:
    """The judgements of a seat's turns, and the costliest mistakes, both in turn order."""

    turns: tuple[Judgement, ...] = ()
    mistakes: tuple[Judgement, ...] = ()
    had_choice: bool = False

    @property
    def turning_point(self) -> Judgement | None:
        """In a hand that was not won, the turn after which the chance fell furthest."""
        later = [*(each.chance for each in self.turns[1:]), 0]
        falls = [each.chance - then for each, then in zip(self.turns, later, strict=False)]
        if not any(falls):
            return None
        return self.turns[falls.index(max(falls))]

    @property
    def lost_from(self) -> Judgement | None:
        """The first of the turns after which the hand stayed a proven loss to its end."""
        lost = list(takewhile(lambda each: each.verdict is Verdict.LOSS, reversed(self.turns)))
        return lost[-1] if lost else None


def review(decisions: Sequence[Decision]) -> Review:
    """Judge one seat's decisions, which blocks for a few seconds. The result never varies."""
    return summed_up(job() for job in jobs(decisions))


def is_choice(decision: Decision) -> bool:
    """Whether the seat could have done something else that is worth comparing."""
    moves = {plan.move for plan in plans(decision.view, decision.move)}
    return bool(decision.view.playable) and len(moves) > 1


def jobs(decisions: Sequence[Decision]) -> list[Callable[[], Judgement]]:
    """A function that judges each decision. Long hands get fewer guesses."""
    # A playout's time grows a little faster than the number of cards in the hands.
    cost = sum(sum(each.view.public.counts) ** 1.3 for each in decisions if is_choice(each))
    guesses = GUESSES
    if cost:
        guesses = min(GUESSES, ceil(BUDGET / cost))
    return [partial(judge, each, guesses) for each in decisions]


def summed_up(judgements: Iterable[Judgement]) -> Review:
    """The review that these add up to.

    A turn can hold several decisions, such as a draw and then a play. Its costliest mistake stands
    for it, or else its last decision.
    """
    turns: dict[int, Judgement] = {}
    had_choice = False
    for judgement in judgements:
        had_choice = had_choice or is_choice(judgement.decision)
        earlier = turns.get(judgement.decision.turn)
        if judgement.known and (not earlier or judgement.cost >= earlier.cost):
            turns[judgement.decision.turn] = judgement
    mistakes = [judgement for judgement in turns.values() if judgement.better]
    costliest = sorted(mistakes, key=lambda mistake: -mistake.cost)[:MOST_MISTAKES]
    costliest.sort(key=lambda mistake: mistake.decision.turn)
    return Review(tuple(turns.values()), tuple(costliest), had_choice)


def judge(decision: Decision, guesses: int) -> Judgement:
    """Compare the move made with the best other one, over so many guesses at the hidden cards."""
    view, made = decision.view, decision.move
    if is_open(view) or goes_out(view, made):
        return _judge_exactly(decision)
    trials = Trials(view, Random(decision.ordinal))
    if not is_choice(decision):
        [forced] = trials.run([Plan(made)], ceil(guesses * FORCED_SHARE))
        return Judgement(decision, _estimate(forced))
    options = plans(view, made)
    own_plans = [plan for plan in options if plan.move == made]
    others = [plan for plan in options if plan.move != made]
    for effort in (QUICK_SEARCH, CAREFUL_SEARCH):
        rival = trials.best_instead_of(own_plans[0], others, ceil(guesses * effort))
        # Compare on fresh guesses, because the rival was picked partly for its luck on the old.
        other, *own_trials = trials.run([rival, *own_plans], guesses)
        # A draw has two plans, one card or until one fits. The seat gets the credit of the better.
        own = max(own_trials, key=lambda trial: trial.chance)
        if not _is_clearly_better(other, own):
            return Judgement(decision, _estimate(own))
    # Drawing while a card fits is hard advice to learn from, so look for a card that will do.
    cards = [plan for plan in others if isinstance(plan.move, Play)]
    if cards and rival.move == Draw():
        best_card = trials.best_instead_of(own.plan, cards, ceil(guesses * CAREFUL_SEARCH))
        card, draw, again = trials.run([best_card, rival, own.plan], guesses)
        if _is_clearly_better(card, again) and draw.chance - card.chance <= NEARLY_AS_GOOD:
            other, own = card, again
    return Judgement(decision, _estimate(own), _explained(view, trials, own, other, guesses))


def _judge_exactly(decision: Decision) -> Judgement:
    """Ask the solver. The move was a mistake if another is proven to end the hand better."""
    view, made = decision.view, decision.move
    own = verdicts(view, [made]).get(made)
    if own is None:
        return Judgement(decision, 0, known=False)
    if own is Verdict.WIN:
        return Judgement(decision, 1, verdict=own)
    others = verdicts(view, [move for move in view.moves() if move != made])
    best = max(others, key=others.__getitem__, default=None)
    if best is None or others[best] <= own:
        return Judgement(decision, 0, verdict=own)
    chance = 1 if others[best] is Verdict.WIN else 0
    return Judgement(decision, 0, Better(Plan(best), chance, verdict=others[best]), own)


def _explained(view: SeatView, trials: Trials, own: Trial, other: Trial, guesses: int) -> Better:
    """The other move, with what its playouts show of why it is stronger and how to go on."""
    plan = other.plan
    if goes_out(view, plan.move):
        return Better(plan, 1, Lesson.GOES_OUT, verdict=Verdict.WIN)
    own_lines, lines = trials.lines([own.plan, plan], guesses)
    then = None
    if plan.move == Draw() and not view.public.penalty:
        then = after_drawing(view, lines)
    return Better(plan, _estimate(other), lesson(view, own_lines, lines), then)


def _estimate(trial: Trial) -> float:
    return min(max(trial.chance, DOUBT), 1 - DOUBT)


def _is_clearly_better(other: Trial, own: Trial) -> bool:
    return (
        trails(own.wins, other.wins, CLEAR_GAP)
        and other.chance - own.chance >= LEAST_GAP
        and other.scores_better_than(own)
    )
