"""SIGKILL at random moments while tables play. `make faults` sets KILLS to 200."""

import asyncio
import os
from itertools import count
from random import Random

from bot.engine.rules import Preset
from tests.loopback.audit import audit
from tests.loopback.friends import PersistentFriends
from tests.loopback.process import until

PRESETS = Preset.CLASSIC, Preset.DRAW_ONE, Preset.ACTION, Preset.HOLLYWOOD
KILLS = int(os.environ.get("KILLS", "12"))  # fewer could all miss the presses by chance


async def test_no_answered_move_is_lost_or_doubled_and_every_match_finishes(discord, bot):
    rng, numbers, tables = Random(8), count(), []
    killing = True

    def made():
        return sum(len(friends.made) for friends in tables)

    async def keep_playing(preset, computers):
        while killing:
            options = {"rules": preset.value, "target": 30, "computers": computers}
            friends = PersistentFriends(discord, next(numbers), rng.randint(2, 3), **options)
            tables.append(friends)
            await friends.play_out()

    async with asyncio.TaskGroup() as group:
        for computers, preset in enumerate(PRESETS):
            group.create_task(keep_playing(preset, computers % 2))
        for _ in range(KILLS):
            # Only once play is in full flow again, or most kills would hit an idle bot.
            goal = made() + rng.randint(10, 50)
            await until(lambda goal=goal: made() >= goal)
            await asyncio.sleep(rng.uniform(0, 0.05))
            await bot.kill()
            for friends in tables:
                friends.stop_waiting()
            await bot.start()
        killing = False

    moves = audit(bot, tables)
    unanswered = sum(not one.said for friends in tables for one in friends.presses)
    print(f"{KILLS} kills, {unanswered} presses cut off, {moves} moves, {len(tables)} matches")
    assert moves > 10 * KILLS
    assert unanswered > 0
