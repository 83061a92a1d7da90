"""The demo, in a real browser."""

import asyncio
import os
from concurrent.futures import Future
from contextlib import suppress

import pytest
from playwright.async_api import expect

from bot import demo
from tests.browser.page import CHROMIUM, channel, click, open_page, run_demo, take_turn, view_as

SEED = 28  # a short match

pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CI"), reason="no chromium on PATH"
)


async def test_two_viewers_and_a_computer_play_to_100_and_find_it_on_the_leaderboard(tmp_path):
    async with run_demo(SEED, tmp_path) as url, open_page(url) as page, asyncio.timeout(400):
        assert url.startswith("http://127.0.0.1:")
        await view_as(page, "Bob")
        await click(page, "Join")
        await view_as(page, "Ann")
        await click(page, "Start")
        await expect(channel(page).locator("img[src^='blob:']").first).to_be_visible()

        viewer = "Ann"
        while "wins!" not in (shown := await channel(page).inner_text()):
            other = "Bob" if viewer == "Ann" else "Ann"
            if "Next hand" in shown:
                await click(page, "Next hand")
            elif f"{other}'s turn" in shown:
                await view_as(page, viewer := other)
            elif not await take_turn(page):
                # The computer moves by a timer, and nothing here refreshes the page.
                await asyncio.sleep(0.1)

        await click(page, "Leaderboard")
        await expect(channel(page).locator("article").last).to_contain_text("1 win · 1 match")


async def test_clicks_that_land_during_a_tick_are_taken(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(demo, "TICK_SECONDS", 0)  # always ticking
    address = Future()
    monkeypatch.setattr("webbrowser.open", address.set_result)
    serving = asyncio.create_task(demo.play_demo(browser=True, seed=SEED))
    try:
        async with open_page(await asyncio.wrap_future(address)) as page:
            for name in ("Bob", "Ann") * 3 + ("Bob",):
                await view_as(page, name)
            await click(page, "Join")
            await expect(channel(page).locator("article").first).to_contain_text("Bob")
            assert await page.evaluate("() => simcordPreview.transport.failures") == 0
    finally:
        serving.cancel()
        with suppress(asyncio.CancelledError):
            await serving
