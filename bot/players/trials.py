"""Playing a position's plans out side by side, to compare them for a review."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import takewhile
from random import Random
from statistics import fmean

from bot.engine.cards import Card
from bot.engine.limits import DEFAULT_TARGET
from bot.engine.moves import Draw, Play, TurnMove
from bot.engine.scoring import Sheet
from bot.engine.views import SeatView
from bot.players import bits
from bot.players.expert import trails
from bot.players.guesses import Guesser
from bot.players.odds import match_worth
from bot.players.playout import Plan, Playout, Record

# A search drops a plan that is CLEAR_GAP standard errors behind, looking after every ROUND guesses.
# The gap is high because there are many such looks, and a good plan may trail by chance in one.
ROUND = 50
CLEAR_GAP = 3.0


@dataclass
class Trial:
    """How one plan did on each guess at the hidden cards."""

    plan: Plan
    wins: list[float] = field(default_factory=list)  # 1 where it won the hand, and otherwise 0
    worths: list[float] = field(default_factory=list)  # for a match at level scores

    @property
    def chance(self) -> float:
        """Its chance of winning the hand, from 0 to 1."""
        return fmean(self.wins)

    def scores_better_than(self, other: "Trial") -> bool:
        return sum(self.worths) > sum(other.worths)


@dataclass(frozen=True, slots=True)
class Line:
    """What happened in one playout. The seat's turn lasts until another seat is to move."""

    move: TurnMove  # the seat's first
    drawn: tuple[Card, ...]  # what it drew by choice on that turn
    plays: tuple[Play, ...]  # what it played on that turn
    kept: tuple[Card, ...]  # which of its cards and those drawn it had left after that turn
    followed: bool  # whether the next seat round the table then played one without drawing
    times_stuck: int  # how often the seat had nothing to play, in the rest of the hand


class Trials:
    """Runs the trials of one position. Every run is on guesses that were not used before."""

    def __init__(self, view: SeatView, rng: Random) -> None:
        public = view.public
        level_scores = Sheet.blank(public.rules.scoring(DEFAULT_TARGET), len(public.counts))
        self._worth = match_worth(public.rules, level_scores, view.seat)
        self._view = view
        self._guesser = Guesser(view, rng)
        self._playout = Playout(view, rng.shuffle)

    def run(self, plans: list[Plan], guesses: int) -> list[Trial]:
        """Play every plan out on the same guesses, so that their luck favours none."""
        trials = [Trial(plan) for plan in plans]
        self.extend(trials, guesses)
        return trials

    def extend(self, trials: list[Trial], guesses: int) -> None:
        """Add so many more guesses to trials that were run together."""
        for _ in range(guesses):
            hands, orders = self._guesser.deal()
            for trial in trials:
                result = self._playout.play(hands, orders, trial.plan)
                trial.worths.append(self._worth(result))
                if result[0] == self._view.seat:
                    trial.wins.append(1.0)
                else:
                    trial.wins.append(0.0)

    def lines(self, plans: list[Plan], guesses: int) -> list[list[Line]]:
        """Each plan's playouts on the same guesses, move by move."""
        deals = [self._guesser.deal() for _ in range(guesses)]
        return [[self._line(hands, orders, plan) for hands, orders in deals] for plan in plans]

    def _line(self, hands: list[int], orders: list[list[int]], plan: Plan) -> Line:
        seat, public = self._view.seat, self._view.public
        record: Record = []
        self._playout.play(hands, orders, plan, record)
        turn = [move for _, move in takewhile(lambda entry: entry[0] == seat, record)]
        later = record[len(turn) :]
        draws = 0 if public.penalty else turn.count(Draw())
        drawn = tuple(map(bits.card_of, orders[seat][:draws]))
        plays = tuple(move for move in turn if isinstance(move, Play))
        kept = Counter(self._view.cards + drawn) - Counter(c for play in plays for c in play.cards)
        neighbour = (seat + public.direction) % len(hands)
        followed = len(plays) == 1 and any(who == neighbour and move for who, move in later[:1])
        stuck = later.count((seat, None))
        return Line(plan.move, drawn, plays, tuple(kept.elements()), followed, stuck)

    def best_instead_of(self, made: Plan, others: list[Plan], playouts: int) -> Plan:
        """Search for the other plan that wins the hand most often, in about so many playouts.

        It must also be better for the score than the plan `made`, if any is. Otherwise a review
        would advise hoarding cards, which wins hands but loses matches.
        """
        own, running = Trial(made), [Trial(plan) for plan in others]
        leader = running[0]
        while playouts > 0 and len(running) > 1:
            self.extend([own, *running], ROUND)
            playouts -= ROUND * (len(running) + 1)
            sound = [trial for trial in running if trial.scores_better_than(own)]
            leader = max(sound or running, key=lambda trial: trial.chance)
            running = [trial for trial in running if not trails(trial.wins, leader.wins, CLEAR_GAP)]
        return leader.plan
