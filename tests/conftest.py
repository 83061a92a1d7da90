import asyncio
import logging
import math
import sys

import pytest

from bot.settings import Settings
from tests.club import open_club
from tests.loopback.forks import fork_server
from tests.loopback.process import LAUNCH, PATIENCE, HeldProcess, Process, environment
from tests.loopback.server import serve_discord


@pytest.fixture(autouse=True)
def _no_settings_from_outside(monkeypatch):
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)


@pytest.fixture
async def club(tmp_path, caplog):
    """Any test that uses it fails if the bot logged a bug."""
    opened, over = asyncio.Future(), asyncio.Event()

    # SimCord must be left in the task that entered it, and a fixture's two halves get one each.
    async def host():
        async with open_club(tmp_path / "club.db") as club:
            opened.set_result(club)
            await over.wait()

    hosting = asyncio.create_task(host())
    await asyncio.wait([opened, hosting], return_when=asyncio.FIRST_COMPLETED)
    yield await (opened if opened.done() else hosting)
    over.set()
    await hosting
    bugs = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR and r.exc_info]
    assert not bugs


@pytest.fixture(scope="session")
def forks():
    if sys.platform != "linux":
        yield None
        return
    with fork_server(LAUNCH, environment()) as server:
        yield server


@pytest.fixture
async def discord():
    async with serve_discord() as served:
        served.deadline = math.inf  # speed is for the benchmarks to judge
        yield served


@pytest.fixture
async def launch(discord, tmp_path, forks):
    """Makes processes. Afterwards none may have logged a token or a traceback."""
    made = []

    def make(kind=Process, **settings):
        made.append(kind(discord, tmp_path, forks=forks, **settings))
        return made[-1]

    yield make
    for process in made:
        await process.kill()
        print(process.log[-3000:])
        assert "secret" not in process.log
        assert "Traceback" not in process.log, process.log


@pytest.fixture
async def bot(launch):
    return await launch().start()


@pytest.fixture
async def patient_bot(launch):
    """It waits for a locked database until the test unlocks it."""
    return await launch(LOOPBACK_BUSY_SECONDS=str(PATIENCE)).start()


@pytest.fixture
async def held(launch):
    return await launch(HeldProcess).start()
