"""Save a database and its posted buttons as this release leaves them.

Run it for a format that is not yet released, and never change an earlier format's files:

    python -m tests.formats.record tests/formats/2
"""

import asyncio
import json
import sys
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.store.files import back_up
from tests.formats.examples import pinned
from tests.loopback.friends import Friends
from tests.loopback.process import Process
from tests.loopback.server import serve_discord

RECORDED = ("Classic", "Draw One", "Action", "Hollywood")


async def record(scratch):
    async with serve_discord() as discord:
        bot = await Process(discord, scratch).start()
        tables = [Friends(discord, n, 3, rules=p, target=150) for n, p in enumerate(RECORDED)]
        for friends in tables:
            while not friends.table or "hand 2" not in friends.table.words:
                await friends.move()
            for _ in range(5):
                await friends.move()
        lobby = Friends(discord, len(tables), 3, target=0, level="Expert")
        for _ in range(2):
            await lobby.step()
        await Friends(discord, len(tables) + 1, 3, target=0).play_out()
        await bot.stop()
        return bot.database, [asdict(m) for c in discord.messages.values() for m in c.values()]


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    (folder / "games.db").unlink(missing_ok=True)
    (folder / "snapshots.json").write_text(
        json.dumps(pinned(), indent=1, ensure_ascii=False) + "\n", "utf-8"
    )
    with TemporaryDirectory() as scratch:
        database, messages = asyncio.run(record(Path(scratch)))
        back_up(database, folder / "games.db")
    (folder / "messages.json").write_text(json.dumps(messages) + "\n")
