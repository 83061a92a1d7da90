"""When the bot was up, so that the time between counts against nobody."""

from bot.store.database import Database

# For a query on `tables`: how long the bot has been up since the row was saved.
UP_SINCE_SAVED = (
    "(SELECT total(seen_at - max(started_at, saved_at)) FROM runs WHERE seen_at > saved_at)"
)


async def note(db: Database, started_at: float, now: float) -> None:
    await db.write("REPLACE INTO runs VALUES (?, ?)", (started_at, now))


async def prune(db: Database) -> None:
    await db.write(
        "DELETE FROM runs WHERE seen_at < (SELECT coalesce(min(saved_at), 1e99) FROM tables)"
    )
