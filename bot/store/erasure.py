"""Forgetting a person, and clearing the traces that linger in the file."""

import logging
from collections.abc import Awaitable, Callable, Iterable

from aiosqlite import Connection

from bot.plumbing.tasks import BackgroundTasks
from bot.store import card_words, results, saved_tables, unlisted, walk_outs
from bot.store.database import Database
from bot.store.schema import StoreError

log = logging.getLogger(__name__)

SCRUB_SECONDS = 60
# Rewriting the file holds up every move, so a bigger one waits for a quiet moment.
MOST_BYTES_IN_PLAY = 32_000_000
QUIET_SECONDS = 5 * 60
LONGEST_WAIT_SECONDS = 23 * 3600

# Takes a person out of some more tables. It is given their id, and the anonymous one.
Step = Callable[[Connection, int, int], Awaitable[None]]


async def erase(
    db: Database, user_id: int, anonymous_id: int, now: float, more_steps: Iterable[Step] = ()
) -> None:
    """Replace a person's id and name everywhere.

    Their results pass to the anonymous id, so that other people's ratings still add up.
    """
    async with db.transaction() as sql:
        # This comes first, since it looks for their results.
        await unlisted.forget_person(sql, user_id, anonymous_id, now)
        await results.forget_person(sql, user_id, anonymous_id)
        await walk_outs.forget_person(sql, user_id, anonymous_id)
        for step in more_steps:
            await step(sql, user_id, anonymous_id)
        await saved_tables.forget_person(sql, user_id)
        await card_words.forget_person(sql, user_id)
        await sql.execute_fetchall("INSERT INTO scrub_due DEFAULT VALUES")


async def scrub_due(db: Database) -> int | None:
    """The number of the latest erasure whose traces have not been cleared, if there is one."""
    [(due,)] = await db.read("SELECT max(id) FROM scrub_due")
    return int(due) if due else None


async def scrub(db: Database) -> None:
    """Clear the copies of erased rows that linger in unused space and in the write-ahead log."""
    due = await scrub_due(db)
    with db.long_write():
        await db.write("VACUUM")
        [(busy, *_)] = await db.write("PRAGMA wal_checkpoint(TRUNCATE)")
    if busy:
        raise StoreError("another program is reading the database")
    await db.write("DELETE FROM scrub_due WHERE id <= ?", (due,))


class Scrubber:
    """Scrubs at most once a minute, so that asking to be forgotten cannot stall other people.

    A big file waits until no table has moved for a while, but never for a whole day.
    """

    def __init__(self, db: Database, tasks: BackgroundTasks, now: Callable[[], float]) -> None:
        self._db = db
        self._tasks = tasks
        self._now = now
        self._wanted_since: float | None = None
        self._resting = False

    async def finish_earlier_erasures(self) -> None:
        """Scrub at start-up, if the last process left that undone. Nobody is playing yet."""
        if await scrub_due(self._db):
            self._wanted_since = self._now() - LONGEST_WAIT_SECONDS
            await self._scrub_if_wanted()

    async def scrub_soon(self) -> None:
        """Scrub now, or as soon as the last scrub and the file's size allow."""
        self._wanted_since = self._wanted_since or self._now()
        if not self._resting:
            await self._scrub_if_wanted()

    async def _scrub_if_wanted(self) -> None:
        wanted_since = self._wanted_since
        self._resting = wanted_since is not None
        if wanted_since is None:
            return
        try:
            if await self._is_good_moment(wanted_since):
                self._wanted_since = None
                await scrub(self._db)
        except StoreError as error:
            log.warning("Could not clear erased data from unused space yet: %s", error)
            self._wanted_since = wanted_since
        self._tasks.later(SCRUB_SECONDS, self._scrub_if_wanted)

    async def _is_good_moment(self, wanted_since: float) -> bool:
        [(size,)] = await self._db.read(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        )
        if size <= MOST_BYTES_IN_PLAY or self._now() - wanted_since >= LONGEST_WAIT_SECONDS:
            return True
        quiet_since = max(wanted_since, await saved_tables.last_saved_at(self._db))
        return self._now() - quiet_since >= QUIET_SECONDS
