"""A service manager can tell what is worth a restart."""

import re
import shutil
import subprocess
import sys

import pytest

from tests import spoiling
from tests.loopback.process import ROOT
from tests.loopback.server import TOKEN, Refusal

[UNIT] = re.findall(r"(?s)```ini\n(.*?)```", (ROOT / "docs/operating.md").read_text("utf-8"))


def restarted(code):
    return str(code) not in re.search(r"(?m)^RestartPreventExitStatus=(.*)", UNIT)[1].split()


async def test_a_bad_token_is_not_restarted(launch, tmp_path):
    spoiling.sound_file(tmp_path)
    code = await launch(DISCORD_TOKEN="wrong-secret", DATABASE_PATH="games.db").run("run")
    assert (code, restarted(code)) == (1, False)


async def test_an_unreachable_discord_is_restarted(discord, launch):
    async def down(call, carry_out):
        raise Refusal(503)

    discord.fault = down
    process = launch()
    code = await process.run("run")
    assert (code, restarted(code)) == (75, True)
    [line] = process.log.splitlines()
    assert "Cannot reach Discord" in line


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
    unit = tmp_path / "crazy-eights.service"
    unit.write_text(UNIT.replace("/opt/crazy-eights/bin/crazy-eights", sys.executable))
    result = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert result.returncode == 0
    assert unit.name not in result.stderr
