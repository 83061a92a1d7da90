"""The chance of winning a match from a score, between equal players.

Each seat wins an equal share of the hands, and a hand's points are spread exponentially. The
square root of the wins that a seat still needs is then close to normal, with the same spread at
any score, so a softmax over the seats gives their chances without a table for each size of game.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from math import exp, sqrt
from statistics import fmean

from bot.engine.rules import Rules
from bot.engine.scoring import Game, Outcome, Sheet
from bot.players.playout import Result

CARDS_LEFT = 2.3  # a loser's points, in average cards, when Normal plays itself
# How fast chances fall with that square root. Counting wins leaves less to luck than points do.
POINTS_SLOPE = 1.8
WINS_SLOPE = 2.4

Worth = Callable[[Result], float]


def hand_worth(seat: int, players: int) -> Worth:
    """What a result is worth when only this hand counts."""
    return lambda result: 1 / players if result[0] is None else float(result[0] == seat)


@lru_cache(maxsize=64)
def match_worth(rules: Rules, sheet: Sheet, seat: int) -> Worth:
    """The seat's chance in the match after a result, scaled so that a usual hand is worth 1."""
    chart = rules.chart(rules.countdown)
    usual = CARDS_LEFT * (len(sheet.seats) - 1) * chart.value(chart.deck) / len(chart.deck)

    def after(result: Result) -> float:
        return chance(sheet.after(Outcome(*result)), seat, usual)

    lost = fmean(after((other, round(usual))) for other in sheet.seats if other != seat)
    stake = after((seat, round(usual))) - lost
    if stake < 1e-6:  # the match is as good as decided
        return hand_worth(seat, len(sheet.seats))
    return cache(lambda result: (after(result) - lost) / stake)


def chance(sheet: Sheet, seat: int, usual: float) -> float:
    """`usual` is the mean of the points that a hand's winner scores."""
    if sheet.finished:
        scores = list(map(sheet.score, sheet.seats))
        return (scores[seat] == max(scores)) / scores.count(max(scores))
    if sheet.countdown:
        return _share([-WINS_SLOPE * sqrt(number) for number in sheet.numbers], seat)
    if sheet.length:
        to_come = max(1, sheet.length - sheet.hands_decided)
        spread = 2 * usual * sqrt(to_come / len(sheet.seats))
        return _share([POINTS_SLOPE * sheet.points(each) / spread for each in sheet.seats], seat)
    return fmean(_game_chance(game, sheet.target, seat, usual) for game in sheet.games)


def _game_chance(game: Game, target: int, seat: int, usual: float) -> float:
    if game.winner is not None:
        return game.winner == seat
    wins_needed = [0.75 + (target - (total or 0)) / usual for total in game.totals]
    return _share([-POINTS_SLOPE * sqrt(wins) for wins in wins_needed], seat)


def _share(strengths: Sequence[float], seat: int) -> float:
    weights = [exp(strength - max(strengths)) for strength in strengths]
    return weights[seat] / sum(weights)
