"""What the table's log gives away about another seat's cards."""

from collections import Counter

from bot.engine.cards import Card
from bot.engine.moves import Act, Event
from bot.engine.views import PublicView
from bot.players import bits
from bot.players.bits import ANY, EIGHTS, SUITS

_TAKING = (Act.DREW, Act.TOOK, Act.CAUGHT)


def read_hand(public: PublicView, seat: int, *, habits: bool = False) -> list[int]:
    """For each card that the seat holds, the set of cards that it could be.

    Drawing is taken to mean that nothing fitted. With `habits`, so is playing an eight, and
    the suit named is taken to be held. Any of this may be a bluff, so a card that contradicts
    the reading wipes it.
    """
    own = [event for event in public.log if event.seat == seat]
    taken = sum(event.count for event in own if event.act in _TAKING)
    played = sum(event.act is Act.PLAYED for event in own)
    places = [ANY] * (public.counts[seat] + played - taken)
    pile: list[Card] = []
    fits = 0
    for event in public.log:
        if event.act is Act.RESHUFFLED:
            places = _without(places, _all_copies(pile[:-1], public))
            del pile[:-1]
        elif event.seat == seat:
            places = _after(places, event, public)
            if habits and event.act is Act.PLAYED and event.suit:
                places = _after_eight(places, fits, SUITS[event.suit])
        if event.act is Act.PLAYED and event.card:
            pile.append(event.card)
            fits = bits.fitting(event.card, event.suit or event.card.suit)
    return places


def _after(places: list[int], event: Event, public: PublicView) -> list[int]:
    if event.act is Act.PLAYED and event.card:
        return _after_play(places, bits.pack([event.card]))
    if event.card and event.suit:
        fits = bits.fitting(event.card, event.suit)
        if public.rules.no_eight_out and len(places) == 1:
            places = _without(places, fits ^ EIGHTS)
        else:
            places = _without(places, fits)
        if event.count:
            # Drawing stops at the first card that fits, so only the last can be one.
            places += [ANY ^ fits] * (event.count - 1) + [ANY]
        return places
    return places + [ANY] * event.count


def _after_play(places: list[int], card: int) -> list[int]:
    """The card leaves the narrowest place that could hold it, which assumes least of the rest."""
    possible = [place for place in places if place & card]
    if not possible:
        return [ANY] * (len(places) - 1)
    left = places[:]
    left.remove(min(possible, key=int.bit_count))
    return left


def _after_eight(places: list[int], fitted: int, named: int) -> list[int]:
    places = _without(places, fitted & ~EIGHTS)
    for n, place in enumerate(places):
        if place & named:
            return [*places[:n], place & named, *places[n + 1 :]]
    return places


def _without(places: list[int], cards: int) -> list[int]:
    return [place & ~cards or ANY ^ cards for place in places]


def _all_copies(pile: list[Card], public: PublicView) -> int:
    """The cards that no hand could hold while they lay in the pile."""
    copies, decks = Counter(pile), public.rules.decks_used(len(public.counts))
    return bits.where(lambda card: copies[card] == decks)
