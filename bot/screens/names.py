"""People's names as they are shown: as typed, short enough for a phone, and no two alike."""

import unicodedata
from bisect import bisect
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, count
from typing import Protocol

import regex

from bot.languages import _, current_language

# Long enough to know a friend by, and short enough for a phone's line with cards and a score.
NAME_WIDTH = 15
COMPUTER = "🤖"

# Controls and directions, but not the joiners that Persian and emoji need, nor a flag's tags.
_HIDDEN = regex.compile(
    r"(?V1)[[\p{Cc}\p{Cf}\p{Cs}\u115f\u1160\u2800\u3164\uffa0🤖]--[\u200c\u200d\U000e0020-\U000e007f]]"
)
_INKLESS = regex.compile(r"[\s\p{Default_Ignorable_Code_Point}]")
_WIDE = regex.compile(r"[MW\p{East_Asian_Width=Wide}\p{Extended_Pictographic}\p{RI}]")
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_PUNCTUATION = regex.compile(r"[!-/:-@\[-`{-~]")


class Named(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def user_id(self) -> int | None: ...


def names_of(players: Iterable[Named], width: int = NAME_WIDTH) -> tuple[str, ...]:
    """For the seats of one table, or the rows of one page."""
    return _distinct(tuple((p.name, p.user_id) for p in players), width, current_language())


def plain(name: str, width: int = NAME_WIDTH) -> str:
    """Users' text as Discord shows it typed: no markup, mention, link or line break."""
    return _escaped(_shortened(visible(name) or _("Player"), width))


def visible(text: str) -> str:
    """Empty if nothing of it could be seen."""
    shown = " ".join(_HIDDEN.sub("", " ".join(text.split())).split())
    return shown if _INKLESS.sub("", shown) else ""


@lru_cache(maxsize=2048)
def _distinct(
    players: tuple[tuple[str, int | None], ...], width: int, _language: str
) -> tuple[str, ...]:
    whole = [_whole(name, user_id) for name, user_id in players]
    short = [_shortened(name, width) for name in whole]
    shown, taken = [""] * len(players), set()
    # By id, so that who is the second Sam does not depend on the seating.
    for n in sorted(range(len(players)), key=lambda n: players[n][1] or 0):
        cut_alike = any(s == short[n] and w != whole[n] for s, w in zip(short, whole, strict=True))
        name = _ends(whole[n], width) if cut_alike else short[n]
        numbered = (f"{_shortened(whole[n], width - 2)} {i}" for i in count(2))
        while _look(name) in taken:
            name = next(numbered)
        taken.add(_look(name))
        shown[n] = _escaped(name)
    return tuple(shown)


def _whole(name: str, user_id: int | None) -> str:
    if user_id is None:
        return f"{COMPUTER} {name}"
    return _("Former player") if user_id < 0 else visible(name) or _("Player")


def _look(name: str) -> str:
    return _INKLESS.sub("", unicodedata.normalize("NFKC", name).casefold())


def _shortened(name: str, width: int) -> str:
    letters = regex.findall(r"\X", name)
    if _fitting(letters, width) == len(letters):
        return name
    return "".join(letters[: _fitting(letters, width - 1)]).rstrip() + "…"


def _ends(name: str, width: int) -> str:
    """Both ends of a long name, for when its start is not enough."""
    letters, half = regex.findall(r"\X", name), width // 2
    head, tail = letters[: _fitting(letters, half)], letters[-_fitting(letters[::-1], half) :]
    return f"{''.join(head).rstrip()}…{''.join(tail).lstrip()}"


def _fitting(letters: list[str], width: int) -> int:
    """How many fit, measured roughly in small letters."""
    widths = (2 if _WIDE.match(each) else 1.3 if each.isupper() else 1 for each in letters)
    return bisect(list(accumulate(widths)), width)


def _escaped(name: str) -> str:
    escaped = _PUNCTUATION.sub(r"\\\g<0>", name).replace("@", "@\N{ZERO WIDTH SPACE}")
    # Right-to-left letters would otherwise pull the numbers beside them out of order.
    if _RIGHT_TO_LEFT.search(name):
        return f"\N{FIRST STRONG ISOLATE}{escaped}\N{POP DIRECTIONAL ISOLATE}"
    return escaped
