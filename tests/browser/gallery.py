"""Every screen at a phone's width, at its most crowded: `make screenshots`."""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.demo import assets
from bot.engine.cards import DECK
from tests.browser.page import open_page
from tests.club import open_club
from tests.rigging import rig

PHONE = 390
NAMES = ("Annabelle Featherstonehaugh", "WWWWWWWWWWWWWWWW", "Cy", "xX_**Di**_Xx", "مريم", "花子")


class Gallery:
    def __init__(self, club, folder):
        self.club, self.folder, self.taken = club, folder, 0

    async def shoot(self, name, seen, viewer=None):
        club, self.taken = self.club, self.taken + 1
        pictures = assets(club.env.bot.services.emoji.pictures)
        viewers = [viewer or club.ann]
        preview = club.env.preview(club.channel, viewers=viewers, layout="channel", assets=pictures)
        async with preview, open_page(preview.url, PHONE, 2400) as page:
            message = page.locator(f"#channel-message-list [data-message-id='{seen.id}']").first
            await message.screenshot(path=self.folder / f"{self.taken:02}-{name}.png")

    async def walk(self):
        club, shoot = self.club, self.shoot
        club.people = [club.member(name) for name in NAMES]
        ann, bob, cy, di, *_ = club.people
        club.ann = ann
        await club.lobby(6, rules="Hollywood", **{"turn-time": 3600})
        await club.press(ann, club.table, "Add computer")
        options = await club.switch_on("twos", "stacking", "aces", "last_card_call")
        await shoot("lobby", club.table)
        await shoot("options", options)
        await shoot("rules", await club.command(ann, "rules"))

        big = " ".join(DECK[8:48])
        held = (
            "8♦ 2♥ 3♣ 10♠ 10♠ Q♥ K♦",
            "2♦ 5♣ 7♣",
            big,
            "4♥ 5♥ 6♠",
            "K♣ K♣ 4♠",
            "6♣ 5♠",
            "J♦ 9♣ A♣",
        )
        await club.start_with(rig(*held, top="9♥", stock=" ".join(DECK[:20])))
        await club.wait(20)
        await shoot("nudge", club.nudges()[0])
        await shoot("hand", await club.tap(ann, "Hint"))
        await shoot("hand-of-40-waiting", club.hand(cy), cy)
        await shoot("suits", await club.tap(ann, "8♦"))
        await club.tap(ann, "Diamonds")
        await shoot("table-named-suit", club.table)
        await club.tap(bob, "2♦")
        await shoot("table-penalty", club.table)
        await shoot("hand-penalty", club.hand(cy), cy)
        await club.tap(cy, "Take")
        await club.command(di, "leave")
        await club.command(ann, "stop")
        await shoot("table-vote", club.table)
        await club.press(bob, club.table, "Keep playing")
        await club.press(di, club.table, "I'm back")
        await club.play_out(until=lambda: club.state.on_turn == club.state.seats[2])
        await shoot("hand-of-40", club.hand(cy), cy)
        await club.play_out(until=lambda: not club.state.on_turn)
        await shoot("result", club.table)
        await club.play_out()
        await shoot("final", club.table)

        await shoot("leaderboard", await club.command(ann, "leaderboard"))
        await shoot("stats", await club.command(ann, "stats", member=bob))
        await shoot("history", history := await club.command(ann, "history"))
        await shoot("sheet", await club.press(ann, history, "Scores"))
        await shoot("settings", settings := await club.command(club.mod, "settings"), club.mod)
        await shoot("season", await club.press(club.mod, settings, "Start season 2"), club.mod)
        await shoot("forget-me", await club.command(ann, "forget-me"))

        await club.deal(rig("3♥", "8♠ K♣ A♦", top="9♥", stock="K♠"), target=50)
        await shoot("offer", await club.press(cy, club.table, "My hand"), cy)
        await shoot("refusal", await club.command(cy, "start"), cy)
        await club.tap(ann, "3♥")
        await shoot("final-of-two", club.table)


async def main(folder):
    with TemporaryDirectory() as scratch:
        async with open_club(Path(scratch, "gallery.db")) as club:
            await Gallery(club, folder).walk()


if __name__ == "__main__":
    target = Path(sys.argv[1])
    target.mkdir(exist_ok=True)
    asyncio.run(main(target))
