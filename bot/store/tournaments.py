"""Tournaments in progress, as snapshots, and the titles that they give."""

from aiosqlite import Connection

from bot.store.database import Database


async def save(
    sql: Connection, id_: int, guild_id: int, snapshot: str, *, is_open: bool, champion: int | None
) -> None:
    await sql.execute_fetchall(
        "INSERT INTO tournaments (id, guild_id, open, snapshot) VALUES (?1, ?2, ?3, ?4)"
        " ON CONFLICT (id) DO UPDATE SET open = ?3, snapshot = ?4",
        (id_, guild_id, is_open, snapshot),
    )
    if champion:
        await sql.execute_fetchall(
            "REPLACE INTO titles VALUES (?, ?, ?)", (id_, guild_id, champion)
        )


async def load_all(db: Database) -> list[tuple[int, bytes]]:
    return await db.read("SELECT id, CAST(snapshot AS BLOB) FROM tournaments")


async def message_ids(db: Database) -> dict[int, int | None]:
    return dict(await db.read("SELECT id, message_id FROM tournaments"))


async def save_message_id(db: Database, id_: int, message_id: int | None) -> None:
    await db.write("UPDATE tournaments SET message_id = ? WHERE id = ?", (message_id, id_))


async def discard(db: Database, id_: int) -> None:
    await db.write("DELETE FROM tournaments WHERE id = ?", (id_,))
