"""Memory, tasks and timers as finished matches add up."""

import asyncio
from itertools import count

from bot.handlers.flood import WINDOW_SECONDS
from tests.bench.gauges import bench_process, census, megabytes
from tests.loopback.friends import Friends

MARKS = (250, 500, 1000, 2000)
AT_ONCE = 20


async def play(discord, numbers, last):
    while (number := next(numbers)) < last:
        await Friends(discord, number, guild_id=1 << 22, rules="Draw One", target=0).play_out()


async def run():
    async with bench_process() as process:
        discord, done = (await process.start()).discord, 0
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
