"""The rules of a daily game, and what lost tries show. Nothing here reads a clock or shuffles."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from pydantic import TypeAdapter

from bot.engine.cards import Card
from bot.engine.hand import Hand
from bot.engine.moves import Event, IllegalMove, TurnMove
from bot.engine.turns import apply
from bot.engine.views import seat_view
from bot.players.normal import advise
from bot.tables.refusals import Refused, Why
from bot.tables.snapshot import Codec, Saved
from cogs.daily.store.games import TRIES, Result

PLAYER, COMPUTER = 0, 1  # the two seats

Log = tuple[Event, ...]


@dataclass(frozen=True, slots=True)
class Deal:
    """One day's cards, and how they end after the quickest win."""

    dealt: Hand
    best: Hand | None = None  # Only a deal from format 3 can lack one.
    solved: bool = True  # Such a deal is stored unsolved, until the dealer first reads it.

    @property
    def par(self) -> int | None:
        return turns_to_win(self.best) if self.best else None


@dataclass(frozen=True, slots=True)
class Tries:
    """One person's tries at a deal: the latest in full, and the logs of those lost before it."""

    hand: Hand
    earlier: tuple[Log, ...] = ()
    given_up: bool = False

    @property
    def number(self) -> int:
        return len(self.earlier) + 1

    @property
    def playing(self) -> bool:
        return not self.hand.outcome and not self.given_up

    @property
    def has_another(self) -> bool:
        """Whether the latest try was lost, and was not the last."""
        return not self.playing and not player_won(self.hand) and self.number < TRIES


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


def with_replies(hand: Hand, move: TurnMove) -> Hand:
    """Make the player's move, and then the computer's until the player is on turn again.

    Normal chooses from what it sees and nothing else, so the same moves get the same replies.
    """
    hand = apply(hand, PLAYER, move)
    while hand.turn == COMPUTER and not hand.outcome:
        hand = apply(hand, COMPUTER, advise(seat_view(hand, COMPUTER)).move)
    return hand


def play(tries: Tries, move: TurnMove) -> Tries:
    _require_playing(tries)
    try:
        return replace(tries, hand=with_replies(tries.hand, move))
    except IllegalMove as illegal:
        raise Refused(illegal.fault) from None


def give_up(tries: Tries) -> Tries:
    _require_playing(tries)
    return replace(tries, given_up=True)


def try_again(tries: Tries, deal: Deal) -> Tries:
    """Deal the same cards again. Move numbers go on, so no earlier try's button is a move."""
    if not tries.has_another:
        raise Refused(Why.OUTDATED)
    hand = replace(deal.dealt, move_number=tries.hand.move_number + 1)
    return Tries(hand, (*tries.earlier, tries.hand.log))


def _require_playing(tries: Tries) -> None:
    if not tries.playing:
        raise Refused(Why.OUTDATED)


def player_won(hand: Hand) -> bool:
    return hand.outcome is not None and hand.outcome.winner == PLAYER


def turns(log: Log) -> list[Log]:
    """Each unbroken run of one seat's events, such as two draws and then a play."""
    return [tuple(events) for _, events in groupby(log, lambda event: event.seat)]


def turns_to_win(hand: Hand) -> int:
    """The player's turns so far, and one for each card held. No move ever lowers this.

    It is also the count for a blocked hand that is won on points, so that cannot beat par.
    """
    seats_in_turn = [turn[0].seat for turn in turns(hand.log)]
    if seats_in_turn[-1:] == [PLAYER] and not hand.outcome:
        seats_in_turn.pop()  # they have drawn, and the card that ends this turn is still held
    return seats_in_turn.count(PLAYER) + len(hand.held[PLAYER])


def result_of(tries: Tries, deal: Deal) -> Result:
    """How the latest finished try ended. During the first, it has no tries."""
    hand = tries.hand
    if hand.outcome and player_won(hand):
        taken = turns_to_win(hand)
        return Result(True, tries.number, taken, hand.outcome.points, at_par=taken == deal.par)
    return Result(won=False, tries=len(tries.earlier) if tries.playing else tries.number)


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


_DEAL = Codec(TypeAdapter(Saved[Deal]), {3: lambda deal: {"dealt": deal["dealt"], "solved": False}})
_TRIES = Codec(TypeAdapter(Saved[Tries]), {3: lambda hand: {"hand": hand}})

dump_daily_deal = _DEAL.dump
load_daily_deal = lru_cache(maxsize=4)(_DEAL.load)  # every press reads one of the same few
dump_tries, load_tries = _TRIES.dump, _TRIES.load
