"""The README's picture, from a game in the demo: `make picture`."""

import asyncio
import sys

from bot.demo import open_demo
from bot.languages import ENGLISH
from tests.browser.page import button, channel, click, open_page, settled, take_turn

SEED, TURNS = 5, 1


async def wait_for_turn(demo, page):
    while not await button(page, "Hint").count():
        await demo.tick(1)
        await page.click("#refresh")
        await settled(page)


async def main(target):
    async with open_demo(SEED, ENGLISH) as demo, open_page(demo.url, 620, scale=2) as page:
        await click(page, "Add computer")
        await click(page, "Start")
        await wait_for_turn(demo, page)
        for _ in range(TURNS):
            while await take_turn(page):
                pass
            await wait_for_turn(demo, page)
        await page.mouse.move(0, 0)
        await channel(page).screenshot(path=target, animations="disabled")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
