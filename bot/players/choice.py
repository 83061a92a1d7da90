"""A level, a seat's view and a seed give a move."""

from random import Random

from bot.engine.moves import TurnMove
from bot.engine.views import SeatView
from bot.players.easy import any_card
from bot.players.expert import search
from bot.players.levels import Level
from bot.players.normal import advise


def choose(level: Level, view: SeatView, seed: int) -> TurnMove:
    """Always the same move for the same arguments. Expert blocks while it searches."""
    match level:
        case Level.EASY:
            return any_card(view, Random(seed))
        case Level.NORMAL:
            return advise(view).move
        case Level.EXPERT:
            return search(view, Random(seed))
