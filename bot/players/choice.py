"""Choosing a computer player's move."""

from random import Random

from bot.engine.moves import TurnMove
from bot.engine.views import SeatView
from bot.players.easy import any_card
from bot.players.expert import search
from bot.players.levels import Level
from bot.players.normal import advise


def choose(level: Level, view: SeatView, seed: int) -> TurnMove:
    """The move that a level makes for the seat on turn. Expert blocks while it searches.

    The same arguments always give the same move.
    """
    match level:
        case Level.EASY:
            return any_card(view, Random(seed))
        case Level.NORMAL:
            return advise(view).move
        case Level.EXPERT:
            return search(view, Random(seed))
