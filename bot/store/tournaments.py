"""Tournaments in progress, as snapshots, and the titles that they give."""

from aiosqlite import Connection

from bot.store.database import Database


async def save(sql: Connection, id_: int, guild_id: int, snapshot: str, *, is_open: bool) -> None:
    await sql.execute_fetchall(
        "INSERT INTO tournaments (id, guild_id, open, snapshot) VALUES (?1, ?2, ?3, ?4)"
        " ON CONFLICT (id) DO UPDATE SET open = ?3, snapshot = ?4",
        (id_, guild_id, is_open, snapshot),
    )


async def give_title(sql: Connection, id_: int, champion: int, table_ids: range) -> None:
    """Only if, at one of those tables, a rival was rated or stayed to the end."""
    await sql.execute_fetchall(
        "REPLACE INTO titles SELECT ?, me.guild_id, me.user_id"
        " FROM results me JOIN results other USING (match_id)"
        " WHERE me.user_id = ? AND match_id >= ? AND match_id < ?"
        " AND other.seat != me.seat AND (other.rated OR NOT other.absent) LIMIT 1",
        (id_, champion, table_ids.start, table_ids.stop),
    )


async def load_all(db: Database) -> list[tuple[int, bytes]]:
    return await db.read("SELECT id, CAST(snapshot AS BLOB) FROM tournaments")


async def message_ids(db: Database) -> dict[int, int | None]:
    return dict(await db.read("SELECT id, message_id FROM tournaments"))


async def save_message_id(db: Database, id_: int, message_id: int | None) -> None:
    await db.write("UPDATE tournaments SET message_id = ? WHERE id = ?", (message_id, id_))


async def discard(db: Database, id_: int) -> None:
    await db.write("DELETE FROM tournaments WHERE id = ?", (id_,))
