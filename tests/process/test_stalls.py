"""A fault in the bot's own work leaves no table stuck."""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.loopback.friends import HeldFriends
from tests.loopback.process import HeldProcess, until

BREAK_SAVING = "CREATE TRIGGER wrong AFTER UPDATE ON tables BEGIN SELECT RAISE(ABORT, 'no'); END"


async def test_a_table_whose_alarm_raised_gets_another(launch):
    held = await launch(
        HeldProcess, program="tests.loopback.sabotage:first_time_out_raises"
    ).start()
    await HeldFriends(held, 0).deal()
    await held.pass_time(91)
    log, held.log = held.log, ""  # this traceback is meant
    assert "RuntimeError: a bug" in log
    assert not held.read("SELECT 1 FROM moves")
    await held.pass_time(30)
    assert held.read("SELECT 1 FROM moves")


async def test_wrong_sql_is_tried_again_slowly_and_not_like_a_busy_disk(held):
    friends = HeldFriends(held, 0, size=1, computers=1)
    await friends.deal()
    while friends.on_turn:
        await friends.step()
    before = held.read("SELECT * FROM moves")
    held.write(BREAK_SAVING)
    await held.pass_time(1)
    held.write("DROP TRIGGER wrong")
    await held.pass_time(20)
    assert held.read("SELECT * FROM moves") == before
    await held.pass_time(15)
    assert held.read("SELECT * FROM moves") != before
    assert "will try again" not in held.log


def is_worker(pid):
    with suppress(OSError):
        return b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()
    return False


def workers(process):
    pid = process.child.pid
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return list(filter(is_worker, map(int, children)))


@pytest.mark.skipif(sys.platform != "linux", reason="finds the worker in /proc")
async def test_a_hung_search_worker_is_replaced_and_does_not_hold_up_sigterm(held):
    friends, hung = HeldFriends(held, 0, size=1, target=5000, level="Expert"), []

    async def hang_the_next_worker():
        while not workers(held):
            await friends.step()
            await held.pass_time(0.1)
        hung.extend(workers(held))
        os.kill(hung[-1], signal.SIGSTOP)

    try:
        await hang_the_next_worker()
        while "A search worker hung" not in held.log:
            await friends.step()
            await held.pass_time(1)
        await until(lambda: hung[0] not in workers(held))
        await hang_the_next_worker()
        assert await held.stop() == 0
        assert not any(map(is_worker, hung))
    finally:
        for pid in filter(is_worker, hung):
            os.kill(pid, signal.SIGKILL)
