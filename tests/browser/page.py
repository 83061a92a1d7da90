"""SimCord's preview page in Chromium, as a person uses it."""

import asyncio
import shutil
import sys
from contextlib import asynccontextmanager, suppress

from playwright.async_api import TimeoutError as BrowserTimeout
from playwright.async_api import async_playwright

from tests import reading

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PATIENCE_MS = 300_000
# The browser has no business with anything but the page on loopback.
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@asynccontextmanager
async def open_browser():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser
        await browser.close()


@asynccontextmanager
async def open_page(url, width=1100, height=1400, scale=1):
    async with open_browser() as browser:
        yield await open_tab(browser, url, width, height, scale, fonts=True)


async def open_tab(browser, url, width=620, height=1400, scale=1, fonts=False):
    size = {"width": width, "height": height}
    page = await browser.new_page(viewport=size, device_scale_factor=scale)
    page.set_default_timeout(PATIENCE_MS)
    if not fonts:  # 30 MB, and most of the time that a tab takes to open
        devtools = await page.context.new_cdp_session(page)
        await devtools.send("Network.enable")
        await devtools.send("Network.setBlockedURLs", {"urls": ["*.ttf"]})
    await page.goto(url)
    await settled(page)
    return page


async def settled(page):
    await page.wait_for_function(
        "() => window.simcordPreview?.ready && !simcordPreview.pendingAction"
    )


def channel(page):
    return page.locator("#channel-message-list")


def message(page, index):
    return channel(page).locator("article").nth(index)


def button(page, label):
    return channel(page).get_by_role("button", name=label, exact=True).last


async def click(page, label):
    await button(page, label).click()
    await settled(page)


async def pick(page, menu, label):
    await channel(page).get_by_role("combobox", name=menu, exact=True).last.click()
    await channel(page).get_by_role("option", name=label).first.click()
    if await (apply := channel(page).get_by_role("button", name="Apply")).is_visible():
        await apply.click()
    await settled(page)


async def tick(page, form, *labels):
    """Open a form with this button, flip these checkboxes or radio buttons, and send it."""
    await click(page, form)
    dialog = page.locator("#modal-root")
    for label in labels:
        await dialog.get_by_text(label, exact=True).click()
    await dialog.get_by_role("button", name="Submit").click()
    await settled(page)


async def command(page, name):
    box = page.locator("#channel-composer-input")
    await box.fill(f"/eights {name}")
    await page.get_by_role("option", name=f"eights {name}").first.click()
    await page.locator("#channel-composer .send-message:visible").click()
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
            card = channel(page).locator("button:enabled", has_text=label).last
            await card.click(timeout=2000)
        await settled(page)
    return bool(label)


@asynccontextmanager
async def run_demo(seed, folder, *flags):
    """`crazy-eights demo` as its own process. Gives its address."""
    program = shutil.which("crazy-eights", path=sys.exec_prefix + "/bin")
    demo = await asyncio.create_subprocess_exec(
        *(program, "demo", "--no-browser", f"--seed={seed}", *flags),
        cwd=folder,
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        yield (await demo.stdout.readline()).decode().split()[-1]
    finally:
        demo.terminate()
        code = await demo.wait()
    assert code == 0
