"""The demo, in a real browser."""

import asyncio
import os
import re
import socket
from contextlib import asynccontextmanager

import pytest
import pytest_asyncio
from click.testing import CliRunner
from playwright.async_api import expect

from bot import languages
from bot.cli import main
from bot.demo import open_demo
from tests.browser.page import (
    CHROMIUM,
    PATIENCE_MS,
    button,
    channel,
    click,
    command,
    message,
    open_browser,
    open_tab,
    pick,
    run_demo,
    take_turn,
    tick,
    view_as,
)

SEED = 10  # a short match to 50, with Bob
GRAPH_WIDTH = 868  # in pixels. A picture that failed to load has a width of 0.

GERMAN = """
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

msgid "Join"
msgstr "Mitspielen"

msgid "You're in!"
msgstr "Du bist dabei!"
"""

pytestmark = [
    pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="no chromium on PATH"),
    pytest.mark.asyncio(loop_scope="module"),
]
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(autouse=True)
def _own_settings(_no_settings_from_outside, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COMPUTER_PAUSE", "0")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with open_browser() as browser:
        yield browser


@asynccontextmanager
async def demo_page(browser, language="en"):
    """Time passes only when the test says so."""
    async with open_demo(SEED, language) as demo, await open_tab(browser, demo.url) as page:
        yield demo, page


async def test_two_viewers_and_a_computer_play_a_match_and_look_back_at_it(browser, tmp_path):
    async with (
        run_demo(SEED, tmp_path) as url,
        await open_tab(browser, url) as page,
        asyncio.timeout(400),
    ):
        assert url.startswith("http://127.0.0.1:")
        await click(page, "Options")
        await pick(page, "Length", "Play to 50")
        await view_as(page, "Bob")
        await click(page, "Join")
        await view_as(page, "Ann")
        await click(page, "Start")
        await expect(channel(page).locator("img[src^='blob:']").first).to_be_visible()

        viewer = "Ann"
        while "wins!" not in (shown := await channel(page).inner_text()):
            other = "Bob" if viewer == "Ann" else "Ann"
            if f"{other} to play" in shown:
                await view_as(page, viewer := other)
            elif not await take_turn(page):
                # The computer moves by a timer, and nothing here refreshes the page.
                await asyncio.sleep(0.1)

        await click(page, "Review")
        await expect(message(page, -1)).to_contain_text("Review of hand 1")
        graph = message(page, -1).get_by_alt_text("Your chance of winning")
        await expect(graph).to_have_js_property("naturalWidth", GRAPH_WIDTH)
        await click(page, "Details")
        await expect(message(page, -1)).to_contain_text("Pip")
        await click(page, "Leaderboard")
        await expect(message(page, -1)).to_contain_text("1 win · 1 match")


async def test_forms_change_the_lobby_and_a_menu_forgets_what_was_picked_before(browser):
    async with demo_page(browser) as (_, page):
        lobby = message(page, 0)
        await click(page, "Options")
        await pick(page, "Game", "Action")
        await click(page, "More options")
        await click(page, "Special cards")
        await tick(page, "Popular roles", "Stacking twos")
        await expect(lobby).to_contain_text(re.compile("Action.*draw 2, and stack"))

        await click(page, "Back")
        await tick(page, "Scoring and hints", "Hints")
        await expect(lobby).to_contain_text("No hints")

        await click(page, "Back")
        await pick(page, "Game", "Hollywood")
        await expect(lobby).not_to_contain_text("and stack")
        for _ in range(2):
            await pick(page, "Add or remove one", "Add: Easy")
        await expect(lobby).to_contain_text(re.compile("Easy.*Easy"))


async def test_a_countdown_is_true_after_minutes_in_the_lobby_and_ticks(browser):
    async with demo_page(browser) as (demo, page):
        await click(page, "Options")
        await pick(page, "Speed", "45 s")
        await demo.tick(200)
        await click(page, "Start")
        await demo.tick(1)
        await expect(message(page, 0)).to_contain_text(re.compile("in 4[45] seconds"))
        await demo.tick(5)
        await expect(message(page, 0)).to_contain_text(re.compile("in (39|40) seconds"))


async def test_a_second_tab_follows_the_first(browser):
    async with demo_page(browser) as (demo, first), await open_tab(browser, demo.url) as second:
        await click(first, "Add computer")
        await expect(message(second, 0)).to_contain_text("3 of 7 seats")


async def test_a_picture_still_arrives_after_it_has_left_its_message(browser):
    async with demo_page(browser) as (demo, page):
        async with page.expect_response("**/api/assets/*") as fetched:
            await page.reload()
        back = await fetched.value
        await demo.viewers[0].slash(demo.channel, "eights stop")
        await demo.tick(0)

        late = await page.request.fetch(back.request)
        assert late.status == 200
        assert (await late.body()).startswith(b"\x89PNG")


async def test_clicks_that_land_during_a_tick_are_taken(browser):
    async def tick_always():
        while not over.is_set():
            await demo.tick(0)
            await asyncio.sleep(0)

    async with demo_page(browser) as (demo, page):
        over = asyncio.Event()
        ticking = asyncio.create_task(tick_always())
        for name in ("Bob", "Ann", "Bob"):
            await view_as(page, name)
        await click(page, "Join")
        over.set()
        await ticking
        await expect(message(page, 0)).to_contain_text("Bob")
        assert await page.evaluate("() => simcordPreview.transport.failures") == 0


async def test_no_table_opens_in_a_thread_that_the_page_could_not_show(browser):
    async with demo_page(browser) as (_, page):
        await view_as(page, "Bob")
        await command(page, "start")
        await click(page, "New table")
        await expect(message(page, -1)).to_contain_text("The demo has no threads")
        await command(page, "tournament")
        await expect(message(page, -1)).to_contain_text("The demo has no threads")
        await expect(channel(page)).not_to_contain_text("admin")


async def test_the_self_test_puts_its_thread_step_down_to_the_demo(browser):
    async with demo_page(browser) as (_, page):
        await command(page, "settings")
        await click(page, "Self-test")
        for number in range(1, 5):
            await expect(channel(page)).to_contain_text(f"Question {number} of 4")
            await click(page, "Yes")
        report = message(page, -1)
        await expect(report).to_contain_text("Checks passed")
        await expect(report).to_contain_text("The demo has no threads")
        await expect(report).not_to_contain_text(re.compile("admin|permission|Allow me"))


async def test_table_and_hand_are_in_the_language_asked_for(browser, monkeypatch, tmp_path):
    (tmp_path / "de.po").write_text(GERMAN)
    monkeypatch.setattr(languages, "FOLDER", tmp_path)
    monkeypatch.setattr(languages, "LANGUAGES", ("en", "de"))
    monkeypatch.setattr(languages, "catalogue", languages.catalogue.__wrapped__)
    async with demo_page(browser, "de") as (_, page):
        await expect(button(page, "Mitspielen")).to_be_visible()
        await expect(message(page, -1)).to_contain_text("Du bist dabei!")


async def test_commands_are_listed_and_taken_in_the_language_asked_for(browser):
    async with demo_page(browser, "de") as (demo, page):
        await page.locator("#channel-composer-input").fill("/eights hand")
        entry = page.get_by_role("option", name="eights hand").first
        await expect(entry).to_contain_text(languages.catalogue("de").gettext("Show your cards"))
        ann = demo.viewers[0]
        await ann.slash(demo.channel, "eights stop")
        hands = languages.catalogue("de").pgettext("option", "hands")
        await ann.slash(demo.channel, "eights start", **{hands: 3})
        await demo.tick(0)
        await expect(channel(page)).to_contain_text("3 Runden")


async def test_the_demo_uses_the_port_asked_for_or_says_why_it_cannot():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        flags = ["demo", "--no-browser", f"--port={port}"]
        result = await asyncio.to_thread(CliRunner().invoke, main, flags)
    assert result.exit_code == 1
    assert f"cannot use port {port}: Address already in use" in result.output
    async with open_demo(SEED, "en", port) as demo:
        assert demo.url.startswith(f"http://127.0.0.1:{port}/")


async def test_an_unknown_language_is_refused_with_the_list():
    result = CliRunner().invoke(main, ["demo", "--no-browser", "--language", "tlh"])
    assert result.exit_code == 2
    assert ", ".join(languages.LANGUAGES) in result.output
