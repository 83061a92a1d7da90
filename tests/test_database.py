"""Opening, upgrading and writing the file."""

import asyncio
import logging
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.store import posts, schema
from bot.store.database import open_database
from bot.store.posts import Posts
from bot.store.schema import StoreError
from tests import spoiling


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


async def test_every_commit_is_synced_to_disk(tmp_path):
    async with open_database(tmp_path / "games.db") as db:
        assert await db.write("PRAGMA synchronous") == [(2,)]  # FULL
        assert await db.write("PRAGMA fullfsync") == [(1,)]


async def test_the_log_says_once_where_a_new_database_was_made(tmp_path, monkeypatch, caplog):
    caplog.set_level(logging.INFO, "bot")
    monkeypatch.chdir(tmp_path)
    for _ in range(2):
        async with open_database(Path("games.db")):
            assert caplog.messages == [f"Made a new database at {tmp_path / 'games.db'}"]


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


@pytest.mark.parametrize(
    ("rows", "kept"), [([1, 2, 3, 4], [1, 2, 3, 4]), ([1, 2, 1, 4], [1, 2, 4])]
)
async def test_rows_that_share_a_commit_are_each_told_the_truth(tmp_path, rows, kept):
    insert = "INSERT INTO servers (guild_id) SELECT * FROM {rows}"
    async with open_database(tmp_path / "games.db") as db:
        writes = (db.write_with_others(insert, [row]) for row in rows)
        results = await asyncio.gather(*writes, return_exceptions=True)
        assert [row for row, error in zip(rows, results, strict=True) if not error] == kept
        assert await db.read("SELECT guild_id FROM servers") == [(row,) for row in kept]


async def test_wrong_sql_is_a_fault_on_every_path_and_is_logged_once(tmp_path, caplog):
    wrong = "SELECT * FROM nowhere"

    async def in_a_transaction(db):
        async with db.transaction() as sql:
            await sql.execute_fetchall(wrong)

    async with open_database(tmp_path / "games.db") as db:
        shared = (db.write_with_others("DELETE FROM nowhere", ()) for _ in range(3))
        tries = db.read(wrong), db.write(wrong), in_a_transaction(db), *shared
        errors = await asyncio.gather(*tries, return_exceptions=True)
    [logged] = caplog.records
    assert {(type(error), str(error)) for error in errors} == {(schema.StoreFault, logged.message)}
    assert (logged.levelname, logged.exc_info) == ("ERROR", None)
    assert "no such table: nowhere" in logged.message


async def test_a_wrong_number_of_parameters_is_a_fault(tmp_path):
    async with open_database(tmp_path / "games.db") as db:
        with pytest.raises(schema.StoreFault, match="bindings"):
            await db.read("SELECT ?")


async def test_damage_during_play_is_a_fault_that_says_what_to_do(tmp_path):
    path = tmp_path / "games.db"
    async with open_database(path) as db:
        spoiling.garble_the_results(path)
        with pytest.raises(schema.StoreFault, match=r"games\.db is damaged.*backup"):
            await db.read("SELECT * FROM results")


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ("busy_timeout = 0", "locked"),
        ("max_page_count = 1", "full"),
        ("query_only = 1", "readonly"),
    ],
)
async def test_a_failure_that_can_pass_is_no_fault(tmp_path, caplog, limit, cause):
    path, insert = tmp_path / "games.db", "INSERT INTO servers (terms) VALUES (zeroblob(1000000))"
    async with open_database(path) as db:
        await db.write(f"PRAGMA {limit}")
        with closing(sqlite3.connect(path)) as other:
            if cause == "locked":
                other.execute("BEGIN IMMEDIATE")
            shared = (db.write_with_others(insert, ()) for _ in range(3))
            errors = await asyncio.gather(db.write(insert), *shared, return_exceptions=True)
    assert all(type(error) is StoreError and cause in str(error) for error in errors)
    assert not caplog.records


async def test_of_a_tables_posts_that_share_a_commit_the_later_stay(tmp_path):
    async with open_database(tmp_path / "games.db") as db:
        await db.write(
            "INSERT INTO tables (id, guild_id, channel_id, saved_at, snapshot)"
            " VALUES (1, 1, 1, 0, ''), (2, 1, 2, 0, '')"
        )
        saves = [(1, 10), (2, 23), (1, 12), (2, 21), (1, 11), (3, 30)]
        await asyncio.gather(*(posts.save(db, table, Posts(message)) for table, message in saves))
        assert await posts.load_all(db) == {1: Posts(11), 2: Posts(21)}
