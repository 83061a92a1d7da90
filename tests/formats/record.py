"""Save a database and its posted buttons as this release leaves them.

Run it once for each new format, and never change an earlier format's files:

    python -m tests.formats.record tests/formats/2
"""

import asyncio
import json
import sys
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.engine.rules import Preset
from bot.store.files import back_up
from tests.loopback.friends import Friends
from tests.loopback.process import Process
from tests.loopback.server import serve_discord


async def record(scratch):
    async with serve_discord() as discord:
        bot = await Process(discord, scratch).start()
        tables = [Friends(discord, n, 3, rules=p.value, target=150) for n, p in enumerate(Preset)]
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
    folder.mkdir()
    with TemporaryDirectory() as scratch:
        database, messages = asyncio.run(record(Path(scratch)))
        back_up(database, folder / "games.db")
    (folder / "messages.json").write_text(json.dumps(messages) + "\n")
