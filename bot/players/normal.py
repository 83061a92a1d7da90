"""Normal play: table wisdom, with the reason that a hint gives for it."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.engine.cards import Card, Suit
from bot.engine.moves import Act, Draw, Play
from bot.engine.views import PublicView, SeatView


class Reason(Enum):
    GO_OUT = auto()
    STUCK = auto()
    TAKE_PENALTY = auto()
    PASS_PENALTY = auto()
    ONLY_CARD = auto()
    NAME_SUIT = auto()
    STEER = auto()
    LONG_SUIT = auto()  # moves to it, or stays in it
    ATTACK = auto()
    SHED_HIGH = auto()


@dataclass(frozen=True, slots=True)
class Advice:
    move: Play | Draw
    reason: Reason
    held: int  # cards still held in the suit that the move leaves to follow
    next_drew: bool  # whoever must follow drew on that suit


def advise(view: SeatView) -> Advice:
    """The move for a seat whose turn it is."""
    if not view.playable:
        reason = Reason.TAKE_PENALTY if view.public.penalty else Reason.STUCK
        return Advice(Draw(), reason, held=0, next_drew=False)
    if len(view.cards) == 1:
        return Advice(Play(view.cards[0]), Reason.GO_OUT, held=0, next_drew=False)
    plain = [card for card in view.playable if not card.is_eight]
    eights = [card for card in view.playable if card.is_eight]
    if eights and (not plain or _would_strand_an_eight(view)):
        return _advice(view, Play(eights[0], _suit_to_name(view, eights[0])), Reason.NAME_SUIT)
    card = max(plain, key=lambda card: _merit(view, card))
    return _advice(view, Play(card), _reason(view, card, plain))


def suits_drawn_on(public: PublicView, seat: int) -> set[Suit]:
    """The suits that a seat drew on and probably still lacks."""
    suits: set[Suit] = set()
    just_drew = False  # if so, the next card played says nothing of those held before
    for event in public.log:
        if event.seat != seat:
            continue
        if event.act is Act.DREW and event.suit:
            # A run of drawn cards may have filled any earlier gap.
            suits = {event.suit} | (suits if event.count == 1 else set())
            just_drew = True
        elif event.act in (Act.TOOK, Act.CAUGHT) and event.count:
            suits = set()
        elif event.act is Act.PLAYED and event.card:
            if not (just_drew or event.card.is_eight):
                suits.discard(event.card.suit)
            just_drew = False
    return suits


def _would_strand_an_eight(view: SeatView) -> bool:
    """Where an eight cannot go out, the last other card must be kept for the end."""
    return view.public.rules.no_eight_out and sum(not card.is_eight for card in view.cards) == 1


def _suit_to_name(view: SeatView, eight: Card) -> Suit:
    return max(Suit, key=lambda suit: (_length(view, suit), _next_drew(view, eight, suit)))


def _merit(view: SeatView, card: Card) -> tuple[int, ...]:
    return (
        _harm(view, card),
        _next_drew(view, card, card.suit),
        _length(view, card.suit),
        card.points,
    )


def _reason(view: SeatView, card: Card, plain: list[Card]) -> Reason:
    """The first part of its merit that put the card ahead of another."""
    if view.public.penalty:
        return Reason.PASS_PENALTY
    if len(plain) == 1:
        return Reason.ONLY_CARD
    if _harm(view, card):
        return Reason.ATTACK
    if _next_drew(view, card, card.suit) > min(_next_drew(view, c, c.suit) for c in plain):
        return Reason.STEER
    longer = _length(view, card.suit) > min(_length(view, other.suit) for other in plain)
    highest = card.points == max(other.points for other in plain)
    # Following suit with the highest card needs no subtler explanation.
    obvious = highest and card.suit is view.public.suit
    return Reason.LONG_SUIT if longer and not obvious else Reason.SHED_HIGH


def _advice(view: SeatView, play: Play, reason: Reason) -> Advice:
    suit = play.suit or play.card.suit
    held = sum(card.suit is suit for card in view.cards) - (play.card.suit is suit)
    return Advice(play, reason, held, _next_drew(view, play.card, suit))


def _length(view: SeatView, suit: Suit) -> int:
    """Eights fit anything, so they lengthen no suit."""
    return sum(card.suit is suit and not card.is_eight for card in view.cards)


def _harm(view: SeatView, card: Card) -> int:
    action = view.public.rules.action_of(card)
    return action.draws + action.skips if action else 0


def _next_drew(view: SeatView, card: Card, suit: Suit) -> bool:
    """Whether the player who must follow this card drew on the suit."""
    public = view.public
    step = public.direction
    if action := public.rules.action_of(card):
        step *= (-1 if action.reverses else 1) * (2 if action.skips else 1)
    follower = (view.seat + step) % len(public.counts)
    return follower != view.seat and suit in suits_drawn_on(public, follower)
