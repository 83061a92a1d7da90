"""The stretches of time in which the bot was up, so that the gaps count against nobody."""

from typing import NamedTuple

from bot.store.database import Database


class Run(NamedTuple):
    started_at: float
    seen_at: float


async def save(db: Database, run: Run) -> None:
    await db.write("REPLACE INTO runs VALUES (?, ?)", run)


async def load_all(db: Database) -> list[Run]:
    return [Run(*row) for row in await db.read("SELECT started_at, seen_at FROM runs")]


async def prune(db: Database) -> None:
    """Delete the runs that ended before any open table or tournament was last saved."""
    await db.write(
        "DELETE FROM runs WHERE NOT EXISTS (SELECT 1 FROM tables WHERE saved_at < seen_at)"
        " AND NOT EXISTS (SELECT 1 FROM tournaments WHERE saved_at < seen_at)"
    )
