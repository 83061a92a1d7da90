"""The README's picture, from a game in the demo: `make picture`."""

import asyncio
import sys
from tempfile import TemporaryDirectory

from playwright.async_api import expect

from tests.browser.page import channel, click, open_page, run_demo, settled, take_turn

SEED, TURNS = 5, 1


async def main(target):
    with TemporaryDirectory() as folder:
        async with run_demo(SEED, folder) as url, open_page(url, 620, scale=2) as page:
            await click(page, "Add computer")
            await click(page, "Start")
            for turn in range(TURNS + 1):
                await channel(page).get_by_role("button", name="Hint").wait_for()
                if turn < TURNS:
                    while await take_turn(page):
                        pass
            await page.mouse.move(0, 0)
            await settled(page)
            await expect(channel(page).get_by_role("button", name="Hint")).to_be_enabled()
            await asyncio.sleep(1)  # for the buttons to fade in
            await page.screenshot(path=target, clip=await channel(page).bounding_box())


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
