"""The daily deal: 200 people at once beside 100 tables, against those tables alone."""

import asyncio
import gc
import time
from itertools import count
from random import Random
from statistics import fmean

from bot.players.easy import any_card
from cogs.daily import search
from tests.bench.gauges import bench_process, cpu_seconds, percentile
from tests.bench.load import keep_moving
from tests.loopback.friends import Friends
from tests.loopback.process import until
from tests.loopback.solo import Solo

TABLES, PEOPLE, SERVERS = 100, 200, 4
PACE = 5  # seconds a press, which makes a game last about two minutes
WARM_UP, WINDOW = 10, 60
SHUFFLES = 120


async def keep_playing(discord, seat, people, rng, played):
    """Fill one of the seats. Whoever finishes gives it to someone new, so all stay in use."""
    channel = seat % SERVERS  # so that fifty share each channel with a table
    await asyncio.sleep(rng.uniform(0, PACE))
    for person in people:
        solo = Solo(discord, channel, person, guild_id=(channel + 1) << 22)
        played.append(solo)
        await solo.open()
        while not solo.finished:
            await asyncio.sleep(rng.uniform(0, 2 * PACE))
            await solo.press_something()


async def window(process, groups):
    """Let the bot run. Gives its share of a core, and each group's waits for an answer."""
    await asyncio.sleep(WARM_UP)
    gc.disable()  # this process's own pauses would count as the bot's
    began, cpu = time.perf_counter(), cpu_seconds(process)
    await asyncio.sleep(WINDOW)
    ended, cpu = time.perf_counter(), cpu_seconds(process) - cpu
    await asyncio.sleep(3)
    gc.enable()
    waits = []
    for group in groups:
        presses = [one for each in group for one in each.presses if began < one.sent < ended]
        waits.append([one.seconds or float("inf") for one in presses])
    return cpu / WINDOW, waits


def summary(waits):
    p50, p99 = percentile(waits, 0.5), percentile(waits, 0.99)
    return f"{len(waits):5} presses  p50 {p50:4.1f} p99 {p99:5.1f} ms"


async def beside_tables():
    async with bench_process() as process, asyncio.TaskGroup() as group:
        discord, rng, door = (await process.start()).discord, Random(1), asyncio.Lock()
        tables = [Friends(discord, n, 4, (n + 1) << 22, target=5000) for n in range(TABLES)]
        playing = [group.create_task(keep_moving(friends, rng, door)) for friends in tables]
        await until(lambda: tables[-1].made, patience=600)
        load, [alone] = await window(process, [tables])
        print(f"tables alone            {summary(alone)}  {load:.0%} of a core")

        # The first deal of all is found now. Tomorrow's is searched for during the window.
        people, solos = count(1_000_000), []
        await Solo(discord, 0, next(people)).open()
        for seat in range(PEOPLE):
            playing.append(group.create_task(keep_playing(discord, seat, people, rng, solos)))
        load, [beside, daily] = await window(process, [tables, solos])
        print(f"tables beside the deal  {summary(beside)}  {load:.0%} of a core")
        print(f"the daily deal          {summary(daily)}")
        print(f"The tables' p99 is {percentile(beside, 0.99) / percentile(alone, 0.99):.2f}x")
        for task in playing:
            task.cancel()


class Stopwatch:
    """A thinker that runs each job at once, and notes the processor time that it took."""

    def __init__(self):
        self.jobs = []

    async def in_spare_time(self, job):
        began = time.process_time()
        answer = job()
        self.jobs.append(time.process_time() - began)
        return answer


async def searching():
    watch = Stopwatch()
    tried = [await search.try_one(watch, Random(seed)) for seed in range(SHUFFLES)]
    found = [deal for deal in tried if deal]
    print(
        f"{len(found)} of {SHUFFLES} shuffles fit, in {sum(watch.jobs):.0f} s of CPU; a job takes"
        f" {1000 * fmean(watch.jobs):.0f} ms, and {1000 * max(watch.jobs):.0f} ms at most"
    )
    unseen_seeds = range(1000, 1200)
    wins = [search.random_wins(deal.dealt, any_card, unseen_seeds) for deal in found]
    print(f"Of {len(unseen_seeds)} new random games of each, these were won: {wins}")


async def run():
    await beside_tables()
    await searching()
