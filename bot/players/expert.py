"""Expert play: guess the hidden cards many times, and play each option out on every guess."""

from math import sqrt
from operator import sub
from random import Random

from bot.engine.moves import Draw, Play
from bot.engine.views import SeatView
from bot.players.guesses import Guesser
from bot.players.normal import advise
from bot.players.playout import Playout

PLAYOUTS = 3000
ROUND = 50  # guesses between one weeding of the options and the next
CLEAR_GAP = 2.0  # standard errors behind the leader at which an option is dropped


def search(view: SeatView, rng: Random) -> Play | Draw:
    options = _options(view)
    if len(options) == 1:
        return options[0]
    guesser, playout = Guesser(view, rng), Playout(view, rng.shuffle)
    shares = {view.seat: 1.0, None: 1 / len(view.public.counts)}
    results: dict[Play | Draw, list[float]] = {move: [] for move in options}
    spent = 0
    while len(results) > 1 and spent < PLAYOUTS:
        # All options meet the same guesses, so the luck of the guess cancels between them.
        deals = [guesser.deal() for _ in range(ROUND)]
        for move, won in results.items():
            opening = playout.opening(move)
            won += [shares.get(playout.winner(*deal, opening), 0.0) for deal in deals]
        spent += ROUND * len(results)
        leader = max(results.values(), key=sum)
        results = {move: won for move, won in results.items() if not _trails(won, leader)}
    return max(results, key=lambda move: sum(results[move]))


def _options(view: SeatView) -> list[Play | Draw]:
    """The moves that differ. Normal's comes first, and so wins a tie."""
    options: dict[object, Play | Draw] = {}
    for move in (advise(view).move, *view.moves()):
        if isinstance(move, Play) and move.suit:
            options.setdefault((move.suit, view.public.rules.action_of(move.card)), move)
        else:
            options.setdefault(move, move)
    return list(options.values())


def _trails(won: list[float], leader: list[float]) -> bool:
    gaps = list(map(sub, leader, won))
    return sum(gaps) > CLEAR_GAP * sqrt(sum(map(abs, gaps)))
