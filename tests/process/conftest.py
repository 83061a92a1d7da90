import pytest

from tests.loopback.process import Process
from tests.loopback.server import serve_discord


@pytest.fixture
async def discord():
    async with serve_discord() as served:
        yield served


@pytest.fixture
async def launch(discord, tmp_path):
    """Makes processes. Afterwards none may have logged a token or a traceback."""
    made = []

    def make(**settings):
        made.append(Process(discord, tmp_path, **settings))
        return made[-1]

    yield make
    for process in made:
        await process.kill()
        assert "secret" not in process.log
        assert "Traceback" not in process.log, process.log


@pytest.fixture
async def bot(launch):
    return await launch().start()
