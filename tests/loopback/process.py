"""The bot as its own process."""

import asyncio
import os
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path

from bot.settings import Settings
from tests.loopback.forks import Fork
from tests.loopback.server import TOKEN

ROOT = Path(__file__).parents[2]
LAUNCH = sys.executable, "-P", Path(__file__).with_name("launch.py")
PATIENCE = 300  # ends a hung test; it is no measure of speed
MOST_CLOCK_MOVES = 10_000
READY_SECONDS = 2.5  # discord.py waits for 2 after the last server arrives
STOP_SECONDS = 10  # as Docker allows


async def until(condition, patience=PATIENCE):
    async with asyncio.timeout(patience):
        while not (found := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return found


def environment():
    outside = {k: v for k, v in os.environ.items() if k.lower() not in Settings.model_fields}
    outside.pop("PYTHONDONTWRITEBYTECODE", None)  # or every start compiles the whole bot
    return outside | {"PYTHONPATH": str(ROOT)}


class Process:
    def __init__(self, discord, folder, program="bot.cli:main", forks=None, **settings):
        self.forks = forks
        self.discord, self.folder, self.program = discord, folder, program
        self.settings = {"DISCORD_TOKEN": TOKEN, "COMPUTER_PAUSE": "0.01", **settings}
        self.log, self.seed = "", 0
        self.child = self._reading = None

    @property
    def database(self):
        return self.folder / self.settings.get("DATABASE_PATH", "crazy-eights.db")

    @property
    def running(self):
        return not self._reading.done()

    def read(self, sql):
        with closing(sqlite3.connect(self.database)) as connection:
            return connection.execute(sql).fetchall()

    def write(self, sql):
        with closing(sqlite3.connect(self.database)) as connection:
            connection.executescript(sql)

    def environment(self):
        return {
            **environment(),
            "LOOPBACK_REST": self.discord.url,
            "LOOPBACK_GATEWAY": self.discord.gateway.url,
            "LOOPBACK_SEED": str(self.seed),
            **self.settings,
        }

    async def spawn(self, *arguments):
        self.seed += 1  # or a restart would draw the ids of tournament tables again
        arguments, settings = [self.program, *arguments], self.environment()
        # Python reads its own settings only as it starts.
        if self.forks and not any(name.startswith("PYTHON") for name in self.settings):
            self.child = await Fork().start(self.forks, arguments, self.folder, settings)
        else:
            self.child = await asyncio.create_subprocess_exec(
                *LAUNCH,
                *arguments,
                cwd=self.folder,
                env=settings,
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.STDOUT,
            )
        self._reading = asyncio.create_task(self._read(self.child.stdout))

    async def start(self):
        sessions = self.discord.gateway.sessions
        before = list(sessions.values())
        await self.spawn("run")
        await until(lambda: not self.running or any(s not in before for s in sessions.values()))
        assert self.running, self.log
        return self

    async def run(self, *arguments):
        """Gives the exit code."""
        await self.spawn(*arguments)
        return await self.wait()

    async def wait(self):
        async with asyncio.timeout(PATIENCE):
            await self._reading
            return await self.child.wait()

    async def stop(self):
        self.child.terminate()
        return await self.wait()

    async def kill(self):
        if self.child and self.child.returncode is None:
            self.child.kill()
            await self.wait()

    async def _read(self, stream):
        async for line in stream:
            self._heard(line.decode())

    def _heard(self, line):
        self.log += line


class HeldProcess(Process):
    """Its clocks move only when the test moves them, and keep their time across a restart."""

    def __init__(self, *args, **settings):
        # Tests pass whole days, which would be slow with a status report every ten seconds.
        super().__init__(*args, **{"LOOPBACK_MONITOR_SECONDS": "86400", **settings})
        self.now = float(int(time.time()))
        self.discord.now = lambda: self.now
        self._moved = None
        self._moves = 0

    async def spawn(self, *arguments):
        self.settings["LOOPBACK_CLOCK"] = str(self.now)
        await super().spawn(*arguments)

    async def start(self):
        await super().start()
        await self.pass_time(READY_SECONDS)
        return self

    async def stop(self):
        self.child.terminate()
        await self.pass_time(STOP_SECONDS)
        return await self.wait()

    async def settle(self):
        """Until it has done all that it can without time passing."""
        await self.pass_time(0)

    async def pass_time(self, seconds):
        await self._move(seconds, 0)

    async def pass_time_until(self, condition, most=600, step=1):
        began = self.now
        while not (found := condition()):
            assert self.now - began < most, self.log
            await self.pass_time(step)
        return found

    async def step_system_clock(self, seconds):
        await self._move(0, seconds)

    async def _move(self, seconds, step):
        self._moves += 1
        assert self._moves < MOST_CLOCK_MOVES, "the test is going round in circles"
        self.now += seconds + step
        if self.running:
            self._moved = asyncio.Future()
            self.child.stdin.write(f"{seconds} {step}\n".encode())
            async with asyncio.timeout(PATIENCE):
                await asyncio.wait([self._moved, self._reading], return_when="FIRST_COMPLETED")

    def _heard(self, line):
        if line == "clock moved\n":
            self._moved.set_result(None)
        else:
            super()._heard(line)
