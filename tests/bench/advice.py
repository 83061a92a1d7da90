"""Review's advice: how often a much longer search finds a move that is three points better."""

from math import sqrt
from random import Random
from statistics import pstdev

from bot.engine.moves import Draw
from bot.players.expert import plans
from bot.players.levels import Level
from bot.players.review import NEARLY_AS_GOOD, jobs
from bot.players.trials import Trials
from tests.bench.review import first_hand

HANDS = 120
MARGIN = 0.03
ROUND, MOST_GUESSES = 500, 20_000


def margin(trial, advised):
    """A review advises a card over a draw that is only a little better, so a draw needs more."""
    if trial.plan.move == Draw() != advised.plan.move:
        return MARGIN + NEARLY_AS_GOOD
    return MARGIN


def is_settled(trial, advised):
    """Whether a plan's lead over the advised one is three standard errors from the margin."""
    leads = [ours - theirs for ours, theirs in zip(trial.wins, advised.wins, strict=True)]
    error = pstdev(leads) / sqrt(len(leads))
    return abs(trial.chance - advised.chance - margin(trial, advised)) > 3 * error


def stronger_plans(decision, advised_plan):
    """The plans that win three points more often, each with whether it is good for the score.

    A plan is played out until that is settled, or else on 20,000 guesses.
    """
    trials = Trials(decision.view, Random("the longer search"))
    options = plans(decision.view, decision.move)
    others = [plan for plan in options[1:] if plan != advised_plan]
    made, advised, *running = trials.run([options[0], advised_plan, *others], ROUND)
    while running:
        for trial in running[:]:
            if is_settled(trial, advised) or len(trial.wins) >= MOST_GUESSES:
                running.remove(trial)
                if trial.chance - advised.chance >= margin(trial, advised):
                    yield trial.plan, trial.scores_better_than(made)
        if running:
            trials.extend([made, advised, *running], ROUND)


async def run():
    mistakes = beaten = soundly_beaten = 0
    for seed in range(HANDS):
        for job in jobs(first_hand(Level.EASY, seed)):
            judgement = job()
            if judgement.better and judgement.better.verdict is None:
                stronger = dict(stronger_plans(judgement.decision, judgement.better.plan))
                mistakes += 1
                if stronger:
                    beaten += 1
                if any(stronger.values()):
                    soundly_beaten += 1
    print(
        f"{mistakes} unproven mistakes in {HANDS} of Easy's hands. The advice is beaten in {beaten}"
        f" ({beaten / mistakes:.1%}), and in {soundly_beaten} ({soundly_beaten / mistakes:.1%})"
        " by a move that is also better for the score than the one made."
    )
