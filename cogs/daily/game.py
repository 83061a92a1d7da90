"""The rules of a daily game. Nothing here reads a clock or a random number."""

from dataclasses import dataclass
from itertools import groupby

from pydantic import TypeAdapter

from bot.engine.hand import Hand
from bot.engine.moves import IllegalMove, TurnMove
from bot.engine.turns import apply
from bot.engine.views import seat_view
from bot.players.normal import advise
from bot.tables import snapshot
from bot.tables.refusals import Refused, Why
from bot.tables.snapshot import Codec, Saved
from cogs.daily.store.games import Result

PLAYER, COMPUTER = 0, 1  # the two seats


@dataclass(frozen=True, slots=True)
class Deal:
    """One day's cards, and how they ended with Expert in the player's seat. That is the par."""

    dealt: Hand
    by_expert: Hand


def with_replies(hand: Hand, move: TurnMove) -> Hand:
    """Make the player's move, and then the computer's until the player is on turn again.

    Normal chooses from what it sees and nothing else, so the same moves get the same replies.
    """
    hand = apply(hand, PLAYER, move)
    while hand.turn == COMPUTER and not hand.outcome:
        hand = apply(hand, COMPUTER, advise(seat_view(hand, COMPUTER)).move)
    return hand


def press(hand: Hand, move: TurnMove, move_number: int) -> Hand:
    """Make a person's move. `move_number` is that of the position in which it was offered."""
    if move_number != hand.move_number:
        raise Refused(Why.OUTDATED)
    try:
        return with_replies(hand, move)
    except IllegalMove as illegal:
        raise Refused(illegal.fault) from None


def player_won(hand: Hand) -> bool:
    return hand.outcome is not None and hand.outcome.winner == PLAYER


def result_of(hand: Hand) -> Result:
    """How a finished game ended for the player."""
    if not hand.outcome:
        raise ValueError("the game is not over")
    # A turn is an unbroken run of one seat's events, such as two draws and then a play.
    seats_in_turn = [seat for seat, _ in groupby(event.seat for event in hand.log)]
    turns = seats_in_turn.count(PLAYER)
    if player_won(hand):
        return Result(won=True, turns=turns, points=hand.outcome.points)
    return Result(won=False, turns=turns, points=-hand.outcome.points)


_DEAL = Codec(TypeAdapter(Saved[Deal]), {})

dump_daily_deal, load_daily_deal = _DEAL.dump, _DEAL.load
# A game is just a `Hand`, so it is saved in the same form as a table's deal.
dump_game, load_game = snapshot.dump_deal, snapshot.load_deal
