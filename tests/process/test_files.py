"""Dated backups, and a database file that is deleted or replaced under the running bot."""

import shutil
from pathlib import Path

import pytest

from tests import spoiling
from tests.loopback.audit import audit
from tests.loopback.friends import HeldFriends


def delete(database, backup):
    database.unlink()


def delete_everything(database, backup):
    for file in database.parent.glob(f"{database.name}*"):
        file.unlink()


def delete_the_log(database, backup):
    Path(f"{database}-wal").unlink()


def move_a_backup_over_it(database, backup):
    backup.replace(database)


@pytest.fixture
async def friends(held, launch):
    """A game in progress, which has moved on since `old.db` was backed up."""
    friends = HeldFriends(held, 0, target=0)
    await friends.move()
    assert await launch().run("backup", "old.db") == 0
    await friends.move()
    return friends


@pytest.mark.parametrize(
    "mishap", [delete, delete_everything, delete_the_log, move_a_backup_over_it]
)
async def test_a_lost_file_stops_moves_and_is_rescued(held, friends, launch, tmp_path, mishap):
    mishap(held.database, tmp_path / "old.db")
    for _ in range(2):
        assert "tell whoever runs this bot" in (await friends.draw()).words
    assert held.log.count("CRITICAL") == 1
    assert await held.stop() == 1
    assert "Every game is saved" not in held.log

    [rescued] = tmp_path.glob("*.rescued-*")
    assert rescued.name in held.log
    assert await (restore := launch()).run("restore", "--yes") == 0
    assert rescued.name in restore.log
    await held.start()
    await friends.play_out()
    audit(held, [friends])


async def test_a_backup_that_was_moved_in_is_left_as_it_was(held, friends, tmp_path):
    backed_up = (tmp_path / "old.db").read_bytes()
    move_a_backup_over_it(held.database, tmp_path / "old.db")
    assert await held.stop() == 1
    assert held.read("SELECT count(*) FROM moves") == [(1,)]
    assert held.database.read_bytes() == backed_up


async def test_a_backup_copied_over_the_file_stops_moves(held, friends, tmp_path):
    shutil.copyfile(tmp_path / "old.db", held.database)
    assert "tell whoever runs this bot" in (await friends.draw()).words
    assert "was overwritten" in held.log


async def test_touching_or_checkpointing_the_file_is_no_loss(held, friends):
    held.database.touch()
    held.read("PRAGMA wal_checkpoint(TRUNCATE)")
    await friends.play_out()
    assert await held.stop() == 0


async def test_dated_backups_drop_only_their_own_older_copies(launch, tmp_path):
    spoiling.sound_file(tmp_path)
    folder = tmp_path / "my backups"
    folder.mkdir()
    stamp = "backup-2001-01-01-000000-000000"
    others = {
        "mine.db",
        f"other.db.{stamp}.db",
        f"games.db.{stamp}.db.keep",
        "games.db.backup-1.db",
    }
    for name in others:
        (folder / name).touch()

    async def back_up(*options):
        before = {file.name for file in folder.iterdir()}
        assert await launch(DATABASE_PATH="games.db").run("backup", folder.name, *options) == 0
        [new] = {file.name for file in folder.iterdir()} - before
        return new

    copies = [await back_up("--keep", "2") for _ in range(3)] + [await back_up()]
    assert {file.name for file in folder.iterdir()} == others | set(copies[1:])
    assert await launch(DATABASE_PATH=f"{folder.name}/{copies[-1]}").run("rebuild-ratings") == 0

    (folder / "games.db.backup-2999-01-01-000000-000000.db").touch()  # the clock was wrong
    newest = await back_up("--keep", "1")
    assert {file.name for file in folder.glob("*.db")} - others == {newest}


async def test_a_backup_that_fails_drops_nothing(launch, tmp_path):
    database = spoiling.sound_file(tmp_path)
    process = launch(DATABASE_PATH=database.name)
    assert await process.run("backup", ".", "--keep", "1") == 0
    before = set(tmp_path.iterdir())
    assert await process.run("backup", ".", "--keep", "0") == 2
    assert await process.run("backup", "unmounted", "--keep", "1") == 1
    assert "There is no folder unmounted" in process.log
    spoiling.garble_the_results(database)
    assert await process.run("backup", ".", "--keep", "1") == 1
    assert set(tmp_path.iterdir()) == before
