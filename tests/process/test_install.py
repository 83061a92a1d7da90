"""The built wheel away from the repository, and the module that a hosting panel runs."""

import runpy
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from bot.store.schema import MIGRATIONS
from tests.loopback.friends import Friends
from tests.loopback.process import ROOT, until
from tests.loopback.saved import FORMATS, put_back


async def test_the_wheel_upgrades_and_plays_from_a_folder_with_its_own_bot_py_and_cogs(
    discord, launch, tmp_path, tmp_path_factory
):
    site = tmp_path_factory.mktemp("site")
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(site), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    (tmp_path / "cogs").mkdir()
    for decoy in ("bot.py", "cogs/__init__.py"):
        (tmp_path / decoy).write_text("raise SystemExit('the wrong module')")

    put_back(FORMATS[0], bot := launch(PYTHONPATH=str(site)))
    await bot.start()
    assert bot.read("PRAGMA user_version") == [(len(MIGRATIONS),)]
    await (from_release_1 := Friends(discord, 0, 3)).move()
    assert "Classic · to 150 · hand 2" in from_release_1.table.words
    await Friends(discord, 99, size=1, target=0, level="Expert").play_out()
    await until(lambda: len(discord.emoji) == 63)
    assert "crashed" not in bot.log


def test_the_program_starts_in_such_a_folder(tmp_path):
    (tmp_path / "bot.py").write_text("raise SystemExit('the wrong module')")
    program = Path(sys.executable).with_name("crazy-eights")
    result = subprocess.run([program, "--help"], cwd=tmp_path, capture_output=True, text=True)
    assert all(name in result.stdout for name in ("run", "demo", "check", "backup", "arena"))


def as_python_dash_m():
    runpy.run_module("bot", run_name="__main__", alter_sys=True)


async def test_the_module_with_no_arguments_runs_the_bot_and_its_searches(discord, launch):
    bot = launch(program="tests.process.test_install:as_python_dash_m")
    await bot.spawn()
    await until(lambda: discord.gateway.sessions or bot.child.returncode is not None)
    assert discord.gateway.sessions, bot.log
    await Friends(discord, 0, size=1, target=0, level="Expert").play_out()
    assert await bot.stop() == 0
    assert "Search crashed" not in bot.log
    assert bot.log.count("Invite the bot") == 1


def test_the_module_still_gives_help():
    usage = subprocess.check_output([sys.executable, "-m", "bot", "--help"], cwd=ROOT, text=True)
    assert "rebuild-ratings" in usage
