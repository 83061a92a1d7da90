"""People's names as they are shown: as typed, short enough for a phone, and no two alike."""

import unicodedata
from bisect import bisect
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, count
from typing import Protocol

import regex

from bot.languages import _, current_language

# A name's width in small letters. It is enough to know a friend by, and leaves room for cards and
# a score on one line of a phone.
NAME_WIDTH = 15
COMPUTER = "🤖"

# The characters that are removed from names: controls, direction marks, blank fillers and the
# computers' robot. The joiners that Persian and emoji need are kept, and so are a flag's tags.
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
    """The names to show for the seats of one table or the rows of one page, with no two alike."""
    return _distinct(tuple((p.name, p.user_id) for p in players), width, current_language())


def plain(name: str, width: int = NAME_WIDTH) -> str:
    """A user's text, shortened, and escaped so that it has no markup, mention, link or new line."""
    return _escaped(_shortened(visible(name) or _("Player"), width))


def visible(text: str) -> str:
    """The text without hidden characters or extra spaces. It is empty if nothing would show."""
    shown = " ".join(_HIDDEN.sub("", " ".join(text.split())).split())
    return shown if _INKLESS.sub("", shown) else ""


@lru_cache(maxsize=2048)
def _distinct(
    players: tuple[tuple[str, int | None], ...], width: int, _language: str
) -> tuple[str, ...]:
    """The names, shortened and told apart. `_language` only keeps the cache's entries apart."""
    whole = [_whole(name, user_id) for name, user_id in players]
    short = [_shortened(name, width) for name in whole]
    shown, taken = [""] * len(players), set()
    # Go in order of id, so that which Sam becomes "Sam 2" does not depend on the seating.
    for n in sorted(range(len(players)), key=lambda n: players[n][1] or 0):
        cut_alike = any(s == short[n] and w != whole[n] for s, w in zip(short, whole, strict=True))
        name = short[n]
        if cut_alike:
            name = _ends(whole[n], width)
        numbered = (f"{_shortened(whole[n], width - 2)} {i}" for i in count(2))
        while _appearance(name) in taken:
            name = next(numbered)
        taken.add(_appearance(name))
        shown[n] = _escaped(name)
    return tuple(shown)


def _whole(name: str, user_id: int | None) -> str:
    """A name before it is shortened. A computer has no id, and an erased person's is negative."""
    if user_id is None:
        return f"{COMPUTER} {name}"
    if user_id < 0:
        return _("Former player")
    return visible(name) or _("Player")


def _appearance(name: str) -> str:
    """A key that is equal for names which look the same."""
    return _INKLESS.sub("", unicodedata.normalize("NFKC", name).casefold())


def _shortened(name: str, width: int) -> str:
    letters = regex.findall(r"\X", name)
    if _fitting(letters, width) == len(letters):
        return name
    return "".join(letters[: _fitting(letters, width - 1)]).rstrip() + "…"


def _ends(name: str, width: int) -> str:
    """A long name with its middle cut out, for when another name starts the same way."""
    letters, half = regex.findall(r"\X", name), width // 2
    head, tail = letters[: _fitting(letters, half)], letters[-_fitting(letters[::-1], half) :]
    return f"{''.join(head).rstrip()}…{''.join(tail).lstrip()}"


def _fitting(letters: list[str], width: int) -> int:
    """How many of these letters fit in a width."""
    return bisect(list(accumulate(map(_width_of, letters))), width)


def _width_of(letter: str) -> float:
    """Roughly how wide a letter is, where a small letter is 1."""
    if _WIDE.match(letter):
        return 2
    if letter.isupper():
        return 1.3
    return 1


def _escaped(name: str) -> str:
    escaped = _PUNCTUATION.sub(r"\\\g<0>", name).replace("@", "@\N{ZERO WIDTH SPACE}")
    # Isolate right-to-left letters, which would otherwise reorder the numbers beside them.
    if _RIGHT_TO_LEFT.search(name):
        return f"\N{FIRST STRONG ISOLATE}{escaped}\N{POP DIRECTIONAL ISOLATE}"
    return escaped
