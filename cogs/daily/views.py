"""What screens may know of a finished daily game."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.engine.moves import Act, Event
from bot.engine.replay import decisions
from bot.engine.views import PublicView, SeatView
from cogs.daily.game import COMPUTER, PLAYER, Deal
from cogs.daily.store.boards import DailyBoard
from cogs.daily.store.games import Result


class Square(Enum):
    """One of the player's moves, told without its card or suit."""

    PLAYED = auto()
    MADE_THEM_DRAW = auto()  # a play that the computer answered by drawing
    DREW = auto()


@dataclass(frozen=True, slots=True)
class Finished:
    day: int
    hand: PublicView
    result: Result
    par: Result
    streak: int  # the days in a row that end with this one
    board: DailyBoard | None  # None where there is nobody else, as in the bot's own DM


@dataclass(frozen=True, slots=True)
class ExpertStep:
    """What Expert could see, the move that it made, and all that happened before its next."""

    view: SeatView
    move: Event
    replies: tuple[Event, ...]


def expert_steps(deal: Deal) -> list[ExpertStep]:
    log = deal.by_expert.log
    views = [decision.view for decision in decisions(deal.dealt, log, PLAYER)]
    starts = [len(view.public.log) for view in views]
    ends = [*starts[1:], len(log)]
    return [
        ExpertStep(view, log[start], log[start + 1 : end])
        for view, start, end in zip(views, starts, ends, strict=True)
    ]


def squares(log: tuple[Event, ...]) -> list[Square]:
    """A square for each of the player's plays and draws."""
    found = []
    for event in log:
        if event.seat == PLAYER and event.act is Act.PLAYED:
            found.append(Square.PLAYED)
        elif event.seat == PLAYER and event.act is Act.DREW:
            found.append(Square.DREW)
        elif event.seat == COMPUTER and event.act is Act.DREW and found[-1] is Square.PLAYED:
            found[-1] = Square.MADE_THEM_DRAW
    return found
