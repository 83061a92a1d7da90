"""Estimates of a seat's chance of winning a match from its score, between equal players.

The model gives each seat an equal share of the hands, and spreads a hand's points exponentially.
The square root of the wins that a seat still needs is then close to normally distributed, with the
same spread at any score. So a softmax over the seats gives their chances at any size of table.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, singledispatch
from math import exp, sqrt
from statistics import fmean

from bot.engine.rules import Rules
from bot.engine.scoring import Countdown, Game, Outcome, Scoring, SetHands, Sheet, ToTarget
from bot.players.playout import Result

# The points that a loser is left holding when Normal plays itself, counted in average cards.
CARDS_LEFT = 2.3
# How fast a chance falls with the square root of the wins still needed. The slope is steeper
# where wins are counted, because that leaves less to luck than points do.
POINTS_SLOPE = 1.8
WINS_SLOPE = 2.4

# A function that says how good the result of a hand is for one seat.
Worth = Callable[[Result], float]


def share_of_win(winner: int | None, seat: int, players: int) -> float:
    """A seat's share of a game: all of it, none of it, or an equal part if it was drawn."""
    if winner is None:
        return 1 / players
    if winner == seat:
        return 1.0
    return 0.0


def hand_worth(seat: int, players: int) -> Worth:
    """What a result is worth to a seat when only this hand counts."""
    return lambda result: share_of_win(result[0], seat, players)


@lru_cache(maxsize=64)
def match_worth(rules: Rules, sheet: Sheet, seat: int) -> Worth:
    """What a result is worth to a seat's chance in the match.

    It is scaled so that losing a usual hand is worth 0, and winning one is worth 1.
    """
    chart = rules.chart(rules.scoring().starting_number)
    usual = CARDS_LEFT * (len(sheet.seats) - 1) * chart.value(chart.deck) / len(chart.deck)

    def after(result: Result) -> float:
        return chance(sheet.after(Outcome(*result)), seat, usual)

    lost = fmean(after((other, round(usual))) for other in sheet.seats if other != seat)
    stake = after((seat, round(usual))) - lost
    if stake < 1e-6:
        # This hand cannot change the chance, so the seat may as well try to win it.
        return hand_worth(seat, len(sheet.seats))
    return cache(lambda result: (after(result) - lost) / stake)


def chance(sheet: Sheet, seat: int, usual: float) -> float:
    """A seat's chance of winning the match. `usual` is the mean score of a hand's winner."""
    if not sheet.finished:
        return _estimate(sheet.scoring, sheet, seat, usual)
    scores = [sheet.score(each) for each in sheet.seats]
    if scores[seat] < max(scores):
        return 0.0
    return 1 / scores.count(max(scores))


@singledispatch
def _estimate(scoring: Scoring, sheet: Sheet, seat: int, usual: float) -> float:
    """A seat's chance in an unfinished match. Each way of scoring registers its model below.

    One that has no model gives every seat the same chance, so Expert just plays to win each hand.
    """
    return 1 / len(sheet.seats)


@_estimate.register
def _to_target(scoring: ToTarget, sheet: Sheet, seat: int, usual: float) -> float:
    return fmean(_game_chance(game, scoring.target, seat, usual) for game in sheet.games)


@_estimate.register
def _over_set_hands(scoring: SetHands, sheet: Sheet, seat: int, usual: float) -> float:
    to_come = max(1, scoring.hands - sheet.hands_decided)
    spread = 2 * usual * sqrt(to_come / len(sheet.seats))
    return _softmax([POINTS_SLOPE * sheet.points(each) / spread for each in sheet.seats], seat)


@_estimate.register
def _counting_down(scoring: Countdown, sheet: Sheet, seat: int, usual: float) -> float:
    return _softmax([-WINS_SLOPE * sqrt(number) for number in scoring.numbers(sheet)], seat)


def _game_chance(game: Game, target: int, seat: int, usual: float) -> float:
    if game.winner == seat:
        return 1.0
    if game.winner is not None:
        return 0.0
    wins_needed = [0.75 + (target - (total or 0)) / usual for total in game.totals]
    return _softmax([-POINTS_SLOPE * sqrt(wins) for wins in wins_needed], seat)


def _softmax(strengths: Sequence[float], seat: int) -> float:
    """One seat's share of 1, when each seat's share grows exponentially with its strength."""
    weights = [exp(strength - max(strengths)) for strength in strengths]
    return weights[seat] / sum(weights)
