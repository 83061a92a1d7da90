"""Erased people leave no bytes behind in a file that has seen much use."""

import asyncio
import sqlite3
from contextlib import closing
from functools import partial
from random import Random

import pytest

from bot.app import COGS
from bot.store import database, erasure, server_erasure
from bot.store.backups import back_up, back_up_into
from bot.store.database import open_database
from bot.store.records import MatchRecord, Placing
from bot.store.results import record_match
from bot.store.schema import StoreError

PEOPLE = [Random(n).getrandbits(62) for n in range(40)]


def traces(folder, people):
    stored = b"".join(path.read_bytes() for path in folder.iterdir())
    return [p for p in people if p.to_bytes(8) in stored or f"N{p % 10**9}".encode() in stored]


async def fill(db, matches):
    rng = Random(1)
    async with db.transaction() as sql:
        for match in range(matches):
            seats = enumerate(rng.sample(PEOPLE, 4), 1)
            placings = [Placing(p, f"N{p % 10**9}", None, n, 9, 1, 9, False) for n, p in seats]
            await record_match(sql, 1, MatchRecord(match, match * 40_000, "{}", tuple(placings)))


async def test_no_trace_is_left_in_unused_space(tmp_path):
    async with open_database(tmp_path / "games.db") as db:
        await fill(db, 400)
        for person in PEOPLE[1:]:
            await erasure.erase(db, person, -1 - PEOPLE.index(person), 0)
        await erasure.scrub(db)
        assert traces(tmp_path, PEOPLE) == PEOPLE[:1]
        assert not await erasure.scrub_due(db)


async def test_it_stays_due_while_a_reader_holds_the_log(tmp_path):
    async with open_database(tmp_path / "games.db") as db:
        with closing(sqlite3.connect(tmp_path / "games.db")) as reader:
            reader.execute("BEGIN").execute("SELECT * FROM results")
            await erasure.erase(db, 1, -1, 0)
            with pytest.raises(StoreError, match="another program"):
                await erasure.scrub(db)
        assert await erasure.scrub_due(db)


# Every column that holds a Discord id or one of ours must be in one of these.
PERSON_COLUMNS = {"user_id", "voided_by"}
OTHER_IDS = {"id", "guild_id", "channel_id", "message_id", "mention_id", "table_id", "match_id"}
OTHER_IDS |= {"tournament_id", "role_id"}
# These have no `guild_id`. A daily game goes with its last entry, and the rest are of no server.
OF_NO_SERVER = {"daily_games", "daily_deals", "daily_tags", "daily_uptime", "runs", "scrub_due"}
PERSON, SERVER = 812345678901234567, 923456789012345678


async def fill_every_table(db):
    """Give each table a row with the person's and the server's id. Returns the tables' columns."""
    rows = await db.read(
        "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
        " WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%'"
    )
    tables = {table: [column for of, column in rows if of == table] for table, _ in rows}
    ids = dict.fromkeys(PERSON_COLUMNS, PERSON) | {"guild_id": SERVER}
    for table, columns in tables.items():
        values = [ids.get(column, 1) for column in columns]
        await db.write(f"INSERT INTO {table} VALUES ({', '.join('?' * len(values))})", values)
    return tables


async def holding(db, tables, id_):
    return [t for t in tables if any(id_ in row for row in await db.read(f"SELECT * FROM {t}"))]


async def test_no_table_with_a_persons_id_escapes_erasure(tmp_path):
    async with open_database(tmp_path / "games.db") as db:
        tables = await fill_every_table(db)
        columns = {column for columns in tables.values() for column in columns}
        ids = {column for column in columns if column.endswith(("_id", "_by"))}
        assert ids <= PERSON_COLUMNS | OTHER_IDS, "say above whether it is a person's"
        assert "results" in await holding(db, tables, PERSON)
        await erasure.erase(db, PERSON, -1, 0, [partial(cog.erase_person, None) for cog in COGS])
        assert await holding(db, tables, PERSON) == []


async def test_no_table_with_a_servers_rows_escapes_erasure(tmp_path):
    async with open_database(tmp_path / "games.db") as db:
        tables = await fill_every_table(db)
        assert {table for table in tables if "guild_id" not in tables[table]} == OF_NO_SERVER
        await server_erasure.erase(db, SERVER)
        assert await holding(db, tables, SERVER) == await holding(db, tables, PERSON) == []


async def test_forgetting_a_stranger_reads_nobody_elses_history(tmp_path):
    async def steps_to_forget(db):
        steps = []
        async with db.transaction() as sql:
            await sql.set_progress_handler(lambda: steps.append(1), 1)
        await erasure.erase(db, PERSON, -1, 0, [partial(cog.erase_person, None) for cog in COGS])
        await server_erasure.erase(db, -PERSON)
        return len(steps)

    async with open_database(tmp_path / "games.db") as db:
        in_an_empty_file = await steps_to_forget(db)
        await fill(db, 400)
        for table, values in (
            ("moves", "id, 1, 1, 0, ''"),
            ("hands", "id, 1, 1, 0, 0, 0"),
            ("deals", "id, 1, 1, '', '', 0"),
            ("tournament_matches", "id, 1, 1"),
        ):
            await db.write(f"INSERT INTO {table} SELECT {values} FROM matches")
        assert await steps_to_forget(db) < in_an_empty_file + 400


async def test_a_write_waits_out_a_scrub_however_long_that_takes(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "QUEUE_SECONDS", 0)
    async with open_database(tmp_path / "games.db") as db:
        write, others = db.write, []

        async def write_with_another_behind_the_vacuum(sql, *parameters):
            if sql == "VACUUM":
                others.append(asyncio.create_task(write("INSERT INTO servers DEFAULT VALUES")))
            return await write(sql, *parameters)

        monkeypatch.setattr(db, "write", write_with_another_behind_the_vacuum)
        await erasure.scrub(db)
        await asyncio.gather(*others)
        assert await db.read("SELECT count(*) FROM servers") == [(1,)]


async def test_a_backup_deletes_stale_partials_but_not_one_being_written(tmp_path):
    path, folder = tmp_path / "games.db", tmp_path / "backups"
    folder.mkdir()
    async with open_database(path):
        stale, running = (f"games.db.backup-200{n}-01-01-000000-000000.db.partial" for n in (1, 2))
        for name in (stale, f"{stale}-journal", "film.partial", "mine.db.partial"):
            (folder / name).write_text("Zebedee")
        with closing(sqlite3.connect(folder / running)) as other:
            other.executescript("PRAGMA locking_mode = EXCLUSIVE; CREATE TABLE t (x)")
            back_up(path, folder / "mine.db")
        assert {file.name for file in folder.iterdir()} == {"film.partial", "mine.db", running}
        dated = back_up_into(path, folder)
        assert {file.name for file in folder.iterdir()} == {"film.partial", "mine.db", dated.name}
