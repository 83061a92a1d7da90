"""Opening, upgrading and writing the file."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.store import schema
from bot.store.database import open_database
from bot.store.schema import StoreError


def read(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchall()


@pytest.mark.parametrize("works", [True, False])
def test_a_migration_is_backed_up_first_and_is_all_or_nothing(tmp_path, monkeypatch, works):
    path, script, version = tmp_path / "games.db", tmp_path / "next.sql", len(schema.MIGRATIONS)
    schema.migrate(path)
    ending = f"PRAGMA user_version = {version + 1}; COMMIT;" if works else "NONSENSE;"
    script.write_text(f"BEGIN; INSERT INTO servers (guild_id) VALUES (1); {ending}")
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, script])
    if works:
        schema.migrate(path)
    else:
        with pytest.raises(sqlite3.Error):
            schema.migrate(path)
    assert read(path, "SELECT count(*) FROM servers") == [(works,)]
    assert read(path, "PRAGMA user_version") == [(version + works,)]
    assert read(f"{path}.schema-{version}", "PRAGMA user_version") == [(version,)]


@pytest.mark.parametrize("foreign", [True, False])
async def test_someone_elses_file_is_refused_untouched(tmp_path, foreign):
    path = tmp_path / "theirs.db"
    if foreign:
        read(path, "CREATE TABLE recipes (name)")
    else:
        path.write_text("a shopping list, and no database at all")
    before = path.read_bytes()
    with pytest.raises(StoreError, match="DATABASE_PATH"):
        async with open_database(path):
            pass
    assert path.read_bytes() == before


async def test_a_failed_transaction_takes_nobody_elses_write_with_it(tmp_path):
    async def fail(db):
        async with db.transaction() as sql:
            await sql.execute_fetchall("INSERT INTO servers (guild_id) VALUES (1)")
            await sql.execute_fetchall("NONSENSE")

    async with open_database(tmp_path / "games.db") as db:
        other = db.write("INSERT INTO servers (guild_id) VALUES (2)")
        failure, _ = await asyncio.gather(fail(db), other, return_exceptions=True)
        assert isinstance(failure, StoreError)
        assert await db.read("SELECT guild_id FROM servers") == [(2,)]


@pytest.mark.parametrize(("rows", "kept"), [([1, 2, 3, 4], [1, 2, 3, 4]), ([1, 2, 1, 4], [1])])
async def test_rows_that_share_a_commit_are_each_told_the_truth(tmp_path, rows, kept):
    insert = "INSERT INTO servers (guild_id) VALUES (?)"
    async with open_database(tmp_path / "games.db") as db:
        writes = (db.write_with_others(insert, [row]) for row in rows)
        results = await asyncio.gather(*writes, return_exceptions=True)
        assert [row for row, error in zip(rows, results, strict=True) if not error] == kept
        assert await db.read("SELECT guild_id FROM servers") == [(row,) for row in kept]
