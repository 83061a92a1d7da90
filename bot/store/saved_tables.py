"""Tables in progress, as snapshots, and the log of their moves."""

from dataclasses import dataclass

from bot.engine.scoring import Outcome
from bot.store.database import Database
from bot.store.records import MatchRecord
from bot.store.results import record_match
from bot.store.runs import UP_SINCE_SAVED

_PRUNE_BATCH = 2000
_SAVE = "UPDATE tables SET saved_at = ?, move_number = ?, events = ?, snapshot = ? WHERE id = ?"


@dataclass(frozen=True, slots=True)
class Change:
    """All that one change to a table writes, together or not at all."""

    table_id: int
    guild_id: int
    at: float
    snapshot: str
    move_number: int | None = None
    events: str | None = None
    hand: tuple[int, Outcome] | None = None  # one that just ended, with its number
    closes: bool = False
    match: MatchRecord | None = None


async def create(db: Database, change: Change, channel_id: int) -> None:
    await db.write(
        "INSERT INTO tables (id, guild_id, channel_id, saved_at, snapshot) VALUES (?, ?, ?, ?, ?)",
        (change.table_id, change.guild_id, channel_id, change.at, change.snapshot),
    )


async def save(db: Database, change: Change) -> dict[int, int]:
    """Gives each person's change of rating, when a match is recorded."""
    row = (change.at, change.move_number, change.events, change.snapshot, change.table_id)
    if not (change.hand or change.closes):
        await db.write_with_others(_SAVE, row)
        return {}
    async with db.transaction() as sql:
        await sql.execute_fetchall(_SAVE, row)
        if change.hand:
            number, end = change.hand
            await sql.execute_fetchall(
                "INSERT INTO hands VALUES (?, ?, ?, ?, ?, ?)",
                (change.table_id, number, change.guild_id, end.winner, end.points, end.blocked),
            )
        if change.closes:
            await sql.execute_fetchall("UPDATE tables SET open = 0 WHERE id = ?", row[-1:])
            if change.match:
                return await record_match(sql, change.guild_id, change.match)
            await sql.execute_fetchall("DELETE FROM hands WHERE match_id = ?", row[-1:])
    return {}


async def load_all(db: Database) -> list[tuple[int, bytes, float]]:
    """Most recently played first, each with the present time less all downtime since.

    Snapshots are read as bytes, so that one damaged row cannot fail the query.
    """
    rows = await db.read(
        f"SELECT saved_at, id, CAST(snapshot AS BLOB), saved_at + {UP_SINCE_SAVED} FROM tables"
    )
    return [row[1:] for row in sorted(rows, reverse=True)]


async def discard(db: Database, table_id: int) -> None:
    await db.write("DELETE FROM tables WHERE id = ? AND NOT open", (table_id,))


async def set_aside(db: Database, table_id: int, reason: str) -> None:
    """Free the channel of a table that cannot be read, and keep what was stored."""
    async with db.transaction() as sql:
        await sql.execute_fetchall(
            "INSERT INTO set_aside SELECT id, guild_id, ?, snapshot FROM tables WHERE id = ?",
            (reason, table_id),
        )
        await sql.execute_fetchall("DELETE FROM tables WHERE id = ?", (table_id,))


async def prune_moves(db: Database, before: float) -> None:
    """Oldest first and in small batches, so that moves are saved in between."""
    while await db.write(
        "DELETE FROM moves WHERE made_at < ?"
        " AND rowid IN (SELECT rowid FROM moves ORDER BY rowid LIMIT ?) RETURNING 1",
        (before, _PRUNE_BATCH),
    ):
        pass
