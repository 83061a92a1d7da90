"""Easy play: any card that fits."""

from random import Random

from bot.engine.cards import Suit
from bot.engine.moves import Draw, Play
from bot.engine.views import SeatView


def any_card(view: SeatView, rng: Random) -> Play | Draw:
    if not view.playable:
        return Draw()
    # The card comes first, or a wild card's four suits would make it four times as likely.
    card = rng.choice(view.playable)
    return Play(card, rng.choice(list(Suit)) if view.names_suit(card) else None)
