"""The bot's daily copies, and `crazy-eights restore`."""

import json
import os
import shutil
import sqlite3
from contextlib import closing
from itertools import count
from types import SimpleNamespace

import pytest

from bot.store import backups
from bot.store.backups import DAY
from bot.store.files import check_integrity
from bot.store.schema import StoreError
from tests import spoiling
from tests.loopback.audit import audit
from tests.loopback.friends import HeldFriends
from tests.loopback.process import HeldProcess


def dailies(folder):
    return sorted(folder.glob("*.daily-*"))


def matches(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("SELECT count(*) FROM matches").fetchone()[0]


async def status_of(held, launch, *options):
    folder = held.settings.get("BACKUP_FOLDER", "")
    asking = launch(LOOPBACK_WALL_CLOCK=str(held.now), BACKUP_FOLDER=folder)
    await asking.run("status", *options)
    return asking.log


@pytest.fixture
async def two_matches(held):
    """A running bot whose newest daily copy has the first of its two matches."""
    await HeldFriends(held, 0, target=0).play_out()
    await held.pass_time(DAY)
    await HeldFriends(held, 1, target=0).play_out()
    return held


@pytest.mark.parametrize("name", ["", "elsewhere"])
async def test_one_copy_a_day_is_kept_for_14_days_whatever_the_restarts(launch, tmp_path, name):
    (folder := tmp_path / name).mkdir(exist_ok=True)
    held = await launch(HeldProcess, BACKUP_FOLDER=name).start()
    assert await launch().run("backup", str(folder)) == 0
    [first] = dailies(folder)
    await held.pass_time(DAY / 2)
    await held.stop()
    await held.start()
    assert dailies(folder) == [first]
    await held.pass_time(DAY / 2)
    assert len(dailies(folder)) == 2
    await held.pass_time(12 * DAY)
    assert first.exists()
    await held.pass_time(DAY)
    assert not first.exists()
    assert len(dailies(folder)) == len(list(tmp_path.rglob("*.daily-*"))) == 14
    assert len(list(folder.glob("*.backup-*"))) == 1
    assert f"UTC, {dailies(folder)[-1]}" in await status_of(held, launch)


@pytest.mark.parametrize("setting", ["", "off"])
async def test_the_bots_own_copies_go_when_they_turn_14_days_old(launch, tmp_path, setting):
    held = await launch(HeldProcess, BACKUP_FOLDER=setting).start()
    name = held.database.name
    own = [f"{name}.schema-2", f"{name}.backup-2001-01-01-000000-000000.db.partial"]
    kept = [f"{name}.rescued-1", f"{name}.schema-2.mine", "other.db.schema-2"]
    kept.append(f"{name}.backup-2001-01-01-000000-000000.db")
    for file in own + kept:
        (tmp_path / file).write_text("Zebedee")
        os.utime(tmp_path / file, (held.now - DAY / 2,) * 2)
    await held.pass_time(13.5 * DAY - 60)
    assert (tmp_path / own[0]).exists()
    await held.pass_time(120)
    assert [file for file in own + kept if (tmp_path / file).exists()] == kept
    assert str(tmp_path / kept[0]) in await status_of(held, launch)


async def test_the_last_good_copy_of_a_lost_database_is_kept(held, tmp_path):
    [copy] = dailies(tmp_path)
    older, newest = (
        tmp_path / backups.dated_name(held.database, "daily", held.now - days * DAY)
        for days in (15, 14)
    )
    shutil.copy(copy.rename(newest), older)
    held.database.unlink()
    await held.pass_time(DAY)
    assert dailies(tmp_path) == [newest]


async def test_the_database_and_every_copy_are_for_their_owner_alone(held, launch, tmp_path):
    assert await launch().run("backup", "mine.db") == 0
    await held.kill()
    assert await launch().run("restore", "--yes") == 0
    modes = {file.name: file.stat().st_mode & 0o777 for file in tmp_path.glob("*.db")}
    assert list(modes.values()) == [0o600] * 4, modes


async def test_backups_can_be_turned_off(launch, tmp_path):
    held = await launch(HeldProcess, BACKUP_FOLDER="Off").start()
    await held.pass_time(2 * DAY)
    assert not list(tmp_path.rglob("*.daily-*"))
    assert "Backup:     off" in await status_of(held, launch)


async def test_a_failing_backup_is_shown_stops_no_play_and_is_tried_again(launch, tmp_path):
    held = await launch(HeldProcess, BACKUP_FOLDER="volume", LOOPBACK_MONITOR_SECONDS="20").start()
    await held.pass_time(20)
    assert "FAILING. There is no folder" in await status_of(held, launch)
    assert json.loads(await status_of(held, launch, "--json"))["can_play"]
    assert await launch(BACKUP_FOLDER="volume").run("check") == 1

    (tmp_path / "volume").mkdir()
    await held.pass_time(3600)
    backup = json.loads(await status_of(held, launch, "--json"))["backup"]
    assert (backup["failure"], [backup["latest"]]) == (
        None,
        [*map(str, dailies(tmp_path / "volume"))],
    )


async def test_a_file_that_took_the_databases_name_is_not_backed_up(held, tmp_path):
    before = dailies(tmp_path)
    spoiling.sound_file(tmp_path).replace(held.database)
    await held.pass_time(DAY)
    assert dailies(tmp_path) == before


def test_a_short_disk_keeps_fewer_copies_but_always_the_newest(tmp_path, monkeypatch):
    path = spoiling.sound_file(tmp_path)
    size, room_for = path.stat().st_size, 3

    def disk_usage(folder):
        return SimpleNamespace(
            free=backups.SPARE_BYTES + (2 + room_for - len(dailies(folder))) * size
        )

    monkeypatch.setattr(shutil, "disk_usage", disk_usage)
    for day in range(6):
        backups.make_daily_copy(path, tmp_path, day * DAY)
    assert [backups.made_at(copy) / DAY for copy in dailies(tmp_path)] == [3, 4, 5]
    room_for = 0
    with pytest.raises(StoreError, match="needs 50 MB free"):
        backups.make_daily_copy(path, tmp_path, 6 * DAY)
    assert [backups.made_at(copy) / DAY for copy in dailies(tmp_path)] == [5]


def test_a_used_up_quota_costs_the_oldest_copy_and_damage_costs_none(tmp_path, monkeypatch):
    def fill_up(source, file, shards):
        with closing(sqlite3.connect(file)) as copy:
            copy.executescript("PRAGMA max_page_count = 1; CREATE TABLE more (a)")

    path = spoiling.sound_file(tmp_path)
    for day in range(3):
        backups.make_daily_copy(path, tmp_path, day * DAY)
    before = dailies(tmp_path)
    monkeypatch.setattr(backups, "write_copy", fill_up)
    with pytest.raises(StoreError, match="full"):
        backups.make_daily_copy(path, tmp_path, 3 * DAY)
    spoiling.garble_the_results(path)
    with pytest.raises(StoreError, match="damaged"):
        backups.make_daily_copy(path, tmp_path, 3 * DAY)
    assert dailies(tmp_path) == before[1:]


async def test_a_deleted_database_is_missed_and_comes_back_by_one_command(held, launch):
    await (first := HeldFriends(held, 0, target=0)).play_out()
    await (second := HeldFriends(held, 1, target=0, **{"turn-time": DAY})).deal()
    await held.pass_time(DAY - 1)
    await held.kill()  # which leaves a write-ahead log that no copy must be given
    held.database.unlink()
    for command in ("run", "check"):
        assert await (refused := launch()).run(command) == 1
        assert "`crazy-eights restore`" in refused.log
    assert not held.database.exists()

    assert await launch().run("restore", "--yes") == 0
    await held.start()
    await second.play_out()
    audit(held, [first, second])


async def test_restore_refuses_a_running_bot_asks_first_and_can_be_undone(
    two_matches, launch, tmp_path
):
    async def answer(word):
        process = launch()
        await process.spawn("restore")
        process.child.stdin.write(word)
        code = await process.wait()
        assert "Matches in the copy: 1. Matches that will be lost: 1." in process.log
        assert "any person or server erased since comes back" in process.log
        return code, matches(process.database)

    assert await (refused := launch()).run("restore", "--yes") == 1
    assert "Another crazy-eights process" in refused.log
    await two_matches.kill()
    with closing(sqlite3.connect(two_matches.database)) as other:
        other.execute("SELECT * FROM matches").fetchall()
        assert await launch().run("restore", "--yes") == 75
    assert await answer(b"n\n") == (1, 2)
    assert await answer(b"y\n") == (0, 1)
    [aside] = tmp_path.glob("*.replaced-*")
    assert await launch().run("restore", aside.name, "--yes") == 0
    assert matches(two_matches.database) == 2

    await two_matches.start()
    await two_matches.pass_time(14 * DAY)
    assert not list(tmp_path.glob("*.replaced-*"))


@pytest.mark.parametrize(
    "spoil",
    [
        spoiling.cut_short,
        spoiling.garble_the_header,
        spoiling.garble_the_schema,
        spoiling.garble_the_results,
        spoiling.replace_with_text,
    ],
)
async def test_a_damaged_file_is_replaced_and_kept_but_never_restored(launch, tmp_path, spoil):
    path = spoiling.sound_file(tmp_path)
    backups.back_up_into(path, tmp_path)
    spoil(path)
    process = launch(DATABASE_PATH=path.name)
    assert await process.run("restore", "--yes") == 0
    check_integrity(path)

    [aside] = tmp_path.glob("*.replaced-*")
    before, process.log = spoiling.contents(tmp_path), ""
    assert await process.run("restore", aside.name, "--yes") == 1
    assert "Name another copy" in process.log
    assert "DATABASE_PATH" not in process.log
    assert spoiling.contents(tmp_path) == before


async def test_restore_names_what_is_wrong_and_changes_nothing(launch, tmp_path):
    path = spoiling.sound_file(tmp_path)
    theirs = tmp_path / "theirs.db"
    theirs.touch()
    spoiling.replace_with_theirs(theirs, 1)
    before = path.read_bytes(), theirs.read_bytes()
    for database, copy, cause in [
        ("games.db", [], "Found no copy"),
        ("games.db", ["typo.db"], "There is no database at typo.db"),
        ("games.db", ["games.db"], "the database itself"),
        ("games.db", ["theirs.db"], "another program's"),
        ("theirs.db", ["games.db"], "another program's"),
        ("volume/games.db", ["games.db"], "There is no folder"),
        ("x" * 300, ["games.db"], "Cannot use the database"),
    ]:
        process = launch(DATABASE_PATH=database)
        assert await process.run("restore", *copy, "--yes") == 1
        assert cause in process.log
    assert (path.read_bytes(), theirs.read_bytes()) == before


async def test_a_kill_at_any_step_of_a_restore_leaves_the_old_database_or_the_new(
    two_matches, launch, tmp_path
):
    await two_matches.kill()  # so the second match is only in the write-ahead log
    files = {file: file.read_bytes() for file in tmp_path.iterdir()}
    found = []
    for step in count():
        for file in tmp_path.iterdir():
            file.unlink()
        for file, content in files.items():
            file.write_bytes(content)
        doomed = launch(program="tests.loopback.doomed:main", LOOPBACK_STEPS=str(step))
        if (code := await doomed.run("restore", "--yes")) == 0:
            break
        assert code == -9
        check_integrity(doomed.database)
        found.append(matches(doomed.database))
        assert await launch().run("restore", "--yes") == 0
        assert matches(doomed.database) == 1
    assert set(found) == {2, 1}
    assert found == sorted(found, reverse=True)
