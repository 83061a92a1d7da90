import asyncio
import logging

import pytest

from bot.settings import Settings
from tests.club import open_club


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
