"""Review: how often it flags each level's play against Normal, and how long it takes."""

from random import Random
from statistics import fmean
from time import perf_counter

from bot.engine.match import Match
from bot.engine.replay import decisions
from bot.engine.rules import DEFAULT_TARGET, Rules
from bot.engine.views import seat_view
from bot.players.choice import choose
from bot.players.levels import Level
from bot.players.review import jobs
from bot.players.thinker import Thinker

HANDS = 40


def first_hand(level, seed):
    """The decisions of `level` in the first hand of a two-player Classic match."""
    rng, own = Random(f"review/{seed}"), seed % 2
    match = Match.start(Rules(), DEFAULT_TARGET, 2, rng)
    dealt = match.hand
    while not match.hand.outcome:
        seat = match.hand.turn
        view = seat_view(match.hand, seat, match.sheet)
        match = match.after(
            seat, choose(level if seat == own else Level.NORMAL, view, rng.getrandbits(32))
        )
    return decisions(dealt, match.hand.log, own)


async def run():
    thinker = Thinker()
    try:
        for level in Level:
            shown, seconds, choices = [], [], 0
            for seed in range(HANDS):
                made = first_hand(level, seed)
                choices += len(jobs(made))
                started = perf_counter()
                shown.append(len((await thinker.review(made)).mistakes))
                seconds.append(perf_counter() - started)
            print(
                f"{level}: a mistake in {sum(map(bool, shown))} of {HANDS} hands;"
                f" {sum(shown)} shown for {choices} choices ({sum(shown) / choices:.1%});"
                f" {fmean(seconds):.1f} s a review, longest {max(seconds):.1f} s"
            )
    finally:
        thinker.close()
