"""Forgetting a person, and clearing the traces that linger in the file."""

import logging

from bot.store import daily_games, unlisted
from bot.store.database import Database
from bot.store.records import FORGOTTEN_NAME
from bot.store.schema import StoreError
from bot.tasks import BackgroundTasks

log = logging.getLogger(__name__)

# Rewriting the file holds up every move, so a bigger one waits for the next start.
MOST_BYTES_IN_PLAY = 32_000_000
SCRUB_SECONDS = 60


async def erase(db: Database, user_id: int, anonymous_id: int) -> None:
    """Replace a person's id and name everywhere.

    Their results pass to the anonymous id, so that other people's ratings still add up.
    """
    ids = {"user": user_id, "anonymous": anonymous_id, "name": FORGOTTEN_NAME}
    async with db.transaction() as sql:
        await unlisted.leave_tags(sql, user_id)
        await daily_games.forget(sql, user_id)
        for table in ("results", "standings"):
            await sql.execute_fetchall(
                f"UPDATE {table} SET user_id = :anonymous, name = :name WHERE user_id = :user", ids
            )
        for table in ("unlisted", "titles", "walk_outs"):
            await sql.execute_fetchall(
                f"UPDATE {table} SET user_id = :anonymous WHERE user_id = :user", ids
            )
        await sql.execute_fetchall("DELETE FROM role_holders WHERE user_id = :user", ids)
        await sql.execute_fetchall(
            "UPDATE matches SET voided_by = :anonymous, voided_by_name = :name"
            " WHERE voided_by = :user",
            ids,
        )
        await sql.execute_fetchall(
            "DELETE FROM tables WHERE NOT open AND instr(snapshot, ?)", (str(user_id),)
        )
        await sql.execute_fetchall("DELETE FROM card_words WHERE user_id = :user", ids)
        # A name cannot be picked out of a snapshot that cannot be read, so all of it goes.
        await sql.execute_fetchall(
            "DELETE FROM set_aside WHERE instr(snapshot, ?)", (str(user_id),)
        )
        await sql.execute_fetchall("INSERT INTO scrub_due DEFAULT VALUES")


async def scrub_due(db: Database) -> int | None:
    """The number of the latest erasure whose traces have not been cleared, if there is one."""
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


class Scrubber:
    """Scrubs at most once a minute, so that asking to be forgotten cannot stall other people."""

    def __init__(self, db: Database, tasks: BackgroundTasks) -> None:
        self._db = db
        self._tasks = tasks
        self._wanted = False
        self._resting = False

    async def finish_earlier_erasures(self) -> None:
        """Scrub at start-up, if the last process left that undone."""
        if await scrub_due(self._db):
            await self._scrub(playing=False)

    async def scrub_soon(self) -> None:
        """Scrub now, or when the minute since the last scrub is over."""
        self._wanted = True
        if not self._resting:
            await self._scrub(playing=True)

    async def _scrub(self, *, playing: bool) -> None:
        self._wanted, self._resting = False, True
        try:
            await scrub(self._db, playing=playing)
        except StoreError as error:
            log.warning("Could not clear erased data from unused space yet: %s", error)
            self._wanted = True
        self._tasks.later(SCRUB_SECONDS, self._end_rest)

    async def _end_rest(self) -> None:
        self._resting = False
        if self._wanted:
            await self._scrub(playing=True)
