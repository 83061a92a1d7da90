"""The daily deal: 200 people at once beside 100 tables, and 100 deals from the real search."""

import asyncio
import gc
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from random import Random
from statistics import fmean
from types import SimpleNamespace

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


async def find_a_deal(seed):
    watch, rng, shuffles = Stopwatch(), Random(seed), 1
    while not (deal := await search.try_one(watch, rng)):
        shuffles += 1
    return deal, shuffles, watch.jobs


def examine(seed):
    """Find one deal, and play it on days that the search never saw."""
    deal, shuffles, jobs = asyncio.run(find_a_deal(seed))
    seeds, days = count(1000 * (seed + 1)), []
    for _ in range(DAYS_EACH):
        days.append([search.sensible_wins(deal.dealt, [next(seeds)]) for _ in range(TRIES)])
    wins = []  # the try and the turns of each day's first
    for day in days:
        wins += [(number, won[0]) for number, won in enumerate(day, 1) if won][:1]
    return SimpleNamespace(
        shuffles=shuffles,
        jobs=jobs,
        par=deal.par,
        wins=wins,
        rate=fmean(bool(won) for day in days for won in day),
        reached=can_go_out(deal.dealt, deal.par),
        beaten=can_go_out(deal.dealt, deal.par - 1),
    )


def searching():
    with ProcessPoolExecutor(4) as pool:
        deals = list(pool.map(examine, range(DEALS)))
    seconds, days = [sum(deal.jobs) for deal in deals], DEALS * DAYS_EACH
    print(
        f"{DEALS} of {sum(deal.shuffles for deal in deals)} shuffles fit. A deal takes"
        f" {fmean(seconds):.1f} s of CPU, and {max(seconds):.0f} s at most; a job takes"
        f" {1000 * max(max(deal.jobs) for deal in deals):.0f} ms at most"
    )
    wins = [(number, turns, deal.par) for deal in deals for number, turns in deal.wins]
    won_on = Counter(number for number, _, _ in wins)
    by_try = ", ".join(f"{won_on[number] / days:.0%}" for number in sorted(won_on))
    print(f"The sensible player wins on {len(wins) / days:.1%} of days: by try, {by_try}")
    at_par = sum(turns == par for _, turns, par in wins) / days
    short = fmean(turns <= search.USUAL_TURNS for _, turns, _ in wins)
    print(f"Par on {at_par:.0%} of days; {short:.0%} of wins take 12 turns or fewer")
    rates = [deal.rate for deal in deals]
    inside = sum(0.4 <= rate <= 0.7 for rate in rates)
    print(f"One try wins {min(rates):.0%} to {max(rates):.0%}; 40% to 70% in {inside} deals")
    print("Deals by par:", sorted(Counter(deal.par for deal in deals).items()))
    reached, beaten = sum(deal.reached for deal in deals), sum(deal.beaten for deal in deals)
    print(f"Trying every line, par is reached in {reached} deals and beaten in {beaten}")


async def run():
    await beside_tables()
    await asyncio.to_thread(searching)
