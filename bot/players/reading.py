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
    just_drew = False  # if so, the next card played says nothing of those held before
    for event in public.log:
        if event.seat != seat:
            continue
        if event.act is Act.DREW and event.suit:
            # A run of drawn cards may have filled any earlier gap.
            suits = {event.suit} | (suits if event.count == 1 else set())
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
    step = -public.direction if role.reverses and count % 2 else public.direction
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
    the reading wipes it.
    """
    chart = bits.bit_chart(public.chart(seat))
    gained = sum(event.taken - len(event.played) for event in public.log if event.seat == seat)
    places = [ANY] * (public.counts[seat] - gained)
    pile: list[Card] = []
    named, fits = None, 0
    for event in public.log:
        own = event.seat == seat
        if event.act is Act.RESHUFFLED:
            places = _without(places, _all_copies(pile[:-1], public))
            del pile[:-1]
        elif event.act is Act.PLAYED and event.card:
            for card in event.played if own else ():
                places = _after_play(places, bits.COPIES[card])
            if own and habits and event.suit:
                places = _after_wild(places, fits & ~chart.wild, SUITS[event.suit] & ~chart.wild)
            pile += event.played
            named = event.suit
            fits = chart.follows[bits.lead_of(event.card, named)]
        elif own and event.card:
            fits = chart.follows[bits.lead_of(event.card, named)]
            places = _without(places, fits & ~chart.barred if len(places) == 1 else fits)
            # Drawing stops at the first card that fits, so only the last can be one.
            places += [ANY ^ fits] * (event.count - 1) + [ANY] * (event.count > 0)
        elif own and event.act is Act.KEPT:
            places[-1:] = _without(places[-1:], fits)
        elif own:
            places += [ANY] * event.taken
    return places


def _after_play(places: list[int], card: int) -> list[int]:
    """The card leaves the narrowest place that could hold it, which assumes least of the rest."""
    possible = [place for place in places if place & card]
    if not possible:
        return [ANY] * (len(places) - 1)
    left = places[:]
    left.remove(min(possible, key=int.bit_count))
    return left


def _after_wild(places: list[int], fitted: int, named: int) -> list[int]:
    places = _without(places, fitted)
    for n, place in enumerate(places):
        if place & named:
            return [*places[:n], place & named, *places[n + 1 :]]
    return places


def _without(places: list[int], cards: int) -> list[int]:
    return [place & ~cards or ANY ^ cards for place in places]


def _all_copies(pile: list[Card], public: PublicView) -> int:
    """The cards that no hand could hold while they lay in the pile."""
    copies, in_play = Counter(pile), bits.all_in_play(public)
    return bits.where(lambda card: copies[card] == (bits.COPIES[card] & in_play).bit_count())
