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
from bot.players.playout import Playout
from bot.players.reading import follower_drew

MOST_MISTAKES = 3
GUESSES = 600  # for the verdict on one decision
RIVAL_STEPS = 25  # for each of those, to choose the other move: about one playout
BUDGET = 250_000  # guesses times their cost, over a review, which bounds its time
# A mistake passes both. Three standard errors, because a hand has many decisions to be unlucky in.
CLEAR_GAP = 3.0
LEAST_GAP = 0.05


class Lesson(Enum):
    """Why the other move is stronger. Each claims exactly what its comment says."""

    GOES_OUT = auto()  # it plays every card held
    PLAYS = auto()  # it plays a card, where the seat drew, passed or took a penalty
    KEEPS_WILD = auto()  # the seat spent a wild card, and it spends none
    WAITS = auto()  # it draws, passes or takes the penalty, where the seat played
    SHEDS_MORE = auto()  # it plays more cards
    ATTACKS = auto()  # it skips the next player or gives a penalty, and the move made did neither
    STEERS = auto()  # whoever must follow drew on the suit it leaves; not so for the move made
    LONGER_SUIT = auto()  # more cards are still held in the suit that it leaves
    HARDER_TO_FOLLOW = auto()  # fewer of the cards that the seat could not see fit on it
    WINS_MORE = auto()  # only that it won more of the playouts


@dataclass(frozen=True, slots=True)
class Verdict:
    """A move beside the best of the others. Chances are of winning the hand, from 0 to 1."""

    ordinal: int
    top: Card
    named: Suit | None
    made: TurnMove
    other: TurnMove
    made_chance: float
    other_chance: float
    lesson: Lesson | None  # only a mistake has one

    @property
    def gap(self) -> float:
        return self.other_chance - self.made_chance


@dataclass(frozen=True, slots=True)
class Review:
    """The costliest mistakes first, or else the closest decision, or with no choice neither."""

    mistakes: tuple[Verdict, ...] = ()
    closest: Verdict | None = None


def review(decisions: Sequence[Decision]) -> Review:
    """Always the same for the same decisions. It blocks for a second or two."""
    return summed_up(job() for job in jobs(decisions))


def jobs(decisions: Sequence[Decision]) -> list[Callable[[], Verdict]]:
    """One for each real choice. A long hand gets fewer guesses for each."""
    choices = [
        each for each in decisions if len(plans(each.view, each.move)) > 1 and each.view.playable
    ]
    # A playout's time grows a little faster than the number of cards in the hands.
    cost = sum(sum(each.view.public.counts) ** 1.3 for each in choices)
    return [partial(judge, each, min(GUESSES, ceil(BUDGET / cost))) for each in choices]


def summed_up(verdicts: Iterable[Verdict]) -> Review:
    ranked = sorted(verdicts, key=lambda verdict: -verdict.gap)
    if mistakes := [verdict for verdict in ranked if verdict.lesson]:
        return Review(tuple(mistakes[:MOST_MISTAKES]))
    return Review(closest=min(ranked, key=lambda verdict: abs(verdict.gap), default=None))


def judge(decision: Decision, guesses: int) -> Verdict:
    view, made, rng = decision.view, decision.move, Random(decision.ordinal)
    public = view.public
    # Hoarding cards wins hands and loses matches, so the points must favour the other move too.
    level = Sheet.blank(public.rules, DEFAULT_TARGET, len(public.counts))
    worth = match_worth(public.rules, level, view.seat)
    options = plans(view, made)
    guesser, playout = Guesser(view, rng), Playout(view, rng.shuffle)
    others = (plan for plan in options if plan.move != made)
    rival = best_plan(others, guesser, playout, worth, guesses * RIVAL_STEPS)

    # The best of several noisy figures flatters itself, so the verdict rests on fresh guesses.
    deals = [guesser.deal() for _ in range(guesses)]
    other, *ways = (
        [playout.play(hands, orders, plan) for hands, orders in deals]
        for plan in (rival, *(plan for plan in options if plan.move == made))
    )
    own = max(ways, key=lambda results: sum(winner == view.seat for winner, _ in results))
    won, other_won = ([float(winner == view.seat) for winner, _ in each] for each in (own, other))
    mistake = (
        trails(won, other_won, CLEAR_GAP)
        and fmean(other_won) - fmean(won) >= LEAST_GAP
        and sum(map(worth, other)) > sum(map(worth, own))
    )
    why = lesson(view, made, rival.move) if mistake else None
    return Verdict(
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
    return next((why for why, of in measures.items() if of(other) > of(made)), Lesson.WINS_MORE)


def _unseen_followers(view: SeatView, play: Play) -> int:
    public = view.public
    unseen = bits.all_in_play(public) ^ bits.pack(view.cards + public.discards)
    follows = bits.bit_chart(public.rules.chart()).follows[bits.lead_of(play.card, play.suit)]
    return (unseen & follows).bit_count()
