"""A move's CPU against both baselines. All run at once, so a busy machine slows them alike."""

import asyncio

from tests.bench.load import baseline_settings, measure, print_ratios

TABLES = 100
BUTTONS = 6  # on an average hand


async def run():
    least = baseline_settings(BUTTONS)
    results = await asyncio.gather(
        measure("ours", TABLES),
        measure("baseline", TABLES, **least),
        measure("saving baseline", TABLES, SAVE_MOVES="1", **least),
    )
    print_ratios(*(cpu for cpu, _ in results))
