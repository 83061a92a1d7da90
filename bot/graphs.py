"""Graphs: what one shows, and drawing it as a PNG.

A graph holds only lines, marks and numbers, so one picture serves every language.
"""

import asyncio
import logging
import math
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from io import BytesIO
from itertools import count, cycle
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

log = logging.getLogger(__name__)

Point = tuple[float, float]

# The picture brings its own background, so it looks the same in Discord's dark and light themes.
FELT, GRID, INK = "#12402c", "#2f5f4a", "#e6f1ea"
# Pillow's lines are jagged, so the picture is drawn this many times too large and then shrunk.
# The lengths below are pixels of the large picture.
OVERSIZE = 2
WIDTH, HEIGHT = 1736, 1008
MARGIN = 44
TEXT_SIZE = 78
LINE_WIDTH = 14
MARKER_RADIUS = 29
MOST_MARKERS = 20  # on one line. More would run into each other.

# One thread, so that many graphs at once take no more memory than one does.
_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="graphs")


def _shape(repeats: int, *corners: tuple[float, float]) -> tuple[Point, ...]:
    """An outline around (0, 0). Its corners, as degrees and distance, repeat all the way round."""
    outline = []
    for repeat in range(repeats):
        for degrees, distance in corners:
            angle = math.radians(degrees + 360 * repeat / repeats)
            outline.append((distance * math.sin(angle), -distance * math.cos(angle)))
    return tuple(outline)


# The distances make all the shapes look equally large.
CIRCLE = _shape(36, (0, 1))
SQUARE = _shape(4, (45, 1.25))
DIAMOND = _shape(4, (0, 1.2))
STAR = _shape(5, (0, 1.45), (36, 0.6))
PLUS = _shape(4, (-18, 1.1), (18, 1.1), (45, 0.48))
CROSS = _shape(4, (0, 0.7), (26, 1.6), (64, 1.6))


class Marker(NamedTuple):
    """What tells one line from the others."""

    character: str  # the same shape in text, for the key beside the picture
    shape: tuple[Point, ...]
    filled: bool
    colour: str


# There are no triangles, because ▲ and ▼ stand for a change of rating.
MARKERS = (
    Marker("●", CIRCLE, True, "#ffd54a"),
    Marker("■", SQUARE, True, "#7cc7ff"),
    Marker("★", STAR, True, "#ff9ec4"),
    Marker("✚", PLUS, True, "#ffffff"),
    Marker("○", CIRCLE, False, "#ffa45c"),
    Marker("□", SQUARE, False, "#9df0b4"),
    Marker("◇", DIAMOND, False, "#cdb4ff"),
)
MISTAKE = Marker("✕", CROSS, True, "#ff8a80")
BETTER = Marker("○", CIRCLE, False, "#ffffff")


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


async def draw(graph: Graph) -> bytes | None:
    """Draw a graph in a thread, so that no move waits. If that fails, log why and return None."""
    try:
        return await asyncio.get_running_loop().run_in_executor(_thread, png_of, graph)
    except (OSError, MemoryError) as error:
        log.warning("Could not draw a graph: %r", error)
        return None


def png_of(graph: Graph) -> bytes:
    picture = _Picture(graph)
    picture.draw_axes()
    picture.draw_lines()
    picture.draw_markers()
    picture.draw_drops()
    png = BytesIO()
    picture.image.reduce(OVERSIZE).save(png, "PNG")
    return png.getvalue()


def round_numbers(low: float, high: float, most: int) -> range:
    """At most `most` whole numbers from `low` to `high`, in steps of 1, 2, 5, 10, 20 and so on."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    choices = (range(math.ceil(low / step) * step, math.floor(high) + 1, step) for step in steps)
    return next(numbers for numbers in choices if len(numbers) <= most)


class _Axis(NamedTuple):
    """The values from `low` to `high`, laid out between two pixels."""

    low: float
    high: float
    start: float
    end: float

    def pixel(self, value: float) -> float:
        share = 0.5
        if self.high > self.low:
            share = (value - self.low) / (self.high - self.low)
        return self.start + share * (self.end - self.start)


class _Picture:
    """One graph while it is being drawn."""

    def __init__(self, graph: Graph) -> None:
        self.image = Image.new("RGB", (WIDTH, HEIGHT), FELT)
        self._pen = ImageDraw.Draw(self.image)
        self._font = ImageFont.load_default(TEXT_SIZE)
        self._graph = graph

        xs = [x for line in graph.lines for x, _ in line]
        heights = [height for line in graph.lines for _, height in line]
        if graph.level is not None:
            heights.append(graph.level)
        if graph.percent:
            heights = [0, 100]
            self._labels = {height: f"{height}%" for height in (0, 50, 100)}
        else:
            spare = (max(heights) - min(heights)) / 20  # so that 148 has 150 above it
            numbers = round_numbers(min(heights) - spare, max(heights) + spare, most=6)
            self._labels = {height: str(height) for height in numbers}
        widest = max(map(self._font.getlength, self._labels.values()), default=0)
        self._grid_left = MARGIN + widest + MARGIN
        self._x = _Axis(min(xs), max(xs), self._grid_left + 1.5 * MARGIN, WIDTH - 2.5 * MARGIN)
        self._y = _Axis(min(heights), max(heights), HEIGHT - 3 * MARGIN - TEXT_SIZE, 2 * MARGIN)

    def draw_axes(self) -> None:
        """Put whole numbers along both sides, with a faint line for each height."""
        left, right = self._grid_left, WIDTH - MARGIN
        for height, label in self._labels.items():
            y = self._y.pixel(height)
            self._pen.line([(left, y), (right, y)], GRID, width=6)
            self._pen.text((left - MARGIN, y), label, INK, self._font, anchor="rm")
        last = self._x.high if self._graph.last_x is None else self._graph.last_x
        for x in round_numbers(self._x.low, last, most=8):
            place = self._x.pixel(x), HEIGHT - 1.3 * MARGIN
            self._pen.text(place, str(x), INK, self._font, anchor="ms")
        if self._graph.level is not None:
            y = self._y.pixel(self._graph.level)
            self._dashes((left, y), (right, y), INK, length=24, width=6)

    def draw_lines(self) -> None:
        for line, marker in zip(self._graph.lines, cycle(MARKERS)):
            pixels = [self._pixel(point) for point in line]
            self._pen.line(pixels, marker.colour, LINE_WIDTH, joint="curve")

    def draw_markers(self) -> None:
        """Mark each point that a line has to itself, and the end of every line.

        Lines that end together have their markers in a row, so that none is hidden.
        """
        lines_at = Counter(point for line in self._graph.lines for point in line)
        ending_at: dict[Point, list[Marker]] = defaultdict(list)
        for line, marker in zip(self._graph.lines, cycle(MARKERS)):
            ending_at[line[-1]].append(marker)
            if len(line) <= MOST_MARKERS:
                for point in line[:-1]:
                    if lines_at[point] == 1:
                        self._mark(self._pixel(point), marker)
        for point, markers in ending_at.items():
            x, y = self._pixel(point)
            for place, marker in enumerate(reversed(markers)):
                self._mark((x - place * 2.6 * MARKER_RADIUS, y), marker)

    def draw_drops(self) -> None:
        for x, actual, possible in self._graph.drops:
            bottom, top = self._pixel((x, actual)), self._pixel((x, possible))
            self._dashes(bottom, top, BETTER.colour, length=12, width=10)
            self._mark(top, BETTER)
            self._mark(bottom, MISTAKE)

    def _pixel(self, point: Point) -> Point:
        return self._x.pixel(point[0]), self._y.pixel(point[1])

    def _mark(self, centre: Point, marker: Marker) -> None:
        """Draw a marker, with a rim of felt that sets it off from whatever lies under it."""
        layers = [(MARKER_RADIUS + 4, FELT), (MARKER_RADIUS, marker.colour)]
        if not marker.filled:
            layers.append((MARKER_RADIUS - 10, FELT))
        x, y = centre
        for size, colour in layers:
            self._pen.polygon([(x + size * dx, y + size * dy) for dx, dy in marker.shape], colour)

    def _dashes(self, start: Point, end: Point, colour: str, length: int, width: int) -> None:
        (x, y), (end_x, end_y) = start, end
        parts = max(1, round(math.dist(start, end) / length))
        dx, dy = (end_x - x) / parts, (end_y - y) / parts
        for part in range(0, parts, 2):
            dash = [(x + n * dx, y + n * dy) for n in (part, part + 1)]
            self._pen.line(dash, colour, width)
