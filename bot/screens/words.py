"""Names, cards, numbers and times as they are written."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from bot.engine.cards import Card, Rank, Suit
from bot.tables.seats import Seat

# Long enough to know a friend by, and short enough for a phone's line with cards and a score.
NAME_WIDTH = 15

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_JOINER = "\N{ZERO WIDTH JOINER}"
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


@lru_cache(maxsize=8192)
def plain(name: str) -> str:
    """A display name that Discord shows as typed: no markup, mention, link or line break."""
    visible = (c for c in " ".join(name.split()) if c.isprintable() or c == _JOINER)
    shown = "".join(visible).strip(f" {_JOINER}") or "Player"
    widths = list(accumulate(map(_width, shown)))
    if widths[-1] > NAME_WIDTH:
        shown = shown[: bisect(widths, NAME_WIDTH - 1)].rstrip() + "…"
    escaped = _PUNCTUATION.sub(r"\\\g<0>", shown).replace("@", "@\N{ZERO WIDTH SPACE}")
    # Right-to-left letters would otherwise pull the numbers beside them out of order.
    if any(unicodedata.bidirectional(c) in ("R", "AL") for c in shown):
        return f"\N{FIRST STRONG ISOLATE}{escaped}\N{POP DIRECTIONAL ISOLATE}"
    return escaped


def _width(letter: str) -> float:
    """Roughly, in small letters."""
    if letter in "MW" or unicodedata.east_asian_width(letter) in "WF":
        return 2
    return 1.3 if letter.isupper() else 1


def written(*cards: Card | Suit) -> str:
    """Black suits are asked for as text, because their emoji vanish on the dark theme."""
    return " ".join(
        f"{card}\N{VARIATION SELECTOR-15}" if card[-1] in "♠♣" else card for card in cards
    )


def player(name: str, level: str | None) -> str:
    return f"🤖 {plain(name)}" if level else plain(name)


def who(seat: Seat) -> str:
    return player(seat.name, seat.level)


def count(number: int, noun: str, plural: str = "") -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {plural or noun + 's'}"


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def suit_name(suit: Suit) -> str:
    return suit.name.lower()


def a_suit(suit: Suit) -> str:
    return f"a {suit_name(suit)[:-1]}"


def a_rank(rank: Rank) -> str:
    return f"{'an' if rank in (Rank.ACE, Rank.EIGHT) else 'a'} {rank.name.lower()}"


def card_name(card: Card) -> str:
    return f"{card.rank.name.capitalize()} of {suit_name(card.suit)}"


def goal(target: int) -> str:
    return f"to {target:,}" if target else "one hand"


def duration(seconds: int) -> str:
    if seconds % 3600 == 0:
        return f"{seconds // 3600} h"
    return f"{seconds // 60} min" if seconds % 60 == 0 else f"{seconds} s"


def relative(when: float) -> str:
    """Discord's own countdown, which needs no edits."""
    return f"<t:{round(when)}:R>"


def medal(place: int) -> str:
    return _MEDALS.get(place) or f"**{place:,}.**"
