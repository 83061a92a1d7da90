"""A file that cannot be used is refused by name, and nothing on disk changes."""

import sqlite3
from functools import partial

import pytest

from bot.store.backups import back_up
from bot.store.database import open_database
from bot.store.files import check_file
from bot.store.schema import StoreError
from tests import spoiling


async def assert_refused_everywhere(folder, path, cause):
    before = spoiling.contents(folder)
    with pytest.raises(StoreError, match=cause):
        async with open_database(path):
            pass
    with pytest.raises(StoreError, match=cause):
        check_file(path, None)
    with pytest.raises(StoreError, match=cause):
        back_up(path, folder / "copy.db")
    assert spoiling.contents(folder) == before


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (spoiling.unmount, "There is no folder"),
        (spoiling.link_to_unmounted, "There is no folder"),
        (spoiling.replace_with_folder, "is a folder"),
        (spoiling.replace_with_text, "is not a database.*DATABASE_PATH"),
        *[
            (partial(spoiling.replace_with_theirs, version=version), "another program's")
            for version in (-1, 0, 1, 2, 99)
        ],
        (spoiling.leave_theirs_mid_write, "another program's"),
        (spoiling.cut_short, "is damaged.*backup"),
        (spoiling.garble_the_header, "is damaged.*backup"),
        (spoiling.garble_the_schema, "is damaged.*backup"),
        (spoiling.garble_the_results, "is damaged.*backup"),
    ],
)
async def test_a_wrong_file_is_refused_untouched(tmp_path, spoil, cause):
    path = spoiling.sound_file(tmp_path / "data")
    spoil(path)
    await assert_refused_everywhere(tmp_path, path, cause)


async def test_a_name_that_the_system_refuses_is_reported(tmp_path):
    await assert_refused_everywhere(tmp_path, tmp_path / ("x" * 300), "Cannot use.*DATABASE_PATH")


async def test_an_old_sqlite_is_refused_before_a_file_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    await assert_refused_everywhere(tmp_path, tmp_path / "games.db", "needs SQLite 3.35")


async def test_a_sqlite_without_json_is_refused(tmp_path, monkeypatch):
    class WithoutJson(sqlite3.Connection):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            self.create_function("json_valid", 1, None)

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=WithoutJson))
    await assert_refused_everywhere(tmp_path, tmp_path / "games.db", "JSON")


async def test_an_empty_file_becomes_a_database_but_is_none_to_back_up(tmp_path):
    path = tmp_path / "my games #1?.db"
    path.touch()
    with pytest.raises(StoreError, match="There is no database"):
        back_up(path, tmp_path / "copy.db")
    assert "will be created" in check_file(path, None)
    async with open_database(path):
        assert "is sound" in check_file(path, None)
