"""What special cards do, in words and as marks on their buttons."""

from collections.abc import Iterable
from functools import lru_cache

from bot.engine.cards import Card, Rank
from bot.engine.roles import PLAIN, Role, Special
from bot.languages import ngettext
from bot.screens.words import all_of, written


def mark(role: Role, rank: Rank | None) -> str:
    """A wild eight needs none: it names the game, and its picture stands out."""
    if role == PLAIN:
        return ""
    marks = {
        "★": role.wild and rank not in (Rank.EIGHT, None),
        f"+{role.draws}": role.draws,
        "⊘": role.skips,
        "⇄": role.reverses,
        "↻": role.again,
        "✕": role.cancels,
    }
    return "".join(sign for sign, shown in marks.items() if shown)


@lru_cache(maxsize=1024)
def label(card: Card, role: Role, copies: int = 1) -> str:
    parts = written(card), f"×{copies}" if copies > 1 else "", mark(role, card.rank)
    return " ".join(filter(None, parts))


def effects(specials: Iterable[Special]) -> list[str]:
    return [line for special in specials for line in effect(special)]


def effect(special: Special) -> list[str]:
    """One sentence for each part of its role."""
    role = special.role
    cards = written(*special.cards) if special.suits else all_of(special.rank)
    n, fields = min(2, len(special.suits) or 2), {"cards": cards, "number": role.draws}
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
    return [sentence for sentence, true in sentences.items() if true]
