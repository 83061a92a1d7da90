"""Forgetting a person."""

from bot.store.database import Database
from bot.store.records import FORGOTTEN_NAME


async def erase(db: Database, user_id: int, placeholder: int) -> None:
    """The placeholder takes over their results, so that other people's ratings still add up."""
    async with db.transaction() as sql:
        for table in ("results", "standings"):
            await sql.execute_fetchall(
                f"UPDATE {table} SET user_id = ?, name = ? WHERE user_id = ?",
                (placeholder, FORGOTTEN_NAME, user_id),
            )
        await sql.execute_fetchall(
            "DELETE FROM tables WHERE NOT open AND instr(snapshot, ?)", (str(user_id),)
        )
        # A name cannot be picked out of a snapshot that cannot be read, so all of it goes.
        await sql.execute_fetchall(
            "DELETE FROM set_aside WHERE instr(snapshot, ?)", (str(user_id),)
        )


async def flush(db: Database) -> None:
    """Empty the write-ahead log, which still holds old copies of the erased rows."""
    await db.write("PRAGMA wal_checkpoint(TRUNCATE)")
