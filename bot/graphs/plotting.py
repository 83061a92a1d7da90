"""Turning a graph into a PNG. Importing this loads Matplotlib, so the bot's process never does."""

from collections.abc import Sequence
from io import BytesIO
from itertools import cycle

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import MaxNLocator, PercentFormatter

from bot.graphs.graph import BETTER, MARKERS, MISTAKE, Graph, Marker, Point

# The picture brings its own background, so it looks the same in Discord's dark and light themes.
FELT, GRID, INK = "#12402c", "#2f5f4a", "#e6f1ea"
INCHES = 3.1, 1.8  # so that a phone shows it at about its true size
DOTS_PER_INCH = 280
SCALES = {"*": 1.6, "s": 0.9, "D": 0.8}  # which make all the shapes look equally large
MOST_MARKERS = 20  # on one line. More would run into each other.


def png_of(graph: Graph) -> bytes:
    margins = ConstrainedLayoutEngine(w_pad=0.08, h_pad=0.07)
    figure = Figure(INCHES, DOTS_PER_INCH, facecolor=FELT, layout=margins)
    axes = figure.add_subplot(facecolor=FELT)
    if graph.level is not None:
        axes.axhline(graph.level, color=INK, linewidth=0.8, linestyle=(0, (4, 3)))
    for points, marker in zip(graph.lines, cycle(MARKERS)):
        _plot_line(axes, points, marker)
    for x, actual, possible in graph.drops:
        axes.plot([x, x], [actual, possible], color=BETTER.colour, linewidth=1.2, linestyle=":")
        _plot_markers(axes, [(x, possible)], BETTER, size=7.5)
        _plot_markers(axes, [(x, actual)], MISTAKE, size=12)
    _label(axes, graph)
    picture = BytesIO()
    figure.savefig(picture, format="png")
    return picture.getvalue()


def _plot_line(axes: Axes, points: Sequence[Point], marker: Marker) -> None:
    axes.plot(*zip(*points, strict=True), color=marker.colour, linewidth=1.8)
    if len(points) > MOST_MARKERS:
        points = points[-1:]
    _plot_markers(axes, points, marker, size=7.5)


def _plot_markers(axes: Axes, points: Sequence[Point], marker: Marker, size: float) -> None:
    size *= SCALES.get(marker.shape, 1)
    face, edge, edge_width = "none", marker.colour, 1.2
    if marker.filled:
        face, edge, edge_width = marker.colour, FELT, 0.4
    axes.plot(
        *zip(*points, strict=True),
        linestyle="none",
        marker=marker.shape,
        markersize=size,
        markerfacecolor=face,
        markeredgecolor=edge,
        markeredgewidth=edge_width,
        clip_on=False,
        zorder=3,
    )


def _label(axes: Axes, graph: Graph) -> None:
    """Put whole numbers along both sides, with a faint line for each height."""
    axes.spines[:].set_visible(False)
    axes.tick_params(colors=INK, labelsize=9.5, length=0, pad=5)
    axes.grid(axis="y", color=GRID, linewidth=0.7)
    axes.set_axisbelow(True)
    axes.ticklabel_format(style="plain", useOffset=False)
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
    heights = MaxNLocator(5, integer=True, min_n_ticks=1, steps=[1, 2, 2.5, 5, 10])
    axes.yaxis.set_major_locator(heights)
    if graph.last_x is not None:
        first = min(points[0][0] for points in graph.lines)
        axes.set_xticks([x for x in axes.get_xticks() if first <= x <= graph.last_x])
    if graph.percent:
        axes.set_ylim(-5, 105)
        axes.set_yticks([0, 50, 100])
        axes.yaxis.set_major_formatter(PercentFormatter())
