"""A service manager can tell what is worth a restart."""

import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests import spoiling
from tests.loopback.process import ROOT
from tests.loopback.server import TOKEN

MANUAL = (ROOT / "docs/operating.md").read_text("utf-8")
[UNIT] = re.findall(r"(?s)```ini\n(.*?)```", MANUAL)


def restarted(code):
    return str(code) not in re.search(r"(?m)^RestartPreventExitStatus=(.*)", UNIT)[1].split()


async def test_a_bad_token_is_not_restarted(launch, tmp_path):
    spoiling.sound_file(tmp_path)
    code = await launch(DISCORD_TOKEN="wrong-secret", DATABASE_PATH="games.db").run("run")
    assert (code, restarted(code)) == (1, False)


async def test_a_locked_database_is_restarted(launch, tmp_path):
    process = launch(DATABASE_PATH=spoiling.sound_file(tmp_path).name)
    with closing(sqlite3.connect(process.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        code = await process.run("run")
    assert (code, restarted(code)) == (75, True)
    assert "Another program has it locked" in process.log
    assert "DATABASE_PATH" not in process.log
    await process.start()


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the size of files")
@pytest.mark.parametrize("name", ["games.db", "new.db"])
async def test_a_full_disk_is_restarted(launch, tmp_path, name):
    spoiling.sound_file(tmp_path)
    process = launch(DATABASE_PATH=name, LOOPBACK_DISK_FULL="1")
    code = await process.run("run")
    assert (code, restarted(code)) == (75, True)
    assert "Free some space" in process.log
    assert "DATABASE_PATH" not in process.log
    await launch(DATABASE_PATH=name).start()


async def test_a_crash_is_restarted_and_logged_without_the_token(discord, launch):
    async def nonsense(call, carry_out):
        return {**carry_out(), "id": TOKEN}

    discord.fault = nonsense
    process = launch()
    code = await process.run("run")
    log, process.log = process.log, ""  # this traceback is meant
    assert (code, restarted(code)) == (70, True)
    assert "Traceback" in log
    assert "[token]" in log
    assert TOKEN not in log


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
def test_systemd_finds_nothing_wrong_with_the_unit(tmp_path):
    file = tmp_path / "crazy-eights.service"
    file.write_text(UNIT.replace("/opt/crazy-eights/bin/crazy-eights", sys.executable))
    result = subprocess.run(["systemd-analyze", "verify", file], capture_output=True, text=True)
    assert result.returncode == 0
    assert "crazy-eights" not in result.stderr
