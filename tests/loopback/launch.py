"""Run a program with both of discord.py's addresses pointing at the loopback Discord.

launch.py bot.cli:main run

With no arguments it waits to be forked, and each fork is given its own.
"""

import asyncio
import gc
import os
import pkgutil
import random
import signal
import sys
import time


def census(*_):
    gc.collect()
    objects = gc.get_objects()
    timers = sum(type(each).__name__ == "TimerHandle" and not each.cancelled() for each in objects)
    print("census", len(asyncio.all_tasks()), timers, len(objects), flush=True)


if __name__ == "__main__":
    import discord
    import yarl

    # So that a test of one table is dealt the same cards each time.
    random.SystemRandom = lambda: random.Random(int(os.environ["LOOPBACK_SEED"]))
    if not sys.argv[1:]:
        pkgutil.resolve_name("bot.app")
        pkgutil.resolve_name("bot.cli")
        pkgutil.resolve_name("tests.loopback.forks:serve")()
    discord.http.Route.BASE = os.environ["LOOPBACK_REST"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["LOOPBACK_GATEWAY"])
    signal.signal(signal.SIGUSR1, census)
    if held_at := os.environ.get("LOOPBACK_CLOCK"):
        from tests.loopback.held_clock import HeldClock

        HeldClock(float(held_at)).install()
    if wall := os.environ.get("LOOPBACK_WALL_CLOCK"):
        time.time = lambda: float(wall)  # for a command that runs beside a held bot
    if seconds := os.environ.get("LOOPBACK_MONITOR_SECONDS"):
        from bot.operating import monitor

        monitor.REPORT_SECONDS = monitor.PROBE_SECONDS = float(seconds)
    if seconds := os.environ.get("LOOPBACK_BUSY_SECONDS"):
        from bot.store import database

        database.BUSY_SECONDS = database.QUEUE_SECONDS = float(seconds)
    if "LOOPBACK_DISK_FULL" in os.environ:
        import resource

        sys.dont_write_bytecode = True
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    pkgutil.resolve_name(sys.argv.pop(1))()
