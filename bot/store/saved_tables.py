"""Tables in progress, as snapshots, and the log of their moves."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Literal

from aiosqlite import Connection

from bot.engine.scoring import Outcome
from bot.store import deals
from bot.store.database import Database, over_rows
from bot.store.records import MatchRecord, Placing
from bot.store.results import record_match
from bot.store.runs import UP_SINCE_SAVED

_PRUNE_BATCH = 2000
_SAVE = (
    "UPDATE tables SET saved_at = column1, move_number = column2, events = column3,"
    " snapshot = column4 FROM {rows} WHERE id = column5"
)


@dataclass(frozen=True, slots=True)
class Change:
    """All that one change to a table writes, together or not at all."""

    table_id: int
    guild_id: int
    channel_id: int
    at: float
    snapshot: str
    move_number: int | None = None
    events: str | None = None
    deal: tuple[int, str] | None = None  # a hand's number, and the hand as dealt
    hand: tuple[int, Outcome, str] | None = None  # one that just ended, and how it was played
    relocates: bool = False
    closes: bool = False
    match: MatchRecord | None = None


async def create(db: Database, change: Change) -> None:
    async with db.transaction() as sql:
        await sql.execute_fetchall(
            "INSERT INTO tables (id, guild_id, channel_id, saved_at, snapshot)"
            " VALUES (?, ?, ?, ?, ?)",
            (change.table_id, change.guild_id, change.channel_id, change.at, change.snapshot),
        )
        await _save_hands(sql, change)


async def save(
    db: Database, change: Change, with_result: Callable[[Connection], Awaitable[None]] | None = None
) -> tuple[Placing, ...]:
    """Gives the placings, when a match is recorded."""
    row = (change.at, change.move_number, change.events, change.snapshot, change.table_id)
    if not (change.deal or change.hand or change.relocates or change.closes):
        await db.write_with_others(_SAVE, row)
        return ()
    async with db.transaction() as sql:
        await sql.execute_fetchall(*over_rows(_SAVE, [row]))
        await _save_hands(sql, change)
        if change.relocates or change.closes:
            await sql.execute_fetchall(
                "UPDATE tables SET channel_id = ?, open = ? WHERE id = ?",
                (change.channel_id, not change.closes, change.table_id),
            )
        if change.relocates:
            await sql.execute_fetchall("DELETE FROM posts WHERE table_id = ?", row[-1:])
        if change.match:
            if with_result:
                await with_result(sql)
            return await record_match(sql, change.guild_id, change.match)
        if change.closes:
            for unscored in ("hands", "deals"):
                await sql.execute_fetchall(f"DELETE FROM {unscored} WHERE match_id = ?", row[-1:])
    return ()


async def _save_hands(sql: Connection, change: Change) -> None:
    if change.deal:
        await deals.add(sql, change.table_id, change.guild_id, *change.deal)
    if change.hand:
        number, end, played = change.hand
        await sql.execute_fetchall(
            "INSERT INTO hands VALUES (?, ?, ?, ?, ?, ?)",
            (change.table_id, number, change.guild_id, end.winner, end.points, end.blocked),
        )
        await deals.finish(sql, change.table_id, change.guild_id, number, played, change.at)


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


async def set_aside(
    db: Database, id_: int, reason: str, kind: Literal["tables", "tournaments"] = "tables"
) -> None:
    """Free the place of one that cannot be read, and keep what was stored."""
    async with db.transaction() as sql:
        await sql.execute_fetchall(
            f"INSERT INTO set_aside SELECT id, guild_id, ?, snapshot FROM {kind} WHERE id = ?",
            (reason, id_),
        )
        await sql.execute_fetchall(f"DELETE FROM {kind} WHERE id = ?", (id_,))


async def prune_moves(db: Database, before: float) -> None:
    """Oldest first and in small batches, so that moves are saved in between."""
    while await db.write(
        "DELETE FROM moves WHERE made_at < ?"
        " AND rowid IN (SELECT rowid FROM moves ORDER BY rowid LIMIT ?) RETURNING 1",
        (before, _PRUNE_BATCH),
    ):
        pass
