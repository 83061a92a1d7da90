"""Drawing a graph: what can be seen in the picture, and which numbers label it."""

from io import BytesIO
from unittest.mock import patch

import pytest
from PIL import Image, ImageColor

from bot.engine.limits import MAX_PLAYERS
from bot.graphs import BETTER, FELT, MARKERS, MISTAKE, Drop, Graph, draw, png_of, round_numbers


def picture_of(graph):
    return Image.open(BytesIO(png_of(graph)))


def pixels_in(picture, colour):
    counts = {each: count for count, each in picture.getcolors(1 << 24)}
    return counts.get(ImageColor.getrgb(colour), 0)


def test_every_seat_has_a_shape_of_its_own():
    assert len({marker.character for marker in MARKERS}) >= MAX_PLAYERS
    assert len({(marker.shape, marker.filled) for marker in MARKERS}) >= MAX_PLAYERS


@pytest.mark.parametrize("hands", [2, 8, 40])
def test_seats_with_the_same_scores_can_all_be_seen(hands):
    nothing = tuple((hand, 0) for hand in range(hands + 1))
    picture = picture_of(Graph((nothing,) * MAX_PLAYERS))
    assert all(pixels_in(picture, marker.colour) > 100 for marker in MARKERS)


def test_a_higher_score_is_drawn_higher_and_a_later_one_further_right():
    picture = picture_of(Graph((((0, 0), (1, 50)), ((0, 0), (1, -50)))))
    width, height = picture.size
    top_right = picture.crop((width // 2, 0, width, height // 3))
    top_left = picture.crop((0, 0, width // 3, height // 3))
    assert pixels_in(top_right, MARKERS[0].colour)
    assert not pixels_in(top_right, MARKERS[1].colour)
    assert not pixels_in(top_left, MARKERS[0].colour)


@pytest.mark.parametrize(
    "graph",
    [
        Graph((((3, 100),),), percent=True, last_x=3),
        Graph((((0, 1000), (1, 1000)),), level=1000),
        Graph((tuple((match, -7 * match) for match in range(5001)),), level=0),
        Graph((((0, 0), (1, 0)),) * MAX_PLAYERS),
    ],
)
def test_the_picture_is_opaque_and_nothing_runs_over_its_edge(graph):
    picture = picture_of(graph)
    assert picture.mode == "RGB"
    assert pixels_in(picture, MARKERS[0].colour)
    picture.paste(FELT, (4, 4, picture.width - 4, picture.height - 4))
    assert pixels_in(picture, FELT) == picture.width * picture.height


def test_a_drop_has_its_cross_and_its_ring():
    picture = picture_of(Graph((((1, 10), (2, 0)),), drops=(Drop(1, 10, 90),), percent=True))
    top = picture.crop((0, 0, picture.width, picture.height // 2))
    assert pixels_in(top, BETTER.colour)
    assert pixels_in(picture, MISTAKE.colour)
    assert not pixels_in(top, MISTAKE.colour)


@pytest.mark.parametrize(
    ("low", "high", "labels"),
    [
        (8, 8, [8]),
        (0, 2, [0, 1, 2]),
        (0, 117, [0, 20, 40, 60, 80, 100]),
        (-35, 12, [-30, -20, -10, 0, 10]),
        (987, 1130, [1000, 1050, 1100]),
    ],
)
def test_labels_are_round_whole_numbers(low, high, labels):
    assert list(round_numbers(low, high, most=6)) == labels


async def test_a_failure_is_logged_and_gives_no_picture(caplog):
    graph = Graph((((0, 0), (1, 5)),))
    with patch("PIL.Image.new", side_effect=MemoryError):
        assert await draw(graph) is None
    assert "Could not draw a graph" in caplog.text
    assert (await draw(graph)).startswith(b"\x89PNG")
