"""Starting, stopping, checking and sharding."""

import asyncio
import re
import shutil
import sqlite3
from contextlib import closing
from importlib.metadata import version

import pytest

from bot.store.schema import MIGRATIONS
from tests.loopback.audit import audit, shows_the_truth
from tests.loopback.channels import INVITED
from tests.loopback.friends import Friends, HeldFriends
from tests.loopback.process import HeldProcess, until
from tests.loopback.saved import FORMATS
from tests.loopback.server import TOKEN


async def test_run_creates_the_database_registers_the_commands_and_logs_an_invite(discord, bot):
    eights, challenge = await until(lambda: discord.commands)
    assert (challenge["name"], challenge["type"]) == ("Challenge", 2)
    assert challenge["name_localizations"]["de"] == "Herausfordern"
    assert " ".join(command["name"] for command in eights["options"]) == (
        "start hand table leave kick stop rules settings daily tournament leaderboard stats"
        " history forget-me"
    )
    start = [option["name"] for option in eights["options"][0]["options"]]
    assert start == ["rules", "target", "computers", "level", "turn-time", "hands", "rated"]
    assert f"permissions={INVITED}" in bot.log
    assert f"Made a new database at {bot.database}" in bot.log
    assert bot.read("PRAGMA journal_mode") == [("wal",)]
    await until(lambda: len(discord.emoji) == 63)


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "wrong-secret"}, "Reset Token"),
        ({"DATABASE_PATH": "/dev/null/games.db"}, "Set DATABASE_PATH"),
        ({"COMPUTER_PAUSE": "soon"}, "COMPUTER_PAUSE: Input should be a valid number"),
    ],
)
async def test_run_and_check_say_what_to_fix(launch, tmp_path, settings, advice):
    run, check = launch(**settings), launch(**settings)
    assert await asyncio.gather(run.run("run"), check.run("check")) == [1, 1]
    [line] = run.log.splitlines()
    assert advice in line
    assert advice in check.log
    assert not list(tmp_path.iterdir())


async def test_check_passes_beside_a_running_bot_with_a_saved_env_file(bot, launch, tmp_path):
    (tmp_path / ".env").write_text(f'\ufeffexport DISCORD_TOKEN = "{TOKEN}" \r\nOTHER=1\r\n')
    check = launch()
    del check.settings["DISCORD_TOKEN"]
    assert await check.run("check") == 0
    assert check.log.count(": ok") == 3
    assert "Bot: running" in check.log
    assert "upgrade" not in check.log


async def test_check_says_ok_only_of_what_it_tried(launch):
    check = launch()
    assert await check.run("check") == 0
    assert "Database: none yet" in check.log
    assert "Bot: not running" in check.log
    assert "Not tried: connecting to the gateway, commands, card pictures and replies" in check.log


async def test_the_log_has_the_version_an_upgrade_and_one_summary_a_day(launch):
    held = launch(HeldProcess)
    shutil.copy(FORMATS[0] / "games.db", held.database)
    held.write("DELETE FROM tables; UPDATE matches SET ended_at = 0")
    assert await (check := launch()).run("check") == 0
    assert f"next start will upgrade it from schema 1 to {len(MIGRATIONS)}" in check.log
    await held.start()
    assert f"Starting Crazy Eights {version('crazy-eights-bot')}," in held.log
    assert f"from schema 1 to {len(MIGRATIONS)}. The old one is kept as {held.database}" in held.log
    await HeldFriends(held, 50, target=0).play_out()
    await held.pass_time(2 * 24 * 3600)
    assert re.findall("Daily summary. (.*)", held.log) == [
        "Matches finished: 1. Servers that played: 1 of 1. Open tables: 0.",
        "Matches finished: 0. Servers that played: 0 of 1. Open tables: 0.",
    ]


async def test_a_second_process_on_the_same_database_is_refused(bot, launch):
    second = launch()
    assert await second.run("run") == 1
    assert "Another crazy-eights process" in second.log


async def test_a_newer_schema_is_refused_untouched(launch):
    process = launch()
    with closing(sqlite3.connect(process.database)) as db:
        db.execute("PRAGMA user_version = 99")
    before = process.database.read_bytes()
    assert await process.run("run") == 1
    assert "newer release" in process.log
    assert process.database.read_bytes() == before


async def test_sigterm_finishes_what_is_in_flight_and_exits_cleanly(discord, bot):
    friends = Friends(discord, 0, size=1, target=0, computers=1, level="Expert")
    await friends.move()

    async def stop_during_the_answer(call, carry_out):
        if call.kind == "interactions":
            discord.fault = None
            bot.child.terminate()
            await asyncio.sleep(0.5)
        return carry_out()

    discord.fault = stop_during_the_answer
    assert "You drew" in (await friends.draw()).words
    assert await bot.wait() == 0
    assert await shows_the_truth(bot, friends)
    assert bot.log.count("WARNING") == bot.log.count("Search was late")  # on a busy machine
    assert not bot.database.with_suffix(".db-wal").exists()


async def test_one_file_is_split_between_two_processes_with_games_in_progress(discord, bot, launch):
    tables = [Friends(discord, n, guild_id=(2 + n) << 22, target=0) for n in range(2)]
    for friends in tables:
        await friends.move()
    await bot.stop()

    halves = []
    for shard in ("0", "1"):
        whole = launch(SHARD_IDS=shard, SHARD_COUNT="2")
        assert await whole.run("run") == 1
        assert "1 server(s) outside this process's shards" in whole.log
        assert await whole.run("backup", "--only-my-shards", f"{shard}.db") == 0
        half = launch(SHARD_IDS=shard, SHARD_COUNT="2", DATABASE_PATH=f"{shard}.db")
        halves.append(await half.start())
    await asyncio.gather(*(friends.play_out() for friends in tables))
    for half, friends in zip(halves, tables, strict=True):
        audit(half, [friends])
