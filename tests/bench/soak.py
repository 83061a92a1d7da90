"""Memory, tasks and timers as finished matches add up."""

import asyncio
from itertools import count

from bot.routing.feature import WINDOW_SECONDS
from tests.bench.gauges import bench_process, census, megabytes
from tests.loopback.friends import FIRST_CHANNEL, Friends

MARKS = (250, 500, 1000, 2000)
AT_ONCE = 20
GUILD = 1 << 22


async def play(discord, numbers, last):
    while (number := next(numbers)) < last:
        await Friends(discord, number, guild_id=GUILD, rules="Draw One", target=0).play_out()


async def run():
    async with bench_process() as process:
        discord, done = process.discord, 0
        # A channel for each match, all there from the start, or discord.py's cache would grow.
        for number in range(MARKS[-1]):
            discord.add_channel(FIRST_CHANNEL + number, GUILD)
        await process.start()
        for mark in MARKS:
            numbers, done = count(done), mark
            await asyncio.gather(*(play(discord, numbers, mark) for _ in range(AT_ONCE)))
            await asyncio.sleep(WINDOW_SECONDS + 1)
            discord.interactions.clear()
            discord.calls.clear()
            tasks, timers, objects = await census(process)
            [(matches,)] = process.read("SELECT count(*) FROM matches")
            print(
                f"{matches:5} matches: {megabytes(process):5.1f} MB, {tasks} tasks,"
                f" {timers} timers, {objects} objects"
            )
