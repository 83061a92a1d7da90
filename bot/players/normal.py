"""Normal play: a few rules of thumb, and the reason that a hint gives for each move."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.engine.moves import Draw, Play, TurnMove
from bot.engine.views import SeatView
from bot.players.reading import follower_drew


class Reason(Enum):
    """Why a move is advised. A reason is given only when its comment here is exactly true."""

    GO_OUT = auto()  # The move plays every card held.
    STUCK = auto()  # No card held fits.
    BARRED = auto()  # The one card held may not end the hand, whether or not it fits.
    TAKE_PENALTY = auto()  # A penalty is pending, and no card held may answer it.
    PASS_PENALTY = auto()  # The move answers a penalty, and the next player faces a larger one.
    CANCEL_PENALTY = auto()  # The move wipes out a pending penalty.
    SPEND_BARRED = auto()  # This card could not end the hand, and the only one that could is kept.
    NAME_SUIT = auto()  # Only wild cards are playable, and the suit named is a longest one held.
    SHED_SEVERAL = auto()  # The move plays two or more cards at once.
    ONLY_CARD = auto()  # No other card is playable.
    KEEP_WILD = auto()  # Other cards are playable, but they are all wild.
    ATTACK = auto()  # The next player is skipped, or faces a penalty.
    GO_AGAIN = auto()  # The card gives another turn, and a card still held fits on it.
    STEER = auto()  # Whoever must follow had to draw on the suit that the move leaves.
    LONG_SUIT = (
        auto()
    )  # The suit left is still held, and only a wild card could leave a longer one.
    SHED_HIGH = (
        auto()
    )  # Points count, and of the playable cards that are not wild it is the highest.
    FITS = auto()  # The card is playable, and the choice is close.


@dataclass(frozen=True, slots=True)
class Advice:
    """A move, with the facts that a hint needs to explain it."""

    move: TurnMove
    reason: Reason
    held_in_suit: int  # How many cards are still held in the suit that the move leaves.
    follower_drew: bool  # Whether the player who must follow had to draw on that suit.
    call_first: bool = False  # Whether the move leaves one card, which can be called beforehand.


def advise(view: SeatView) -> Advice:
    """The move for a seat whose turn it is."""
    plays = [move for move in view.moves() if isinstance(move, Play)]
    if not plays:
        return Advice(Draw(), _reason_to_draw(view), held_in_suit=0, follower_drew=False)
    play = plays[0]
    if len(plays) > 1:
        play = max(plays, key=lambda play: _merit(view, play))
    call_first = view.may_call and len(view.cards) - len(play.cards) == 1
    reason = _obvious_reason(view, play) or _reason_from_merit(view, play, plays)
    return Advice(
        play, reason, held_in_suit_after(view, play), follower_drew(view, play), call_first
    )


def held_in_suit_after(view: SeatView, play: Play) -> int:
    """How many cards would still be held in the suit that a play leaves, not counting wild ones."""
    if not play.leaves:
        return 0
    of_suit = [card for card in play.cards if card.suit is play.leaves]
    spent = [card for card in of_suit if card not in view.chart.wild]
    return view.suit_counts()[play.leaves] - len(spent)


def _merit(view: SeatView, play: Play) -> tuple[int, ...]:
    """A sort key under which the best play is the highest. Earlier items matter more."""
    count, drew, held = len(play.cards), follower_drew(view, play), held_in_suit_after(view, play)
    goes_out = count == len(view.cards)
    can_still_go_out = not _spends_last_finisher(view, play)
    saves_wild = not view.role(play.card).wild
    first = goes_out, can_still_go_out, saves_wild
    if saves_wild:
        return *first, count, _turns_gained(view, play), drew, held, view.points(play.card)
    return *first, -count, held, drew


def _finishers(view: SeatView) -> int:
    """How many of the cards held would be allowed to end the hand."""
    return len([card for card in view.cards if card not in view.chart.barred])


def _spends_last_finisher(view: SeatView, play: Play) -> bool:
    """Whether a play uses up all the held cards that would be allowed to end the hand."""
    return play.card not in view.chart.barred and _finishers(view) == len(play.cards)


def _turns_gained(view: SeatView, play: Play) -> int:
    """Roughly how many turns a play gains. Going again with nothing that fits loses one."""
    role = view.role(play.card)
    if role.costs_turn:
        return role.draws + 1
    if not role.again:
        return 0
    left = list(view.cards)
    for card in play.cards:
        left.remove(card)
    if any(view.chart.fits(card, play.card, None) for card in left):
        return 1
    return -1


def _reason_to_draw(view: SeatView) -> Reason:
    if view.public.penalty:
        return Reason.TAKE_PENALTY
    if view.barred:
        return Reason.BARRED
    return Reason.STUCK


def _obvious_reason(view: SeatView, play: Play) -> Reason | None:
    """The reason for a play, if it can be given without comparing the play with the others."""
    role = view.role(play.card)
    if len(play.cards) == len(view.cards):
        return Reason.GO_OUT
    if view.public.penalty and role.cancels:
        return Reason.CANCEL_PENALTY
    if view.public.penalty:
        return Reason.PASS_PENALTY
    only_wild_cards_fit = view.chart.wild.issuperset(view.playable)
    if only_wild_cards_fit:
        return Reason.NAME_SUIT
    saves_only_way_out = play.card in view.chart.barred and _finishers(view) == 1
    if saves_only_way_out and len(view.playable) > 1:
        return Reason.SPEND_BARRED
    if play.under:
        return Reason.SHED_SEVERAL
    if len(view.playable) == 1:
        return Reason.ONLY_CARD
    return None


def _reason_from_merit(view: SeatView, play: Play, plays: list[Play]) -> Reason:
    """The reason for a play, taken from the first item of `_merit` that put it ahead of another."""
    tame = [other for other in plays if not view.role(other.card).wild]
    if play not in tame:
        return Reason.FITS
    if len(set(view.playable) - view.chart.wild) == 1:
        return Reason.KEEP_WILD
    if view.role(play.card).costs_turn:
        return Reason.ATTACK
    if _turns_gained(view, play) > 0:
        return Reason.GO_AGAIN
    if follower_drew(view, play) and not all(follower_drew(view, other) for other in tame):
        return Reason.STEER
    lengths = [held_in_suit_after(view, other) for other in tame]
    points = [view.points(other.card) for other in tame]
    scored = view.public.rules.scoring().uses_points
    highest = scored and view.points(play.card) == max(points) > min(points)
    # Following suit with the highest card needs no subtler explanation.
    obvious = highest and play.leaves is view.public.suit
    if held_in_suit_after(view, play) == max(lengths) > min(lengths) and not obvious:
        return Reason.LONG_SUIT
    if highest:
        return Reason.SHED_HIGH
    return Reason.FITS
