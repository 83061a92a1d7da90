"""The plotting process: what it gives, when it ends, and what happens if it fails."""

import asyncio
import sys
from io import BytesIO
from unittest.mock import patch

import pytest
from matplotlib.figure import Figure
from PIL import Image, ImageColor

from bot.engine.limits import MAX_PLAYERS
from bot.graphs import plotter as plotters
from bot.graphs.graph import MARKERS, Graph
from bot.graphs.plotter import MOST_WAITING, Plotter
from bot.graphs.plotting import png_of
from bot.tasks import BackgroundTasks
from tests.loopback.process import until

GRAPH = Graph(tuple(((0, seat), (1, 2 * seat)) for seat in range(MAX_PLAYERS)))
ECHO = "import pickle, sys; pickle.load(sys.stdin.buffer); pickle.dump(b'png', sys.stdout.buffer)"


@pytest.fixture
async def plotter():
    made = Plotter(BackgroundTasks())
    yield made
    made.close()


def running(monkeypatch, program):
    monkeypatch.setattr(plotters, "COMMAND", (sys.executable, "-c", program))


def test_every_seat_has_a_shape_of_its_own():
    assert len({marker.character for marker in MARKERS}) >= MAX_PLAYERS
    assert len({(marker.shape, marker.filled) for marker in MARKERS}) >= MAX_PLAYERS


async def test_it_plots_every_line_on_an_opaque_picture_and_ends_when_idle(plotter, monkeypatch):
    monkeypatch.setattr(plotters, "IDLE_SECONDS", 0)
    picture = Image.open(BytesIO(await plotter.plot(GRAPH))).convert("RGBA")
    process = plotter._process
    colours = {colour for _, colour in picture.getcolors(1 << 24)}
    assert {ImageColor.getcolor(marker.colour, "RGBA") for marker in MARKERS} <= colours
    assert {alpha for *_, alpha in colours} == {255}
    await until(lambda: process.returncode is not None)
    assert process.returncode == 0


@pytest.mark.parametrize("program", ["exit(1)", "print('noise')", "import time; time.sleep(60)"])
async def test_a_failure_gives_no_picture_and_the_next_graph_a_new_process(
    plotter, monkeypatch, caplog, program
):
    with monkeypatch.context() as broken:
        broken.setattr(plotters, "HUNG_SECONDS", 0.3)
        running(broken, program)
        assert await plotter.plot(GRAPH) is None
    assert "Plotting failed" in caplog.text
    running(monkeypatch, ECHO)
    assert await plotter.plot(GRAPH) == b"png"


async def test_graphs_beyond_the_queue_are_left_out(plotter, monkeypatch):
    running(monkeypatch, ECHO)
    monkeypatch.setattr(plotters, "_exchange", lambda process, graph: b"png")
    pictures = await asyncio.gather(*(plotter.plot(GRAPH) for _ in range(MOST_WAITING + 1)))
    assert pictures == [b"png"] * MOST_WAITING + [None]


def test_a_level_line_is_labelled_in_whole_numbers():
    with patch.object(Figure, "savefig", autospec=True) as save:
        png_of(Graph((((0, 8), (1, 8)),)))
    [axes] = save.call_args.args[0].axes
    low, high = axes.get_ylim()
    assert [height for height in axes.get_yticks() if low <= height <= high] == [8]
