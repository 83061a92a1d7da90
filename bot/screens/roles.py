"""What special cards do, in words and as symbols on their buttons."""

from collections.abc import Iterable
from functools import lru_cache

from bot.engine.cards import Card, Rank
from bot.engine.roles import PLAIN, Role, Special
from bot.languages import _, cards_are_in_words, ngettext
from bot.screens.words import all_of, written


def symbol(role: Role, rank: Rank | None) -> str:
    """The signs that follow a special card's name on its button.

    Wild eights and jokers get no star, because everyone knows that they are wild.
    """
    if role == PLAIN:
        return ""
    signs = {
        "★": role.wild and rank not in (Rank.EIGHT, None),
        f"+{role.draws}": role.draws,
        "⊘": role.skips,
        "⇄": role.reverses,
        "↻": role.again,
        "✕": role.cancels,
    }
    return "".join(sign for sign, shown in signs.items() if shown)


def label(card: Card, role: Role, copies: int = 1) -> str:
    """The text of a card's button: its name, how many are held if several, and its role."""
    if cards_are_in_words():
        return _label_in_words(card, role, copies)
    return _label_in_symbols(card, role, copies)


def _label_in_words(card: Card, role: Role, copies: int) -> str:
    """A screen reader would skip the signs of `symbol`, or read out their Unicode names."""
    # NOTE: What a card does. It follows the card's name on a button, for a screen reader.
    notes = {
        f"×{copies}": copies > 1,
        _("wild"): role.wild,
        f"+{role.draws}": role.draws,
        _("skips"): role.skips,
        _("reverses"): role.reverses,
        _("another turn"): role.again,
        _("cancels a penalty"): role.cancels,
    }
    return ", ".join([written(card), *(note for note, applies in notes.items() if applies)])


@lru_cache(maxsize=1024)
def _label_in_symbols(card: Card, role: Role, copies: int) -> str:
    parts = [written(card)]
    if copies > 1:
        parts.append(f"×{copies}")
    if signs := symbol(role, card.rank):
        parts.append(signs)
    return " ".join(parts)


def effects(specials: Iterable[Special]) -> list[str]:
    return [line for special in specials for line in effect(special)]


def effect(special: Special) -> list[str]:
    """What a special's cards do, in one sentence for each part of their role."""
    role = special.role
    cards = all_of(special.rank)
    if special.suits:
        cards = written(*special.cards)
    # The sentences only tell one card from several, so any number above one is given as 2.
    n = 2
    if len(special.suits) == 1:
        n = 1
    fields = {"cards": cards, "number": role.draws}
    # NOTE: {cards} is one card, as in "Q♠", or several, as in "J♥ J♦" or "Jacks".
    sentences = {
        ngettext("{cards} is wild", "{cards} are wild", n, **fields): role.wild,
        ngettext(
            "{cards} makes the next draw {number}",
            "{cards} make the next draw {number}",
            n,
            **fields,
        ): role.draws and not role.stacks,
        ngettext(
            "{cards} makes the next draw {number}, and stacks",
            "{cards} make the next draw {number}, and stack",
            n,
            **fields,
        ): role.draws and role.stacks,
        ngettext("{cards} skips", "{cards} skip", n, **fields): role.skips,
        ngettext("{cards} reverses", "{cards} reverse", n, **fields): role.reverses,
        ngettext(
            "{cards} gives another turn", "{cards} give another turn", n, **fields
        ): role.again,
        ngettext(
            "{cards} cancels a penalty", "{cards} cancel a penalty", n, **fields
        ): role.cancels,
        ngettext("{cards} is ordinary", "{cards} are ordinary", n, **fields): role == PLAIN,
    }
    return [sentence for sentence, applies in sentences.items() if applies]
