"""The choice of cards in words, which is for people who use a screen reader."""

from bot.languages import _, cards_are_in_words
from bot.screens.ids import Action
from bot.screens.layout import Component, button


def words_button() -> Component:
    """Switches the reader to whichever way of writing cards they do not have now."""
    if cards_are_in_words():
        return button(_("Cards as pictures"), Action.WORDS.id(detail="no"))
    return button(_("Cards in words"), Action.WORDS.id(detail="yes"))


def how_to_choose() -> str:
    return _("For cards in words, use the command eights hand with its option words.")


def confirmation() -> str:
    """Tells the reader how their cards are written from now on."""
    if cards_are_in_words():
        return _("Your cards are now written in words, in every game.")
    return _("Your cards are now shown as pictures, in every game.")
