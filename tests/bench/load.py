"""Four-player tables that each move every ten seconds, ours beside the two baselines."""

import asyncio
import gc
import time
from random import Random
from statistics import fmean

from tests import reading
from tests.bench.gauges import bench_process, cpu_seconds, megabytes, percentile
from tests.loopback.friends import Friends
from tests.loopback.process import until

PACE = 10
WARM_UP, WINDOW = 20, 90


async def keep_moving(friends, rng, door, chatty=False):
    async with door:  # tables open one at a time, which is not what is measured
        await friends.move()
    due = time.perf_counter() + rng.uniform(0, PACE)
    while True:
        await asyncio.sleep(due - time.perf_counter())
        if chatty:
            friends.discord.chat(friends.channel_id)
        await friends.move()
        due += PACE


async def measure(name, count, experts=0, chatty=False, **settings):
    async with bench_process(**settings) as process:
        discord, rng = (await process.start()).discord, Random(1)
        tables = [Friends(discord, n, 4, guild_id=(n + 1) << 22, target=5000) for n in range(count)]
        for friends in tables[count - experts :]:
            del friends.people[2:]
            friends.options |= {"computers": 2, "level": "Expert"}
        async with asyncio.TaskGroup() as group:
            door = asyncio.Lock()
            playing = [group.create_task(keep_moving(t, rng, door, chatty)) for t in tables]
            await until(lambda: tables[-1].made, patience=600)
            await asyncio.sleep(WARM_UP)
            gc.disable()  # this process's own pauses would count as the bot's
            began, cpu = time.perf_counter(), cpu_seconds(process)
            moves = -sum(len(friends.made) for friends in tables)
            await asyncio.sleep(WINDOW)
            cpu, memory = cpu_seconds(process) - cpu, megabytes(process)
            moves += sum(len(friends.made) for friends in tables)
            calls = [call.as_bot for call in discord.calls if call.at > began]
            ended = time.perf_counter()
            await asyncio.sleep(3)
            gc.enable()
            for task in playing:
                task.cancel()

        presses = [one for one in discord.interactions.values() if began < one.sent < ended]
        waits = [one.seconds or float("inf") for one in presses]
        # A computer's turn is an edit too, and waits on purpose.
        of_people = {friends.channel_id for friends in tables[: count - experts]}
        edits = [one.edits_seconds or 0 for one in presses if one.channel_id in of_people]
        buttons = fmean(len(reading.buttons(one.said[0])) for one in presses if one.said)
        print(
            f"{name:30} {moves:5} moves {1000 * cpu / moves:5.2f} ms CPU a move"
            f" {len(calls) / moves:4.2f} calls ({sum(calls) / moves:4.2f} as the bot)"
            f" {buttons:4.1f} buttons"
            f"  p50 {percentile(waits, 0.5):4.1f} p99 {percentile(waits, 0.99):5.1f}"
            f" max {percentile(waits, 1):5.1f} ms"
            f"  last edit p50 {percentile(edits, 0.5):4.1f} p99 {percentile(edits, 0.99):5.1f} ms"
            f"  {memory:3.0f} MB"
            f"  {process.log.count('playing the Normal move')} searches skipped"
        )
        return cpu / moves, round(buttons)


def baseline_settings(buttons):
    return {"program": "tests.bench.baseline:main", "HAND_BUTTONS": str(buttons)}


def print_ratios(ours, baseline, saving):
    print(f"CPU a move: {ours / baseline:.2f}x the baseline, {ours / saving:.2f}x the saving one")


async def run():
    for count in (100, 500, 1000):
        ours, buttons = await measure(f"ours, {count} tables", count)
        least = baseline_settings(buttons)
        baseline, _ = await measure(f"baseline, {count} tables", count, **least)
        saving, _ = await measure(
            f"saving baseline, {count} tables", count, SAVE_MOVES="1", **least
        )
        print_ratios(ours, baseline, saving)
    await measure("ours, 1000, 20 with Experts", 1000, experts=20)
    await measure("ours, 100, chat every move", 100, chatty=True)
