"""Why one move is stronger than another. A reason is given only if the playouts bear it out."""

from collections import Counter
from collections.abc import Callable, Sequence
from enum import Enum, auto
from statistics import fmean

from bot.engine.cards import Card
from bot.engine.moves import Play
from bot.engine.views import SeatView
from bot.players import bits
from bot.players.expert import trails
from bot.players.normal import held_in_suit_after
from bot.players.reading import follower_drew
from bot.players.solver import will_reshuffle
from bot.players.trials import CLEAR_GAP, Line

# The share of playouts in which a claim about the seat's own turn must hold.
NEARLY_ALWAYS = 0.95
# The share of playouts in which a card must follow a draw, for it to be named as the next step.
USUALLY = 0.6


class Lesson(Enum):
    """Why the other move is stronger. A lesson is given only when its comment is exactly true."""

    GOES_OUT = auto()  # It plays every card held.
    PLAYS = auto()  # It plays a card, where the seat drew, passed or took a penalty.
    KEEPS_WILD = auto()  # The seat spent a wild card, and would have ended its turn with no fewer.
    EMPTIES_STOCK = auto()  # It draws the last card, and no reshuffle is to come.
    WAITS = auto()  # It plays nothing, and the card that the seat played is held after the turn.
    STUCK_LESS = auto()  # It draws, and the seat later has nothing to play less often.
    SHEDS_MORE = auto()  # It plays more cards.
    # After each of the next three, the next player also gets to play a card less often.
    ATTACKS = auto()  # It skips the next player or gives a penalty, and the move made did neither.
    STEERS = auto()  # It leaves a suit that the follower had drawn on, and the move made did not.
    HARDER_TO_FOLLOW = auto()  # Fewer of the cards that the seat could not see fit on it.
    LONGER_SUIT = auto()  # More cards are still held in the suit that it leaves.


class Then(Enum):
    """What to play after a draw, where that is no one card of those held."""

    NEW_CARD = auto()
    HARDEST_TO_FOLLOW = auto()


def lesson(view: SeatView, made: Sequence[Line], other: Sequence[Line]) -> Lesson | None:
    """The plainest true reason why the other move is stronger, from both moves' playouts."""
    move, better = made[0].move, other[0].move
    if not isinstance(move, Play):
        return Lesson.PLAYS
    wild = view.chart.wild
    wilds_held = len([card for card in view.cards if card in wild])
    if move.card in wild and _nearly_always(
        other, lambda line: len([card for card in line.kept if card in wild]) >= wilds_held
    ):
        return Lesson.KEEPS_WILD
    if isinstance(better, Play):
        hinders = _clearly_less(other, made, lambda line: line.followed)
        return _why_play(view, move, better, hinders=hinders)
    return _why_wait(view, move, made, other)


def after_drawing(view: SeatView, lines: Sequence[Line]) -> Card | Then:
    """What the seat went on to play, in the playouts of a draw by choice."""
    if view.public.rules.draw_and_pass:
        return Then.NEW_CARD
    played: Counter[Card | Then] = Counter()
    for line in lines:
        if line.plays:
            card = line.plays[0].card
            played[card if card in view.cards else Then.NEW_CARD] += 1
    usual = [card for card, count in played.items() if count >= USUALLY * len(lines)]
    return usual[0] if usual else Then.HARDEST_TO_FOLLOW


def _why_play(view: SeatView, made: Play, other: Play, *, hinders: bool) -> Lesson | None:
    """`hinders` is whether the next player gets to play less often after the other move."""

    def more(measure: Callable[[Play], int]) -> bool:
        return measure(other) > measure(made)

    if more(lambda play: len(play.cards)):
        return Lesson.SHEDS_MORE
    if hinders and more(lambda play: view.role(play.card).costs_turn):
        return Lesson.ATTACKS
    if hinders and more(lambda play: follower_drew(view, play)):
        return Lesson.STEERS
    if more(lambda play: held_in_suit_after(view, play)):
        return Lesson.LONGER_SUIT
    if hinders and more(lambda play: -_unseen_followers(view, play)):
        return Lesson.HARDER_TO_FOLLOW
    return None


def _why_wait(
    view: SeatView, move: Play, made: Sequence[Line], other: Sequence[Line]
) -> Lesson | None:
    """The reason to draw, pass or take a penalty, where the seat played."""
    stock = view.public.stock
    draws_all = stock > 0 and _nearly_always(other, lambda line: len(line.drawn) == stock)
    if draws_all and not will_reshuffle(view):
        return Lesson.EMPTIES_STOCK
    if _nearly_always(other, lambda line: move.card in line.kept):
        return Lesson.WAITS
    if other[0].drawn and _clearly_less(other, made, lambda line: line.times_stuck):
        return Lesson.STUCK_LESS
    return None


def _nearly_always(lines: Sequence[Line], holds: Callable[[Line], bool]) -> bool:
    return fmean(map(holds, lines)) >= NEARLY_ALWAYS


def _clearly_less(
    lines: Sequence[Line], others: Sequence[Line], measure: Callable[[Line], float]
) -> bool:
    """Whether something happens less in these playouts than in the others, beyond chance."""
    return trails(list(map(measure, lines)), list(map(measure, others)), CLEAR_GAP)


def _unseen_followers(view: SeatView, play: Play) -> int:
    """How many of the cards that the seat cannot see would fit after this play."""
    follows = bits.bit_chart(view.public.rules.chart()).follows[bits.lead_of(play.card, play.suit)]
    return (bits.unseen(view) & follows).bit_count()
