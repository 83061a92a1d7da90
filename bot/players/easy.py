"""Easy play: any card that fits."""

from random import Random

from bot.engine.cards import Suit
from bot.engine.moves import Draw, Play
from bot.engine.views import SeatView


def any_card(view: SeatView, rng: Random) -> Play | Draw:
    if not view.playable:
        return Draw()
    # Pick a card and then a suit. Picking among moves would favour wild cards, which have four.
    card = rng.choice(view.playable)
    if view.names_suit(card):
        return Play(card, rng.choice(list(Suit)))
    return Play(card)
