"""Which of a seat's decisions in a finished hand cost it most, judged by what it could see.

`bot.engine.replay.decisions` gives the input, and `Thinker.review` runs it off the event loop.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from math import ceil
from random import Random
from statistics import fmean

from bot.engine.cards import Card, Suit
from bot.engine.moves import Play, TurnMove
from bot.engine.rules import DEFAULT_TARGET
from bot.engine.scoring import Sheet
from bot.engine.views import Decision, SeatView
from bot.players import bits
from bot.players.expert import best_plan, plans, trails
from bot.players.guesses import Guesser
from bot.players.normal import held_after
from bot.players.odds import match_worth
from bot.players.playout import Plan, Playout, Result
from bot.players.reading import follower_drew

MOST_MISTAKES = 3
# The most guesses at the hidden cards on which one decision's two moves are compared.
GUESSES = 600
# The search for the other move gets this many steps, or about one playout, for each such guess.
RIVAL_STEPS = 25
# The limit on a whole review's guesses, each weighted by its cost. This bounds the review's time.
BUDGET = 250_000
# A move is a mistake only if it trails by CLEAR_GAP standard errors and by LEAST_GAP of a win.
# The first is high because a hand has many decisions, and one of them may trail by chance.
CLEAR_GAP = 3.0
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
class Comparison:
    """The move made and the best other one, with their chances of winning the hand, 0 to 1."""

    ordinal: int
    top: Card
    named: Suit | None
    made: TurnMove
    other: TurnMove
    made_chance: float
    other_chance: float
    lesson: Lesson | None  # This is None unless the move made was a mistake.

    @property
    def gap(self) -> float:
        """How much more often the other move wins. It is negative if the move made is better."""
        return self.other_chance - self.made_chance


@dataclass(frozen=True, slots=True)
class Review:
    """A seat's costliest mistakes, worst first.

    If it made none, `closest` is its closest decision. If it never had a choice, both are empty.
    """

    mistakes: tuple[Comparison, ...] = ()
    closest: Comparison | None = None


def review(decisions: Sequence[Decision]) -> Review:
    """Judge one seat's decisions, which blocks for a second or two. The result never varies."""
    return summed_up(job() for job in jobs(decisions))


def jobs(decisions: Sequence[Decision]) -> list[Callable[[], Comparison]]:
    """A function that judges each decision with a real choice. Long hands get fewer guesses."""
    choices = [
        each for each in decisions if len(plans(each.view, each.move)) > 1 and each.view.playable
    ]
    # A playout's time grows a little faster than the number of cards in the hands.
    cost = sum(sum(each.view.public.counts) ** 1.3 for each in choices)
    return [partial(judge, each, min(GUESSES, ceil(BUDGET / cost))) for each in choices]


def summed_up(comparisons: Iterable[Comparison]) -> Review:
    """The review that the comparisons of a seat's decisions add up to."""
    ranked = sorted(comparisons, key=lambda comparison: -comparison.gap)
    if mistakes := [comparison for comparison in ranked if comparison.lesson]:
        return Review(tuple(mistakes[:MOST_MISTAKES]))
    return Review(closest=min(ranked, key=lambda comparison: abs(comparison.gap), default=None))


def judge(decision: Decision, guesses: int) -> Comparison:
    """Compare the move made with the best other one, over so many guesses at the hidden cards."""
    view, made, rng = decision.view, decision.move, Random(decision.ordinal)
    public = view.public
    # The other move must also be better for a match at level scores. Otherwise a review would
    # advise hoarding cards, which wins hands but loses matches.
    level_scores = Sheet.blank(public.rules, DEFAULT_TARGET, len(public.counts))
    worth = match_worth(public.rules, level_scores, view.seat)
    options = plans(view, made)
    guesser, playout = Guesser(view, rng), Playout(view, rng.shuffle)
    others = (plan for plan in options if plan.move != made)
    rival = best_plan(others, guesser, playout, worth, guesses * RIVAL_STEPS)

    # Compare on fresh guesses, because the rival was picked partly for its luck on the old ones.
    deals = [guesser.deal() for _ in range(guesses)]

    def played_out(plan: Plan) -> list[Result]:
        return [playout.play(hands, orders, plan) for hands, orders in deals]

    def wins(results: list[Result]) -> list[float]:
        """For each result, 1 if the seat won the hand and 0 if not."""
        return [1.0 if winner == view.seat else 0.0 for winner, _ in results]

    other = played_out(rival)
    # A draw has two plans, one card or until one fits. The seat gets the credit of the better.
    own_plans = [played_out(plan) for plan in options if plan.move == made]
    own = max(own_plans, key=lambda results: sum(wins(results)))
    won, other_won = wins(own), wins(other)
    mistake = (
        trails(won, other_won, CLEAR_GAP)
        and fmean(other_won) - fmean(won) >= LEAST_GAP
        and sum(map(worth, other)) > sum(map(worth, own))
    )
    why = None
    if mistake:
        why = lesson(view, made, rival.move)
    return Comparison(
        decision.ordinal,
        public.top,
        public.named,
        made,
        rival.move,
        fmean(won),
        fmean(other_won),
        why,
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
        Lesson.LONGER_SUIT: lambda play: held_after(view, play),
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
