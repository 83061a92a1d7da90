"""Playing a position's plans out side by side, to compare them for a review."""

from dataclasses import dataclass, field
from random import Random
from statistics import fmean

from bot.engine.limits import DEFAULT_TARGET
from bot.engine.scoring import Sheet
from bot.engine.views import SeatView
from bot.players.expert import trails
from bot.players.guesses import Guesser
from bot.players.odds import match_worth
from bot.players.playout import Plan, Playout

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


class Trials:
    """Runs the trials of one position. Every run is on guesses that were not used before."""

    def __init__(self, view: SeatView, rng: Random) -> None:
        public = view.public
        level_scores = Sheet.blank(public.rules, DEFAULT_TARGET, len(public.counts))
        self._worth = match_worth(public.rules, level_scores, view.seat)
        self._seat = view.seat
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
                if result[0] == self._seat:
                    trial.wins.append(1.0)
                else:
                    trial.wins.append(0.0)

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
