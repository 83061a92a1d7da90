"""The two piles, as the table and a hand on turn show them."""

from bot.engine.views import PublicView
from bot.languages import _, ngettext
from bot.screens.layout import Component
from bot.screens.pictures import Pictures
from bot.screens.words import in_words, suit_label, written


def top_picture(hand: PublicView, pictures: Pictures, tip: str = "") -> Component | None:
    """The top card, large. After a wild card it is the named suit, as only that matters then.

    The tip is added to the picture's description, where only a screen reader finds it.
    """
    shown = hand.named or hand.top
    description = in_words(shown)
    if tip:
        description = f"{description}. {tip}"
    return pictures.large(shown, description)


def top_heading(hand: PublicView) -> str:
    """What `top_picture` shows, as the largest text there is, for when there are no pictures."""
    if hand.named:
        return f"# {suit_label(hand.named)}"
    return f"# {written(hand.top)}"


def stock_left(hand: PublicView) -> str:
    if not hand.stock and hand.can_reshuffle:
        return _("The next draw reshuffles the discards")
    if not hand.stock:
        return _("The stock is empty")
    return ngettext("{count} left to draw", "{count} left to draw", hand.stock)
