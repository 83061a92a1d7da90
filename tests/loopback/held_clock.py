"""Inside the bot's process: its clocks stand still, and move as told on standard input.

Each line is two numbers: seconds to pass, and seconds by which only the system clock steps.
Time passes from one timer to the next, and only while the bot has nothing else to do. So a day
takes a moment, and nothing depends on how fast the machine is.
"""

import asyncio
import multiprocessing.connection
import os
import sys
import time
from datetime import UTC, datetime
from types import SimpleNamespace

import aiohttp
import aiosqlite
import discord

from bot import app, graphs
from bot.transport.internals import Heartbeat


class HeldClock:
    def __init__(self, wall):
        self.steady = 1000.0
        self.offset = wall - self.steady
        self._under_way = 0
        self._quiet = asyncio.Event()

    def install(self):
        # It polls its pipes until the clock has moved on.
        multiprocessing.connection.time = SimpleNamespace(monotonic=time.monotonic)
        time.monotonic = lambda: self.steady
        time.time = lambda: self.steady + self.offset
        discord.utils.utcnow = lambda: datetime.fromtimestamp(time.time(), UTC)
        self._send_time_with_calls()
        self._wait_for(aiohttp.ClientSession, "_request")
        self._wait_for(aiohttp.ClientResponse, "read")
        self._wait_for(aiosqlite.Connection, "_execute")
        self._wait_for(asyncio, "to_thread")
        self._wait_for(graphs, "draw")
        # Heartbeats keep real time, so the gateway would seem silent whenever time passes here.
        # Only a test of that very silence wants the bot to notice.
        if "LOOPBACK_SILENT_GATEWAY" in os.environ:
            time.perf_counter = time.monotonic
        else:
            Heartbeat.seconds_quiet = lambda heartbeat: 0
            receive = aiohttp.ClientWebSocketResponse.receive
            aiohttp.ClientWebSocketResponse.receive = lambda socket, timeout=None: receive(socket)
        # uvloop keeps its clock and its timers to itself, so a held bot runs on asyncio's loop.
        run = asyncio.run
        asyncio.run = app.run_loop = lambda main: run(self._beside(main))

    def _send_time_with_calls(self):
        """So that the server can tell how old a token is, in the middle of a long wait."""
        request = aiohttp.ClientSession._request

        def timed(*args, headers=None, **kwargs):
            headers = {**(headers or {}), "Held-Time": str(time.time())}
            return request(*args, headers=headers, **kwargs)

        aiohttp.ClientSession._request = timed

    def _wait_for(self, owner, name):
        work = getattr(owner, name)

        async def counted(*args, **kwargs):
            self._under_way += 1
            self._quiet.clear()
            try:
                return await work(*args, **kwargs)
            finally:
                self._under_way -= 1
                if not self._under_way:
                    self._quiet.set()

        setattr(owner, name, counted)

    async def _beside(self, main):
        obeying = asyncio.create_task(self._obey())
        try:
            return await main
        finally:
            obeying.cancel()

    async def _obey(self):
        loop, orders = asyncio.get_running_loop(), asyncio.StreamReader()
        await loop.connect_read_pipe(lambda: asyncio.StreamReaderProtocol(orders), sys.stdin)
        async for line in orders:
            seconds, step = map(float, line.split())
            await self._idle(loop)
            self.offset += step
            end = self.steady + seconds
            while self.steady < end:
                timers = (timer.when() for timer in loop._scheduled if not timer.cancelled())
                self.steady = min([end, *timers])
                await self._idle(loop)
            print("clock moved", flush=True)

    async def _idle(self, loop):
        await asyncio.sleep(0)
        while self._under_way or loop._ready:
            await (self._quiet.wait() if self._under_way else asyncio.sleep(0))
