"""Which of a seat's decisions in a finished hand cost it most, judged by what it could see.

`bot.engine.replay.decisions` gives the input, and `Thinker.review` runs it off the event loop.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from math import ceil
from random import Random

from bot.engine.moves import Play, TurnMove
from bot.engine.views import Decision, SeatView
from bot.players import bits
from bot.players.expert import plans, trails
from bot.players.normal import held_in_suit_after
from bot.players.playout import Plan
from bot.players.reading import follower_drew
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


class Lesson(Enum):
    """Why the other move is stronger. A lesson is given only when its comment is exactly true."""

    GOES_OUT = auto()  # It plays every card held.
    PLAYS = auto()  # It plays a card, where the seat drew, passed or took a penalty.
    KEEPS_WILD = auto()  # It spends no wild card, where the seat spent one.
    WAITS = auto()  # It draws, passes or takes the penalty, where the seat played.
    SHEDS_MORE = auto()  # It plays more cards.
    ATTACKS = auto()  # It skips the next player or gives a penalty, and the move made did neither.
    STEERS = auto()  # It leaves a suit that the follower had drawn on, and the move made did not.
    LONGER_SUIT = auto()  # More cards are still held in the suit that it leaves.
    HARDER_TO_FOLLOW = auto()  # Fewer of the cards that the seat could not see fit on it.
    WINS_MORE = auto()  # It won more of the playouts, for none of the reasons above.


@dataclass(frozen=True, slots=True)
class Better:
    """A move that was clearly stronger than the one made."""

    plan: Plan
    chance: float  # of winning the hand, from 0 to 1
    lesson: Lesson


@dataclass(frozen=True, slots=True)
class Judgement:
    """What a review makes of one decision. It was a mistake if there is a `better` move."""

    decision: Decision
    chance: float  # of winning the hand after the move made, from 0 to 1
    better: Better | None = None

    @property
    def cost(self) -> float:
        """How much of a win the move gave away."""
        if not self.better:
            return 0
        return self.better.chance - self.chance


@dataclass(frozen=True, slots=True)
class Review:
    """One judgement for each of a seat's turns, and the costliest mistakes, both in turn order."""

    turns: tuple[Judgement, ...] = ()
    mistakes: tuple[Judgement, ...] = ()
    had_choice: bool = False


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
        if not earlier or judgement.cost >= earlier.cost:
            turns[judgement.decision.turn] = judgement
    mistakes = [judgement for judgement in turns.values() if judgement.better]
    costliest = sorted(mistakes, key=lambda mistake: -mistake.cost)[:MOST_MISTAKES]
    costliest.sort(key=lambda mistake: mistake.decision.turn)
    return Review(tuple(turns.values()), tuple(costliest), had_choice)


def judge(decision: Decision, guesses: int) -> Judgement:
    """Compare the move made with the best other one, over so many guesses at the hidden cards."""
    view, made = decision.view, decision.move
    trials = Trials(view, Random(decision.ordinal))
    if not is_choice(decision):
        [forced] = trials.run([Plan(made)], ceil(guesses * FORCED_SHARE))
        return Judgement(decision, forced.chance)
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
            return Judgement(decision, own.chance)
    better = Better(rival, other.chance, lesson(view, made, rival.move))
    return Judgement(decision, own.chance, better)


def _is_clearly_better(other: Trial, own: Trial) -> bool:
    return (
        trails(own.wins, other.wins, CLEAR_GAP)
        and other.chance - own.chance >= LEAST_GAP
        and other.scores_better_than(own)
    )


def lesson(view: SeatView, made: TurnMove, other: TurnMove) -> Lesson:
    """The plainest true reason why the other move is stronger than the one made."""
    if isinstance(other, Play) and len(other.cards) == len(view.cards):
        return Lesson.GOES_OUT
    if not isinstance(made, Play):
        return Lesson.PLAYS
    if made.suit and not (isinstance(other, Play) and other.suit):
        return Lesson.KEEPS_WILD
    if not isinstance(other, Play):
        return Lesson.WAITS
    measures: dict[Lesson, Callable[[Play], int]] = {
        Lesson.SHEDS_MORE: lambda play: len(play.cards),
        Lesson.ATTACKS: lambda play: view.role(play.card).costs_turn,
        Lesson.STEERS: lambda play: follower_drew(view, play),
        Lesson.LONGER_SUIT: lambda play: held_in_suit_after(view, play),
        Lesson.HARDER_TO_FOLLOW: lambda play: -_unseen_followers(view, play),
    }
    for why, measure in measures.items():
        if measure(other) > measure(made):
            return why
    return Lesson.WINS_MORE


def _unseen_followers(view: SeatView, play: Play) -> int:
    """How many of the cards that the seat cannot see would fit after this play."""
    public = view.public
    unseen = bits.all_in_play(public) ^ bits.pack(view.cards + public.discards)
    follows = bits.bit_chart(public.rules.chart()).follows[bits.lead_of(play.card, play.suit)]
    return (unseen & follows).bit_count()
