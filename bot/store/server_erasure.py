"""Erasing all that is stored about a server, and the list of servers that are waiting for that."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from bot.store.database import Database
from bot.store.erasure import MOST_BYTES_IN_PLAY
from bot.store.files import (
    TABLES_BY_SERVER,
    connect,
    explaining,
    require_database,
    servers_query,
    tables_by_server,
)

# A plan's `unless_used` is 1 for a place that plays without the bot, and this for a server that
# had the bot and is missing from Discord's list.
MISSING = 2


class Plan(NamedTuple):
    guild_id: int
    due_at: float
    ordered: bool  # by the operator, so inviting the bot back does not cancel it


class Progress(NamedTuple):
    erased: bool
    scrubbed: bool  # the file's unused space has been cleared too
    too_big_to_scrub: bool  # while people play


async def plan(db: Database, guild_id: int, due_at: float) -> None:
    """Note when to erase a server that has removed the bot. It never puts off an order."""
    await db.write(
        "INSERT INTO server_erasures (guild_id, due_at) VALUES (?1, ?2)"
        " ON CONFLICT (guild_id) DO UPDATE SET due_at = ?2, unless_used = 0 WHERE NOT ordered",
        (guild_id, due_at),
    )


async def plan_unless_used(db: Database, guild_id: int, due_at: float) -> None:
    """Note when to erase a place that the bot is no member of. It puts off only such a note."""
    await db.write(
        "INSERT INTO server_erasures (guild_id, due_at, unless_used) VALUES (?1, ?2, 1)"
        " ON CONFLICT (guild_id) DO UPDATE SET due_at = ?2 WHERE unless_used",
        (guild_id, due_at),
    )


async def plan_missing(db: Database, guild_id: int, due_at: float) -> None:
    """Note when to erase a server that Discord no longer lists. Playing there puts that off."""
    await db.write(
        "INSERT OR IGNORE INTO server_erasures (guild_id, due_at, unless_used) VALUES (?, ?, ?)",
        (guild_id, due_at, MISSING),
    )


async def planned(db: Database, now: float) -> list[Plan]:
    """Every server's plan, and those of chats that are due. Nothing cancels a chat's."""
    rows = await db.read(
        "SELECT guild_id, due_at, ordered FROM server_erasures"
        " WHERE guild_id > 0 OR ordered OR due_at <= ?",
        (now,),
    )
    return [Plan(*row) for row in rows]


async def unplanned(db: Database) -> list[int]:
    """The stored servers that are not waiting to be erased."""
    tables = {table for (table,) in await db.read(TABLES_BY_SERVER)}
    rows = await db.read(
        f"SELECT guild_id FROM ({servers_query(tables)})"
        " WHERE guild_id > 0 AND guild_id NOT IN (SELECT guild_id FROM server_erasures)"
    )
    return [guild_id for (guild_id,) in rows]


async def cancel(db: Database, guild_id: int) -> None:
    await db.write("DELETE FROM server_erasures WHERE guild_id = ? AND NOT ordered", (guild_id,))


async def erase(db: Database, guild_id: int) -> None:
    """Delete the server's rows from every table that has a `guild_id`, its plan included."""
    with db.long_write():
        async with db.transaction() as sql:
            for (table,) in await sql.execute_fetchall(TABLES_BY_SERVER):
                await sql.execute_fetchall(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))
            await sql.execute_fetchall("INSERT INTO scrub_due DEFAULT VALUES")


# The rest is for another process than the bot's, and is safe while the bot runs.


def count_rows(path: Path, guild_id: int) -> dict[str, int]:
    """How many rows each table has about a server."""
    require_database(path)
    counts = {}
    with explaining(path), connect(path) as connection:
        for table in tables_by_server(connection):
            query = f"SELECT count(*) FROM {table} WHERE guild_id = ?"
            (counts[table],) = connection.execute(query, (guild_id,)).fetchone()
    return counts


def order(path: Path, guild_id: int, now: float) -> None:
    """Tell the running bot to erase a server at once."""
    with explaining(path), closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(
            "REPLACE INTO server_erasures (guild_id, due_at, ordered) VALUES (?, ?, 1)",
            (guild_id, now),
        )


def progress(path: Path, guild_id: int) -> Progress:
    with explaining(path), connect(path) as connection:
        row = connection.execute(
            "SELECT NOT EXISTS (SELECT 1 FROM server_erasures WHERE guild_id = ? AND ordered),"
            " NOT EXISTS (SELECT 1 FROM scrub_due), page_count * page_size > ?"
            " FROM pragma_page_count, pragma_page_size",
            (guild_id, MOST_BYTES_IN_PLAY),
        ).fetchone()
    return Progress(*row)
