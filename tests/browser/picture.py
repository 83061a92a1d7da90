"""The README's picture, from a game in the demo: `make picture`."""

import asyncio
import sys

from bot.demo import open_demo
from bot.languages import ENGLISH
from tests.browser.page import button, click, message, open_page, settled

SEED = 5  # both computers play first, and three of Ann's cards fit
WIDTH, MARGIN = 700, 12


async def main(target):
    async with open_demo(SEED, ENGLISH) as demo, open_page(demo.url, WIDTH, scale=2) as page:
        await click(page, "Add computer")
        await click(page, "Start")
        while not await button(page, "Hint").count():
            await demo.tick(1)
            await page.click("#refresh")
            await settled(page)
        await page.mouse.move(0, 0)
        table, hand = [await message(page, index).bounding_box() for index in (0, -1)]
        clip = {**table, "height": hand["y"] + hand["height"] + MARGIN - table["y"]}
        await page.screenshot(path=target, clip=clip, animations="disabled")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
