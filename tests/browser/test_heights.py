"""The screens that matter most fit a phone."""

import os

import pytest

from tests.browser.gallery import heights
from tests.browser.page import CHROMIUM


@pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="no chromium on PATH")
async def test_play_fits_700_px_and_a_result_the_standings_or_the_rules_600(tmp_path):
    pages = "result", "standings", "rules-pesten"
    found = await heights(tmp_path, ("four-table", "four-hand", *pages))
    assert found["four-table"] + found["four-hand"] <= 700
    assert max(found[page] for page in pages) <= 600, found
