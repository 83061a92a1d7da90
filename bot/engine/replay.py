"""A hand played over again from its deal and its log."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

from bot.engine.hand import Hand
from bot.engine.moves import Act, Call, Catch, Draw, Event, Move, Pass, Play
from bot.engine.turns import apply, time_out
from bot.engine.views import Decision, seat_view


@dataclass(frozen=True, slots=True)
class Step:
    """A move, with the position from which it was made."""

    hand: Hand
    seat: int
    move: Move


def replay(dealt: Hand, log: Sequence[Event]) -> Iterator[Step]:
    """Every move of a logged hand. It raises an error if the log is of another deal."""
    hand = dealt
    while (done := len(hand.log)) < len(log):
        if log[done].act is Act.TIMED_OUT:
            hand = time_out(hand)
            continue
        event = log[done]
        if event.act is Act.RESHUFFLED:
            # A reshuffle is logged just before the draw or the catch that needed it.
            event = log[done + 1]
        step = Step(hand, *_move(event))
        hand = apply(hand, step.seat, step.move)
        if hand.log[done:] != tuple(log[done : len(hand.log)]):
            raise ValueError("the log is not of this deal")
        yield step


def decisions(
    dealt: Hand, log: Sequence[Event], seat: int, skip: Container[int] = ()
) -> list[Decision]:
    """Each play, draw and pass of one seat, with no more than it could see at the time.

    `skip` has the `move_number` of each position from which someone else moved for the seat.
    """
    moves = [
        (step, step.move) for step in replay(dealt, log) if not isinstance(step.move, Call | Catch)
    ]
    found = []
    own_turns = set()
    for ordinal, (step, move) in enumerate(moves, 1):
        if step.seat == seat:
            own_turns.add(step.hand.turn_number)
            if step.hand.move_number not in skip:
                found.append(Decision(ordinal, seat_view(step.hand, seat), move, len(own_turns)))
    return found


def _move(event: Event) -> tuple[int, Move]:
    """The seat and the move that caused an event."""
    match event:
        case Event(Act.PLAYED, seat, card) if card:
            return seat, Play(card, event.suit, event.under)
        case Event(Act.CAUGHT, by=catcher) if catcher is not None:
            return catcher, Catch()
        case Event(Act.CALLED):
            return event.seat, Call()
        case Event(Act.KEPT):
            return event.seat, Pass()
    return event.seat, Draw()
