"""The daily deal: 200 people at once beside 100 tables, and 100 deals from the real search."""

import asyncio
import gc
import time
from collections import Counter
from itertools import count
from random import Random
from statistics import fmean

from cogs.daily import search
from cogs.daily.store.games import TRIES
from tests.bench.gauges import bench_process, cpu_seconds, percentile
from tests.bench.load import keep_moving
from tests.daily.deals import can_go_out
from tests.loopback.friends import Friends
from tests.loopback.process import until
from tests.loopback.solo import Solo

TABLES, PEOPLE, SERVERS = 100, 200, 4
PACE = 5  # seconds a press, which makes a game last about two minutes
WARM_UP, WINDOW = 10, 60
DEALS, DAYS_EACH = 100, 40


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
    watch, rng, deals, seconds, shuffles = Stopwatch(), Random(1), [], [], 0
    while len(deals) < DEALS:
        shuffles += 1
        if deal := await search.try_one(watch, rng):
            deals.append(deal)
            seconds.append(sum(watch.jobs) - sum(seconds))
    print(
        f"{DEALS} of {shuffles} shuffles fit. A deal takes {fmean(seconds):.1f} s of CPU, and"
        f" {max(seconds):.0f} s at most; a job takes {1000 * max(watch.jobs):.0f} ms at most"
    )
    seeds, won_on, at_par, rates, turns = count(1000), Counter(), 0, [], []  # unseen by the search
    for deal in deals:
        games = [search.sensible_wins(deal.dealt, [next(seeds)]) for _ in range(DAYS_EACH * TRIES)]
        rates.append(fmean(map(bool, games)))
        for first in range(0, len(games), TRIES):
            for number, wins in enumerate(games[first : first + TRIES], 1):
                if wins:
                    won_on[number] += 1
                    at_par += wins == [deal.par]
                    turns += wins
                    break
    days = DEALS * DAYS_EACH
    by_try = ", ".join(f"{won_on[number] / days:.0%}" for number in sorted(won_on))
    print(f"The sensible player wins on {won_on.total() / days:.1%} of days: by try, {by_try}")
    short = fmean(each <= search.USUAL_TURNS for each in turns)
    print(f"Par on {at_par / days:.0%} of days; {short:.0%} of wins take 12 turns or fewer")
    inside = sum(0.4 <= rate <= 0.7 for rate in rates)
    print(f"One try wins {min(rates):.0%} to {max(rates):.0%}; 40% to 70% in {inside} deals")
    print("Deals by par:", sorted(Counter(deal.par for deal in deals).items()))
    beaten = sum(can_go_out(deal.dealt, deal.par - 1) for deal in deals)
    reached = sum(can_go_out(deal.dealt, deal.par) for deal in deals)
    print(f"Trying every line, par is reached in {reached} deals and beaten in {beaten}")


async def run():
    await beside_tables()
    await searching()
