"""Normal play: table wisdom, with the reason that a hint gives for it."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.engine.moves import Draw, Play, TurnMove
from bot.engine.views import SeatView
from bot.players.reading import follower_drew


class Reason(Enum):
    """Each claims exactly what its comment says. A tame play is one that spends no wild card."""

    GO_OUT = auto()  # it plays every card held
    STUCK = auto()  # no card held fits
    BARRED = auto()  # the one card held may not end the hand, whether or not it fits
    TAKE_PENALTY = auto()  # a penalty is pending, and no card held may answer it
    PASS_PENALTY = auto()  # it answers a penalty, and the next player faces a larger one
    CANCEL_PENALTY = auto()  # it wipes out a pending penalty
    SPEND_BARRED = auto()  # it could not end the hand; the only card held that could is kept
    NAME_SUIT = auto()  # only wild cards are playable, and no suit held is longer than that named
    SHED_SEVERAL = auto()  # it plays two or more cards at once
    ONLY_CARD = auto()  # no other card is playable
    KEEP_WILD = auto()  # every other playable card is wild, and there is one
    ATTACK = auto()  # the next player is skipped, or faces a penalty
    GO_AGAIN = auto()  # it gives another turn, and a card still held fits on it
    STEER = auto()  # whoever must follow drew on the suit that it leaves
    LONG_SUIT = auto()  # it leaves a suit still held, and no tame play leaves a longer one
    SHED_HIGH = auto()  # points count; no playable tame card is worth more, and one is worth less
    FITS = auto()  # only that it is playable: the choice is close


@dataclass(frozen=True, slots=True)
class Advice:
    move: TurnMove
    reason: Reason
    held: int  # the view's `suit_counts` of the suit that the move leaves, once it is made
    next_drew: bool  # whoever must follow drew on that suit
    call_first: bool = False  # the move leaves one card, and the last card can be called now


def advise(view: SeatView) -> Advice:
    """The move for a seat whose turn it is."""
    plays = [move for move in view.moves() if isinstance(move, Play)]
    if not plays:
        stuck = Reason.BARRED if view.barred else Reason.STUCK
        return Advice(Draw(), Reason.TAKE_PENALTY if view.public.penalty else stuck, 0, False)
    play = plays[0] if len(plays) == 1 else max(plays, key=lambda play: _merit(view, play))
    call_first = view.may_call and len(view.cards) - len(play.cards) == 1
    reason = _reason_from_rules(view, play) or _reason_from_wisdom(view, play, plays)
    return Advice(play, reason, held_after(view, play), follower_drew(view, play), call_first)


def held_after(view: SeatView, play: Play) -> int:
    """How many cards of the suit that it leaves would still be held."""
    if not play.leaves:
        return 0
    spent = sum(card.suit is play.leaves and card not in view.chart.wild for card in play.cards)
    return view.suit_counts()[play.leaves] - spent


def _merit(view: SeatView, play: Play) -> tuple[int, ...]:
    count, drew, held = len(play.cards), follower_drew(view, play), held_after(view, play)
    first = count == len(view.cards), not _strands(view, play)
    if view.role(play.card).wild:
        return *first, False, -count, held, drew
    return *first, True, count, _tempo(view, play), drew, held, view.points(play.card)


def _finishers(view: SeatView) -> int:
    return sum(card not in view.chart.barred for card in view.cards)


def _strands(view: SeatView, play: Play) -> bool:
    """It spends the last of the cards that could end the hand."""
    return play.card not in view.chart.barred and _finishers(view) == len(play.cards)


def _tempo(view: SeatView, play: Play) -> int:
    """Roughly the turns that it gains. Going again with nothing to follow loses one."""
    role = view.role(play.card)
    if role.costs_turn or not role.again:
        return role.draws + role.costs_turn
    left = list(view.cards)
    for card in play.cards:
        left.remove(card)
    return 1 if any(view.chart.fits(card, play.card, None) for card in left) else -1


def _reason_from_rules(view: SeatView, play: Play) -> Reason | None:
    role = view.role(play.card)
    if len(play.cards) == len(view.cards):
        return Reason.GO_OUT
    if view.public.penalty:
        return Reason.CANCEL_PENALTY if role.cancels else Reason.PASS_PENALTY
    if view.chart.wild.issuperset(view.playable):
        return Reason.NAME_SUIT
    if play.card in view.chart.barred and _finishers(view) == 1 and len(view.playable) > 1:
        return Reason.SPEND_BARRED
    if play.under:
        return Reason.SHED_SEVERAL
    return Reason.ONLY_CARD if len(view.playable) == 1 else None


def _reason_from_wisdom(view: SeatView, play: Play, plays: list[Play]) -> Reason:
    """The first part of its merit that put the play ahead of another."""
    tame = [other for other in plays if not view.role(other.card).wild]
    if play not in tame:
        return Reason.FITS
    if sum(card not in view.chart.wild for card in view.playable) == 1:
        return Reason.KEEP_WILD
    if _tempo(view, play) > 0:
        return Reason.ATTACK if view.role(play.card).costs_turn else Reason.GO_AGAIN
    if follower_drew(view, play) > min(follower_drew(view, other) for other in tame):
        return Reason.STEER
    lengths = [held_after(view, other) for other in tame]
    points = [view.points(other.card) for other in tame]
    scored = view.public.rules.scoring().uses_points
    highest = scored and view.points(play.card) == max(points) > min(points)
    # Following suit with the highest card needs no subtler explanation.
    obvious = highest and play.leaves is view.public.suit
    if held_after(view, play) == max(lengths) > min(lengths) and not obvious:
        return Reason.LONG_SUIT
    return Reason.SHED_HIGH if highest else Reason.FITS
