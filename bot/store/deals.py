"""Hands kept for review: each match's last finished hand, and the deal of the one in play."""

from aiosqlite import Connection

from bot.store.database import Database


async def add(sql: Connection, match_id: int, guild_id: int, number: int, dealt: str) -> None:
    """Keep a hand as it was dealt."""
    await sql.execute_fetchall(
        "INSERT INTO deals (match_id, number, guild_id, dealt) VALUES (?, ?, ?, ?)",
        (match_id, number, guild_id, dealt),
    )


async def finish(
    sql: Connection, match_id: int, guild_id: int, number: int, played: str, now: float
) -> None:
    """Keep a hand as it ended, in place of the match's earlier hands."""
    await sql.execute_fetchall(
        "DELETE FROM deals WHERE match_id = ? AND number < ?", (match_id, number)
    )
    await sql.execute_fetchall(
        "INSERT INTO deals VALUES (?1, ?2, ?3, NULL, ?4, ?5)"
        " ON CONFLICT (match_id, number) DO UPDATE SET played = ?4, ended_at = ?5",
        (match_id, number, guild_id, played, now),
    )


async def find(
    db: Database, guild_id: int, match_id: int, number: int
) -> tuple[str | None, str | None]:
    """A hand as it was dealt and as it ended. Nothing is given of a hand still in play."""
    rows = await db.read(
        "SELECT dealt, played FROM deals"
        " WHERE match_id = ? AND number = ? AND guild_id = ? AND played IS NOT NULL",
        (match_id, number, guild_id),
    )
    if not rows:
        return None, None
    dealt, played = rows[0]
    return dealt, played


async def prune(db: Database, before: float) -> None:
    """Delete the hands of closed matches that ended before this time."""
    await db.write(
        "DELETE FROM deals WHERE coalesce(ended_at, 0) < ?"
        " AND match_id NOT IN (SELECT id FROM tables)",
        (before,),
    )
