"""The machine's speed decides nothing in a test."""

import asyncio
import time

from bot.demo.patience import SHORT_SECONDS


async def test_slow_work_is_waited_for_and_no_time_passes_for_the_bot(club, monkeypatch):
    check = club.db._guard.check
    delays = [SHORT_SECONDS + 0.5]

    async def check_slowly():
        if delays:
            await asyncio.to_thread(time.sleep, delays.pop())
        await check()

    monkeypatch.setattr(club.db._guard, "check", check_slowly)
    began = club.env.now()
    await club.command(club.ann, "start")
    assert not delays
    assert "Join" in club.table.buttons
    assert club.env.now() == began
