"""Sharing buttons out among rows, so that each row fits across a phone."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from bot.screens.layout import Component, row

MOST_IN_A_ROW = 5  # Discord's limit

# Widths in pixels, as measured on a screen 390 pixels wide.
_ROW = 268
_GAP = 8
_PADDING = 24
_PICTURE = 28
_LETTER = 8.5
_WIDTHS = {" ": 4, "•": 6, "\N{VARIATION SELECTOR-15}": 0, "♥": 17, "♦": 17}
_WIDTHS |= dict.fromkeys("♠♣★⊘⇄↻✕", 14)


def even_rows(buttons: Sequence[Component], most_rows: int) -> list[Component | None]:
    """The buttons in as few rows as fit across a phone, with lengths that differ by one at most.

    A row that is too wide wraps and looks ragged, which happens only if `most_rows` is too few.
    """
    count = ceil(len(buttons) / MOST_IN_A_ROW)
    rows = _split(buttons, count)
    while count < min(most_rows, len(buttons)) and not all(map(_fits, rows)):
        count += 1
        rows = _split(buttons, count)
    return [row(*each) for each in rows]


def _split(buttons: Sequence[Component], count: int) -> list[Sequence[Component]]:
    """The buttons in this many rows, with any longer rows first."""
    rows = []
    for rows_to_go in range(count, 0, -1):
        length = ceil(len(buttons) / rows_to_go)
        rows.append(buttons[:length])
        buttons = buttons[length:]
    return rows


def _fits(buttons: Sequence[Component]) -> bool:
    widths = [_width(each["label"], "emoji" in each) for each in buttons]
    return sum(widths) + _GAP * (len(buttons) - 1) <= _ROW


@lru_cache(maxsize=1024)
def _width(label: str, has_picture: bool) -> float:
    width = _PADDING + sum(_WIDTHS.get(letter, _LETTER) for letter in label)
    if has_picture:
        width += _PICTURE
    return width
