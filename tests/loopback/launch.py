"""Run a program with both of discord.py's addresses pointing at the loopback Discord.

launch.py bot.cli:main run
"""

import asyncio
import gc
import os
import pkgutil
import random
import signal
import sys


def census(*_):
    loop = asyncio.get_running_loop()
    gc.collect()
    timers = sum(not timer.cancelled() for timer in loop._scheduled)
    print("census", len(asyncio.all_tasks(loop)), timers, len(gc.get_objects()), flush=True)


if __name__ == "__main__":
    import discord
    import yarl

    discord.http.Route.BASE = os.environ["LOOPBACK_REST"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["LOOPBACK_GATEWAY"])
    # So that a test of one table is dealt the same cards each time.
    random.SystemRandom = lambda: random.Random(1)
    signal.signal(signal.SIGUSR1, census)
    pkgutil.resolve_name(sys.argv.pop(1))()
