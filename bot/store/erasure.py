"""Forgetting a person."""

from bot.store.database import Database
from bot.store.records import FORGOTTEN_NAME
from bot.store.schema import StoreError

# Rewriting the file holds up every move, so a bigger one waits for the next start.
MOST_BYTES_IN_PLAY = 32_000_000


async def erase(db: Database, user_id: int, placeholder: int) -> None:
    """The placeholder takes over their results, so that other people's ratings still add up."""
    async with db.transaction() as sql:
        for table in ("results", "standings"):
            await sql.execute_fetchall(
                f"UPDATE {table} SET user_id = ?, name = ? WHERE user_id = ?",
                (placeholder, FORGOTTEN_NAME, user_id),
            )
        for table in ("unlisted", "titles"):
            await sql.execute_fetchall(
                f"UPDATE {table} SET user_id = ? WHERE user_id = ?", (placeholder, user_id)
            )
        await sql.execute_fetchall(
            "DELETE FROM tables WHERE NOT open AND instr(snapshot, ?)", (str(user_id),)
        )
        # A name cannot be picked out of a snapshot that cannot be read, so all of it goes.
        await sql.execute_fetchall(
            "DELETE FROM set_aside WHERE instr(snapshot, ?)", (str(user_id),)
        )
        await sql.execute_fetchall("INSERT INTO scrub_due DEFAULT VALUES")


async def scrub_due(db: Database) -> int | None:
    """The number of the latest erasure that is waiting for it."""
    [(due,)] = await db.read("SELECT max(id) FROM scrub_due")
    return int(due) if due else None


async def scrub(db: Database, *, playing: bool) -> None:
    """Clear the copies of erased rows that linger in unused space and in the write-ahead log."""
    due = await scrub_due(db)
    [(size,)] = await db.read(
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    )
    rewrite = not playing or size <= MOST_BYTES_IN_PLAY
    if rewrite:
        await db.write("VACUUM")
    [(busy, *_)] = await db.write("PRAGMA wal_checkpoint(TRUNCATE)")
    if busy:
        raise StoreError("another program is reading the database")
    if rewrite:
        await db.write("DELETE FROM scrub_due WHERE id <= ?", (due,))
