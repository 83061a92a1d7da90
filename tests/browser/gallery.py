"""Every screen at a phone's width, with its height: `make screenshots`, or `… LOCALE=de`."""

import asyncio
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.demo import assets
from tests.browser.page import PATIENCE_MS, open_browser
from tests.club import open_club, plotting
from tests.tour import tour

PHONE = 390

# SimCord has only a dark theme, so the light one is Discord's colours laid over it.
LIGHTEN = """() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`
        :root { --discord-bg: #fff; --discord-text: #2e3035; --discord-subtle: #5c5e66;
            --component-surface: #fbfbfb; --component-border: #ddd; --code-surface: #eee;
            --code-text: #2e3035; --input-surface: #f2f2f3; --discord-control: #f2f2f3 }
        .channel-message { background: #fff; color: #2e3035 }
        .channel-message :is(.button-style-2, .select-chip) { background: #ececee }
        .channel-message [class*=mention] { color: #3c45a5 }
        .channel-message :is(.message-content, .button-style-2, [class*=select]) {
            color: #2e3035 }`);
    document.adoptedStyleSheets = [sheet];
}"""


@asynccontextmanager
async def showing(club, seen, viewer, page):
    """Open the channel as this viewer sees it, and give the message's element."""
    pictures = assets(club.env.bot.services.emoji.pictures)
    preview = club.env.preview(club.channel, viewers=[viewer], layout="channel", assets=pictures)
    async with preview:
        await page.goto(preview.url)
        await page.wait_for_function("() => window.simcordPreview?.ready")
        await page.evaluate("() => document.fonts.ready")
        yield page.locator(f"#channel-message-list [data-message-id='{seen.id}']").first
        await page.goto("about:blank")


async def shoot(club, seen, viewer, page, stem=None):
    """Gives the height of the whole message, with its author's line. Saves it if given a name."""
    async with showing(club, seen, viewer, page) as message:
        if stem:
            await message.screenshot(path=f"{stem}.png")
            await page.evaluate(LIGHTEN)
            await message.screenshot(path=f"{stem}-light.png", animations="disabled")
        return round((await message.bounding_box())["height"])


async def heights(scratch, wanted=(), locale="en-US", folder=None):
    """Of the screens wanted, or else of them all."""
    async with open_club(Path(scratch, "gallery.db")) as club, open_browser() as browser:
        page, found = await browser.new_page(viewport={"width": PHONE, "height": 1600}), {}
        page.set_default_timeout(PATIENCE_MS)
        with plotting():
            async for name, seen, viewer in tour(club, locale=locale):
                if name in wanted or not wanted:
                    stem = folder and folder / f"{len(found):02}-{name}"
                    found[name] = await shoot(club, seen, viewer, page, stem)
                if wanted and len(found) == len(wanted):
                    break
    return found


if __name__ == "__main__":
    target = Path(sys.argv[1])
    target.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch:
        for name, height in asyncio.run(
            heights(scratch, sys.argv[3:], sys.argv[2], target)
        ).items():
            print(f"{name:20} {height:5} px")
