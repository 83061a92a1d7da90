"""Tournaments in progress, as snapshots."""

from typing import NamedTuple

from aiosqlite import Connection

from bot.store.database import Database


class SavedTournament(NamedTuple):
    id: int
    saved_at: float | None  # None if an earlier release saved it
    snapshot: bytes


async def save(
    sql: Connection, id_: int, guild_id: int, snapshot: str, now: float, *, is_open: bool
) -> None:
    await sql.execute_fetchall(
        "INSERT INTO tournaments (id, guild_id, open, snapshot, saved_at)"
        " VALUES (?1, ?2, ?3, ?4, ?5)"
        " ON CONFLICT (id) DO UPDATE SET open = ?3, snapshot = ?4, saved_at = ?5",
        (id_, guild_id, is_open, snapshot, now),
    )


async def load_all(db: Database) -> list[SavedTournament]:
    rows = await db.read("SELECT id, saved_at, CAST(snapshot AS BLOB) FROM tournaments")
    return [SavedTournament(*row) for row in rows]


async def message_ids(db: Database) -> dict[int, int | None]:
    return dict(await db.read("SELECT id, message_id FROM tournaments"))


async def save_message_id(db: Database, id_: int, message_id: int | None) -> None:
    await db.write("UPDATE tournaments SET message_id = ? WHERE id = ?", (message_id, id_))


async def discard(db: Database, id_: int) -> None:
    await db.write("DELETE FROM tournaments WHERE id = ?", (id_,))
