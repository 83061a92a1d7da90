"""What screens may know of a daily game, beyond the player's own view of the hand."""

from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.moves import Act, Event
from bot.engine.views import PublicView
from cogs.daily.days import start_of
from cogs.daily.game import COMPUTER, PLAYER, Deal, Tries
from cogs.daily.store.boards import DailyBoard
from cogs.daily.store.games import Result

Log = tuple[Event, ...]


class Today(NamedTuple):
    """The date in one server."""

    day: int
    zone: str | None
    now: float

    @property
    def ends_at(self) -> float:
        return start_of(self.day + 1, self.zone)


class Mark(Enum):
    """One of the player's moves, told without its card or suit."""

    PLAYED = auto()
    MADE_THEM_DRAW = auto()  # a play that the computer answered by drawing
    DREW = auto()


class Known(NamedTuple):
    """The hidden cards that lost tries have shown."""

    theirs: tuple[Card, ...]  # in the computer's hand
    unknown: int  # how many more it holds
    stock: tuple[Card, ...]  # the next to be drawn, in order


class Progress(NamedTuple):
    """Where someone is in a day's tries."""

    day: int
    try_number: int
    par: int | None
    known: Known | None  # None in the first try


@dataclass(frozen=True, slots=True)
class Finished:
    """A day that is over for one person."""

    day: int
    hand: PublicView  # at the end of the last try
    logs: tuple[Log, ...]  # one for each try
    result: Result
    par: int | None
    streak: int  # as it stood on that day
    board: DailyBoard | None  # None where there is nobody else, as in the bot's own DM


def progress(day: int, tries: Tries, deal: Deal) -> Progress:
    """What is known is of the position in play or, after a try, of the start of the next."""
    hand, lost = tries.hand, tries.earlier
    if not tries.playing:
        hand, lost = deal.dealt, (*lost, hand.log)
    if not lost:
        return Progress(day, tries.number, deal.par, None)
    most_drawn = max(sum(event.taken for event in log) for log in lost)
    seen = {*deal.dealt.held[COMPUTER], *deal.dealt.stock[:most_drawn]}
    theirs = tuple(card for card in hand.held[COMPUTER] if card in seen)
    stock = tuple(card for card in hand.stock if card in seen)
    known = Known(theirs, len(hand.held[COMPUTER]) - len(theirs), stock)
    return Progress(day, tries.number, deal.par, known)


def turns(log: Log) -> list[Log]:
    """The events of each turn, which are the player's and the computer's by turns."""
    return [tuple(events) for _, events in groupby(log, lambda event: event.seat)]


def marks(log: Log) -> list[Mark]:
    """A mark for each of the player's plays and draws."""
    found = []
    for event in log:
        if event.seat == PLAYER and event.act is Act.PLAYED:
            found.append(Mark.PLAYED)
        elif event.seat == PLAYER and event.act is Act.DREW:
            found.append(Mark.DREW)
        elif event.seat == COMPUTER and event.act is Act.DREW and found[-1] is Mark.PLAYED:
            found[-1] = Mark.MADE_THEM_DRAW
    return found
