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

from bot.engine.rules import Preset
from bot.store.backups import back_up
from tests.formats.examples import pinned
from tests.loopback.friends import HeldFriends
from tests.loopback.process import HeldProcess
from tests.loopback.server import serve_discord
from tests.loopback.solo import HeldSolo
from tests.loopback.tournament import Field

# Each preset's length, and what its table says when it is left. Little remains, for short tests.
USUAL = {"hands": 2}, "hand 2"
LENGTHS = {Preset.HOLLYWOOD: ({"target": 10}, "hand 2"), Preset.COUNTDOWN: ({}, "down to 2")}


async def leave_in_play(bot, number, preset):
    length, sign = LENGTHS.get(preset, USUAL)
    friends = HeldFriends(bot, number, 3, rules=preset.value, **length, **{"turn-time": 500})
    while not friends.table or sign not in friends.table.words:
        await friends.move()
    for _ in range(5):
        await friends.move()
    assert not friends.finished, f"{preset.value} ended too soon. Try another seed."


async def leave_a_round_half_played(bot, number):
    field = Field(bot, number, 4, rules="Draw One", hands=1, **{"table-size": 2})
    await field.sign_up()
    await field.start()
    await bot.pass_time(1)
    decided, playing = field.heats
    await decided.play_out()
    await playing.move()
    await bot.pass_time(3)


async def leave_a_weekly_swiss_in_its_last_round(bot, number):
    options = {"format": "Swiss", "rounds": 2, "weekly": True, "name": "Friday ♠", "hands": 1}
    field = Field(bot, number, 4, rules="Draw One", **options, **{"turn-time": 3600})
    field.options["time-zone"] = "Europe/Berlin"
    await field.sign_up()
    await field.start()
    while len(field.heats) < 2:
        await field.step()
    await bot.pass_time(1)
    await field.heats[-1].move()


async def save_rule_sets(friends):
    manager = friends.people[0]
    friends.discord.managers.add(manager)
    await friends.command(manager, "settings")
    for name in ("House rules", "Friday ♠"):
        typed = {"type": 18, "component": {"type": 4, "custom_id": "name", "value": name}}
        form = {"custom_id": "c8:0:0:rule-sets:save", "components": [typed]}
        await friends.ask(manager, form, friends.private(manager)[0])


async def leave_a_daily_game_half_played(bot, number):
    """One person finishes the daily deal, and another stops after three presses."""
    finished, half_played = HeldSolo(bot, number, 1), HeldSolo(bot, number, 2)
    await finished.open()
    await finished.play_out()
    await half_played.open()
    for _ in range(3):
        await half_played.press_something()


async def record(scratch):
    async with serve_discord() as discord:
        bot = HeldProcess(discord, scratch)
        bot.seed = 1000  # apart from those of the tests, which draw more tournament tables
        await bot.start()
        # This comes first, so that its break between rounds uses up no other game's turn.
        await leave_a_weekly_swiss_in_its_last_round(bot, len(Preset) + 5)
        for number, preset in enumerate(Preset):
            await leave_in_play(bot, number, preset)
        lobby = HeldFriends(bot, len(Preset), 3, target=0, level="Expert")
        for _ in range(2):
            await lobby.step()
        await HeldFriends(bot, len(Preset) + 1, 3, target=0).play_out()
        await leave_a_round_half_played(bot, len(Preset) + 2)
        await save_rule_sets(HeldFriends(bot, len(Preset) + 3))
        await leave_a_daily_game_half_played(bot, len(Preset) + 4)
        await bot.stop()
        messages = [message for each in discord.messages.values() for message in each.values()]
        return bot.database, {"messages": messages, "channels": discord.channels.values()}


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    (folder / "games.db").unlink(missing_ok=True)
    (folder / "snapshots.json").write_text(
        json.dumps(pinned(), indent=1, ensure_ascii=False) + "\n", "utf-8"
    )
    with TemporaryDirectory() as scratch:
        database, on_discord = asyncio.run(record(Path(scratch)))
        back_up(database, folder / "games.db")
    for name, things in on_discord.items():
        (folder / f"{name}.json").write_text(json.dumps([asdict(each) for each in things]) + "\n")
