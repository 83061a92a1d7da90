"""The bot as its own process."""

import asyncio
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from bot.settings import Settings
from tests.loopback.server import TOKEN

ROOT = Path(__file__).parents[2]
LAUNCH = Path(__file__).with_name("launch.py")
PATIENCE = 60  # ends a hung test; it is no measure of speed


async def until(condition, patience=PATIENCE):
    async with asyncio.timeout(patience):
        while not (found := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return found


class Process:
    def __init__(self, discord, folder, program="bot.cli:main", **settings):
        self.discord, self.folder, self.program = discord, folder, program
        self.settings = {"DISCORD_TOKEN": TOKEN, "COMPUTER_PAUSE": "0.01", **settings}
        self.log = ""
        self.child = self._reading = None

    @property
    def database(self):
        return self.folder / self.settings.get("DATABASE_PATH", "crazy-eights.db")

    def read(self, sql):
        with closing(sqlite3.connect(self.database)) as connection:
            return connection.execute(sql).fetchall()

    async def spawn(self, *arguments):
        outside = {k: v for k, v in os.environ.items() if k.lower() not in Settings.model_fields}
        loopback = {"LOOPBACK_REST": self.discord.url, "LOOPBACK_GATEWAY": self.discord.gateway.url}
        self.child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", LAUNCH, self.program, *arguments),
            cwd=self.folder,
            env={**outside, **loopback, "PYTHONPATH": str(ROOT), **self.settings},
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._reading = asyncio.create_task(self._read(self.child.stdout))

    async def start(self):
        sessions = self.discord.gateway.sessions
        before = list(sessions.values())
        await self.spawn("run")
        await until(lambda: self._reading.done() or any(s not in before for s in sessions.values()))
        assert not self._reading.done(), self.log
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
            self.log += line.decode()
