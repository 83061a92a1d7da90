"""Recent walk-outs, and who plays casually because of them."""

from typing import NamedTuple

from aiosqlite import Connection

from bot.store.database import Database
from bot.store.tags import tag_of

WALK_OUTS_UNTIL_CASUAL = 3
LAPSE_SECONDS = 24 * 3600


class WalkOut(NamedTuple):
    seat: int
    user_id: int  # negative for someone forgotten, who is then known by the tag alone
    tag: int


async def add(sql: Connection, guild_id: int, table_id: int, walk_out: WalkOut, now: float) -> None:
    """Record a walk-out. A seat has at most one at each table."""
    await sql.execute_fetchall(
        "INSERT OR IGNORE INTO walk_outs (guild_id, table_id, made_at, seat, user_id, tag)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        (guild_id, table_id, now, *walk_out),
    )


async def casual_until(db: Database, guild_id: int, user_id: int, now: float) -> float | None:
    """When this person can play rated again in this server, or None if they can now."""
    rows = await db.read(
        "SELECT made_at FROM walk_outs WHERE guild_id = ? AND tag = ?"
        " AND (user_id = ? OR user_id < 0) AND made_at > ? ORDER BY made_at DESC",
        (guild_id, tag_of(user_id, guild_id), user_id, now - LAPSE_SECONDS),
    )
    if len(rows) < WALK_OUTS_UNTIL_CASUAL:
        return None
    (next_to_lapse,) = rows[WALK_OUTS_UNTIL_CASUAL - 1]
    return float(next_to_lapse) + LAPSE_SECONDS


async def strike_out(sql: Connection, table_id: int) -> None:
    await sql.execute_fetchall("DELETE FROM walk_outs WHERE table_id = ?", (table_id,))


async def forget_person(sql: Connection, user_id: int, anonymous_id: int) -> None:
    await sql.execute_fetchall(
        "UPDATE walk_outs SET user_id = ? WHERE user_id = ?", (anonymous_id, user_id)
    )


async def prune(db: Database, now: float) -> None:
    await db.write("DELETE FROM walk_outs WHERE made_at <= ?", (now - LAPSE_SECONDS,))
