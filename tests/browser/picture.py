"""The README's picture, of the real bot's table, a hand and a win: `make picture`."""

import asyncio
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests.browser.gallery import PHONE, showing
from tests.browser.page import open_browser
from tests.club import open_club
from tests.evening import evening

SCREENS = ("evening-table", "evening-hand", "evening-own-win")
SCALE = 2
MARGIN = 20 * SCALE
BACKGROUND = "#313338"  # that of Discord's dark theme


async def panels(scratch):
    """A screenshot of each screen's panel, without the author's line above it."""
    found = []
    async with open_club(Path(scratch, "picture.db")) as club, open_browser() as browser:
        size = {"width": PHONE, "height": 1600}
        page = await browser.new_page(viewport=size, device_scale_factor=SCALE)
        async for name, seen, viewer in evening(club):
            if name in SCREENS:
                async with showing(club, seen, viewer, page) as message:
                    shot = await message.locator(".component-container").screenshot()
                found.append(Image.open(BytesIO(shot)))
    return found


def side_by_side(images):
    width = sum(image.width + MARGIN for image in images) + MARGIN
    height = max(image.height for image in images) + 2 * MARGIN
    whole, left = Image.new("RGB", (width, height), BACKGROUND), MARGIN
    for image in images:
        whole.paste(image, (left, MARGIN))
        left += image.width + MARGIN
    return whole


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        side_by_side(asyncio.run(panels(scratch))).save(sys.argv[1], optimize=True)
