"""The README's picture, from a game in the demo: `make picture`."""

import asyncio
import sys
from tempfile import TemporaryDirectory

from tests.browser.page import channel, click, open_page, run_demo, settled, take_turn

SEED, TURNS = 5, 2


async def main(target):
    with TemporaryDirectory() as folder:
        async with run_demo(SEED, folder) as url, open_page(url, 460, scale=2) as page:
            await click(page, "Add computer")
            await click(page, "Start")
            for turn in range(TURNS + 1):
                await channel(page).get_by_text("Your turn").wait_for()
                if turn < TURNS:
                    await take_turn(page)
            await page.mouse.move(0, 0)
            await settled(page)
            await channel(page).screenshot(path=target)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
