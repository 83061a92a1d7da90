"""Graphs: how long a page and then its graph take, and the memory that drawing takes."""

import asyncio
from time import perf_counter

from tests.bench.gauges import bench_process, cpu_seconds, megabytes, peak_megabytes, percentile
from tests.loopback.channels import INVITED, MAY_PLAY
from tests.loopback.friends import Friends
from tests.loopback.process import until

TRIES = 20


async def open_stats(friends):
    """The seconds until the page came, and until its graph did if files are allowed."""
    person, started = friends.people[0], perf_counter()
    answer = await friends.command(person, "stats")
    if friends.discord.channels[friends.channel_id].permissions == INVITED:
        await until(lambda: friends.private(person)[0].files)
    return answer.seconds, perf_counter() - started


async def open_often(friends):
    times = []
    for _ in range(TRIES):
        await asyncio.sleep(1)  # to stay under the flood limit
        times.append(await open_stats(friends))
    return zip(*times, strict=True)


def spread(seconds):
    return f"median {percentile(seconds, 0.5):.0f} ms, longest {percentile(seconds, 1):.0f} ms"


async def run():
    async with bench_process() as process:
        discord = (await process.start()).discord
        friends = Friends(discord, 0, target=0)
        channel = discord.channels[friends.channel_id]
        await friends.play_out()

        channel.permissions = MAY_PLAY
        pages, _ = await open_often(friends)
        before = megabytes(process)
        print(f"Stats with no graph: page {spread(pages)}")

        channel.permissions = INVITED
        cpu = cpu_seconds(process)
        page, graph = await open_stats(friends)
        cpu = cpu_seconds(process) - cpu
        print(
            f"The first graph: page {1000 * page:.0f} ms, graph {1000 * graph:.0f} ms,"
            f" {1000 * cpu:.0f} ms of CPU for both"
        )
        pages, graphs = await open_often(friends)
        print(f"Later graphs: page {spread(pages)}; graph {spread(graphs)}")

        print(
            f"Memory: {before:.1f} MB before any graph, {peak_megabytes(process):.1f} MB at most,"
            f" {megabytes(process):.1f} MB afterwards"
        )
