"""A graph with its words, and how it is put into a page that is already whole without it."""

from typing import NamedTuple

from bot.graphs.graph import Graph
from bot.screens.layout import Layout, small, text

FILE_NAME = "graph.png"
_ALT_TEXT_LENGTH = 1024


class Figure(NamedTuple):
    graph: Graph
    alt_text: str  # what the graph shows, for someone who cannot see it
    caption: str  # what its lines and shapes stand for, since the picture has no words
    position: int = 1  # how many of the panel's parts come before it


def with_figure(layout: Layout, figure: Figure) -> Layout:
    """A panel with a figure added. The picture must be uploaded with it, as `FILE_NAME`."""
    panel, *rest = layout
    picture = {
        "media": {"url": f"attachment://{FILE_NAME}"},
        "description": figure.alt_text[:_ALT_TEXT_LENGTH],
    }
    parts = list(panel["components"])
    parts[figure.position : figure.position] = [
        {"type": 12, "items": [picture]},
        text(small(figure.caption)),
    ]
    return [{**panel, "components": parts}, *rest]
