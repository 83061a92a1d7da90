"""What a graph shows. It holds only numbers, so one picture serves every language."""

from dataclasses import dataclass
from typing import NamedTuple

Point = tuple[float, float]


class Marker(NamedTuple):
    """What tells one line from the others."""

    character: str  # the same shape in text, for the key beside the picture
    shape: str  # Matplotlib's name for it
    filled: bool
    colour: str


# There are no triangles, because ▲ and ▼ stand for a change of rating.
MARKERS = (
    Marker("●", "o", True, "#ffd54a"),
    Marker("■", "s", True, "#7cc7ff"),
    Marker("★", "*", True, "#ff9ec4"),
    Marker("✚", "P", True, "#ffffff"),
    Marker("○", "o", False, "#ffa45c"),
    Marker("□", "s", False, "#9df0b4"),
    Marker("◇", "D", False, "#cdb4ff"),
)
MISTAKE = Marker("✕", "X", True, "#ff8a80")
BETTER = Marker("○", "o", False, "#ffffff")


class Drop(NamedTuple):
    """A place where a line is lower than it could have been."""

    x: float
    actual: float
    possible: float


@dataclass(frozen=True, slots=True)
class Graph:
    """Lines over whole numbers, such as turns or hands. Each takes the next of `MARKERS`."""

    lines: tuple[tuple[Point, ...], ...]
    level: float | None = None  # the height of a dashed line to compare with
    drops: tuple[Drop, ...] = ()
    percent: bool = False  # whether the heights are percentages, shown from 0 to 100
    last_x: float | None = None  # the last number along the bottom, if the lines go beyond it
