"""A graph with its words, and how it is put into a page that is already whole without it."""

from typing import NamedTuple

from bot.graphs import Graph
from bot.screens.layout import Layout, small, text

FILE_NAME = "graph.png"
_ALT_TEXT_LENGTH = 1024


class Figure(NamedTuple):
    graph: Graph
    alt_text: str  # what the graph shows, for someone who cannot see it
    caption: tuple[str, ...]  # lines that say what it and its shapes mean, as it has no words


def with_figure(layout: Layout, figure: Figure) -> Layout:
    """A panel with a figure under its first part. The picture must be uploaded as `FILE_NAME`."""
    panel, *rest = layout
    picture = {
        "media": {"url": f"attachment://{FILE_NAME}"},
        "description": figure.alt_text[:_ALT_TEXT_LENGTH],
    }
    gallery = {"type": 12, "items": [picture]}
    heading, *body = panel["components"]
    parts = [heading, gallery, text(*map(small, figure.caption)), *body]
    return [{**panel, "components": parts}, *rest]
