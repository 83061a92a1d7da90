"""SimCord's preview page in Chromium, as a person uses it."""

import asyncio
import shutil
import sys
from contextlib import asynccontextmanager, suppress

from playwright.async_api import TimeoutError as BrowserTimeout
from playwright.async_api import async_playwright

from tests import reading

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
# The browser has no business with anything but the page on loopback.
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@asynccontextmanager
async def open_page(url, width=1100, height=1400, scale=1):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        size = {"width": width, "height": height}
        page = await browser.new_page(viewport=size, device_scale_factor=scale)
        await page.goto(url)
        await page.wait_for_function("() => window.simcordPreview?.ready")
        yield page
        await browser.close()


async def settled(page):
    await page.wait_for_function("() => simcordPreview.ready && !simcordPreview.pendingAction")


def channel(page):
    return page.locator("#channel-message-list")


async def click(page, label):
    await channel(page).get_by_role("button", name=label).last.click()
    await settled(page)


async def view_as(page, name):
    await page.select_option("#viewer-picker", label=name)
    await settled(page)


async def take_turn(page):
    """Press the first lit card, else a suit, else Draw. False if none is on the page."""
    lit = await channel(page).locator("button:enabled").all_inner_texts()
    label = reading.first_of([text.strip() for text in lit])
    if label:
        with suppress(BrowserTimeout):  # a timer has redrawn the page
            button = channel(page).locator("button:enabled", has_text=label).last
            await button.click(timeout=2000)
        await settled(page)
    return bool(label)


@asynccontextmanager
async def run_demo(seed, folder):
    """`crazy-eights demo` as its own process. Gives its address."""
    program = shutil.which("crazy-eights", path=sys.exec_prefix + "/bin")
    demo = await asyncio.create_subprocess_exec(
        *(program, "demo", "--no-browser", f"--seed={seed}"),
        cwd=folder,
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        yield (await demo.stdout.readline()).decode().split()[-1]
    finally:
        demo.terminate()
        code = await demo.wait()
    assert code == 0
