"""The sentence that tells a player what they may do on their turn."""

from collections.abc import Sequence
from functools import lru_cache

from bot.engine.cards import Card, Suit
from bot.engine.chart import Chart
from bot.engine.views import SeatView
from bot.languages import _, cards_are_in_words, current_language, listed
from bot.screens.words import a_rank, a_suit, written


def prompt(own: SeatView) -> str:
    """What the seat on turn may play, or why it has to draw."""
    public = own.public
    if public.penalty:
        return _penalty_prompt(own)
    if own.may_pass:
        return _("Play {card}, or pass.", card=written(*own.playable))
    if own.barred:
        return _("You can't go out on {card}, so draw.", card=written(*own.cards))
    reader = current_language(), cards_are_in_words()
    cards, wild_fits = _what_fits(own.chart, public.top, public.named, reader)
    if not own.playable:
        return _("You need {cards}, so draw.", cards=cards)
    holds_wild = not own.chart.wild.isdisjoint(own.cards)
    if holds_wild and not wild_fits:
        return _("Play {cards}, but nothing wild.", cards=cards)
    return _("Play {cards}.", cards=cards)


def _penalty_prompt(own: SeatView) -> str:
    penalty = own.public.penalty
    if not own.playable:
        return _("You have no answer, so take {number}.", number=penalty)
    answers = listed(_kinds(own.public.answers, own.chart.deck), "or")
    if own.may_draw:
        return _("Play {cards}, or take {number}.", cards=answers, number=penalty)
    return _("Play {cards}.", cards=answers)


@lru_cache(maxsize=1024)
def _what_fits(chart: Chart, top: Card, named: Suit | None, _reader: object) -> tuple[str, bool]:
    """The cards that fit as a phrase, and whether any wild card is among them.

    `_reader` is there only so that the cache keeps each language and way of writing cards apart.
    """
    kinds = []
    if not named:
        kinds.append(a_rank(top.rank))
    suit = named or top.suit
    if suit:
        kinds.append(a_suit(suit))
    wild = [card for card in chart.wild if chart.fits(card, top, named)]
    kinds += _kinds(wild, chart.deck)
    return listed(list(dict.fromkeys(kinds)), "or"), bool(wild)


def _kinds(cards: Sequence[Card], deck: Sequence[Card]) -> list[str]:
    """Names these cards briefly: "a two" if all the deck's twos are there, or else one by one."""
    kinds = []
    for card in deck:
        if card not in cards:
            continue
        if all(other in cards for other in deck if other.rank is card.rank):
            kinds.append(a_rank(card.rank))
        else:
            kinds.append(written(card))
    return list(dict.fromkeys(kinds))
