"""What the table's log gives away about another seat's cards."""

from collections import Counter

from bot.engine.cards import Card, Suit
from bot.engine.moves import Act, Play
from bot.engine.views import PublicView, SeatView
from bot.players import bits
from bot.players.bits import ANY, SUITS


def suits_drawn_on(public: PublicView, seat: int) -> set[Suit]:
    """The suits that a seat drew on and probably still lacks."""
    suits: set[Suit] = set()
    # A card played straight after a draw says nothing about the cards held before the draw.
    just_drew = False
    for event in public.log:
        if event.seat != seat:
            continue
        if event.act is Act.DREW and event.suit:
            if event.count != 1:
                # Among several drawn cards there may be any of the suits that the seat lacked.
                suits = set()
            suits.add(event.suit)
            just_drew = True
        elif event.taken:
            suits = set()
        elif event.act is Act.PLAYED and event.card:
            if event.card.suit and not (just_drew or event.card in public.chart(seat).wild):
                suits.discard(event.card.suit)
            just_drew = False
    return suits


def follower_drew(view: SeatView, play: Play) -> bool:
    """Whether the opponent who must follow this play drew on the suit that it leaves."""
    public, role, count = view.public, view.role(play.card), len(play.cards)
    players = len(public.counts)
    step = public.direction
    if role.reverses and count % 2:
        step = -step
    if role.draws:
        step *= 2
    elif role.again:
        step = 0
    elif role.skips:
        step *= min(count + 1, players)
    follower = (view.seat + step) % players
    return follower != view.seat and play.leaves in suits_drawn_on(public, follower)


def read_hand(public: PublicView, seat: int, *, habits: bool = False) -> list[int]:
    """For each card that the seat holds, the set of cards that it could be.

    Drawing is taken to mean that nothing fitted. With `habits`, so is playing a wild card, and
    the suit named is taken to be held. Any of this may be a bluff, so a card that contradicts
    what was concluded makes all the seat's cards unknown again.
    """
    chart = bits.bit_chart(public.chart(seat))
    gained = sum(event.taken - len(event.played) for event in public.log if event.seat == seat)
    held = [ANY] * (public.counts[seat] - gained)
    pile: list[Card] = []
    named, fits = None, 0
    for event in public.log:
        own = event.seat == seat
        if event.act is Act.RESHUFFLED:
            held = _without(held, _wholly_in_pile(pile[:-1], public))
            del pile[:-1]
        elif event.act is Act.PLAYED and event.card:
            if own:
                held = _after_play(held, event.played)
            if own and habits and event.suit:
                held = _after_wild(held, fits & ~chart.wild, SUITS[event.suit] & ~chart.wild)
            pile += event.played
            named = event.suit
            fits = chart.follows[bits.lead_of(event.card, named)]
        elif own and event.card:
            # The seat drew or was passed, and the event's card is the one it could not follow.
            fits = chart.follows[bits.lead_of(event.card, named)]
            held = _after_being_stuck(held, fits, chart.barred, event.count)
        elif own and event.act is Act.KEPT:
            held[-1:] = _without(held[-1:], fits)
        elif own:
            held += [ANY] * event.taken
    return held


# Below, `held` is as `read_hand` returns it: for each held card, the set of cards it could be.


def _after_being_stuck(held: list[int], fits: int, barred: int, drawn: int) -> list[int]:
    """Rule out the cards that fitted, and add those that the seat then drew."""
    if len(held) == 1:
        # A last card may have fitted, if it was one that may not end the hand.
        held = _without(held, fits & ~barred)
    else:
        held = _without(held, fits)
    if not drawn:
        return held
    # Drawing stops at the first card that fits, so only the last one drawn can fit.
    return held + [ANY ^ fits] * (drawn - 1) + [ANY]


def _after_play(held: list[int], played: tuple[Card, ...]) -> list[int]:
    """Remove each played card's entry.

    Of the entries that could be that card, the most certain one goes, since that assumes least
    about the rest. If there is none the seat has bluffed, and all its cards become unknown.
    """
    left = held[:]
    for card in played:
        possible = [entry for entry in left if entry & bits.COPIES[card]]
        if possible:
            left.remove(min(possible, key=int.bit_count))
        else:
            left = [ANY] * (len(left) - 1)
    return left


def _after_wild(held: list[int], fitted: int, named: int) -> list[int]:
    """Rule out the cards that fitted, and take one card to be of the suit that was named."""
    held = _without(held, fitted)
    for index, entry in enumerate(held):
        if entry & named:
            held[index] = entry & named
            break
    return held


def _without(held: list[int], cards: int) -> list[int]:
    """Rule these cards out of every entry. An entry left empty could be any other card instead."""
    narrowed = []
    for entry in held:
        if entry & ~cards:
            narrowed.append(entry & ~cards)
        else:
            narrowed.append(ANY ^ cards)
    return narrowed


def _wholly_in_pile(pile: list[Card], public: PublicView) -> int:
    """The cards of which every copy lay in the pile, so that no seat can have been holding one."""
    copies, in_play = Counter(pile), bits.all_in_play(public)
    return bits.where(lambda card: copies[card] == (bits.COPIES[card] & in_play).bit_count())
