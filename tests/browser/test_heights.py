"""The screens that matter most fit a phone."""

import os

import pytest

from tests.browser.gallery import heights
from tests.browser.page import CHROMIUM


@pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="no chromium on PATH")
async def test_a_table_and_a_hand_are_about_500_px_each_and_the_largest_pages_fit_a_screen(
    tmp_path,
):
    """The table and the hand have four players, eight cards, scores and a beginner's aim.

    SimCord puts their large card under the text at this width, which adds about 100 px.
    The result and the standings have seven players, and the standings have their graph too,
    with all seven in its key.
    """
    play, pages = ("evening-table", "evening-hand"), ("result", "rules-pesten")
    found = await heights(tmp_path, (*play, *pages, "standings"))
    assert max(found[screen] for screen in play) <= 575, found
    assert max(found[page] for page in pages) <= 700, found
    assert found["standings"] <= 820, found
