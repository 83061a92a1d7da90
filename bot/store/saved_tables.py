"""Tables in progress, as snapshots, and the log of their moves."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from aiosqlite import Connection

from bot.engine.scoring import Outcome
from bot.store import deals, walk_outs
from bot.store.database import Database, over_rows
from bot.store.records import MatchRecord, Placing
from bot.store.results import record_match
from bot.store.walk_outs import WalkOut

_PRUNE_BATCH = 2000
_SAVE = (
    "UPDATE tables SET saved_at = column1, move_number = column2, events = column3,"
    " snapshot = column4 FROM {rows} WHERE id = column5"
)

ExtraWrite = Callable[[Connection], Awaitable[None]]  # runs inside a table's transaction


class DealtHand(NamedTuple):
    number: int
    snapshot: str


class FinishedHand(NamedTuple):
    number: int
    outcome: Outcome
    snapshot: str


class SavedTable(NamedTuple):
    saved_at: float
    id: int
    snapshot: bytes


@dataclass(frozen=True, slots=True)
class TableWrite:
    """All that one change to a table writes, together or not at all."""

    table_id: int
    guild_id: int
    channel_id: int
    at: float
    snapshot: str
    move_number: int | None = None
    events: str | None = None  # for the move log
    dealt: DealtHand | None = None
    finished: FinishedHand | None = None
    walk_outs: tuple[WalkOut, ...] = ()
    relocates: bool = False  # the table has a new channel
    closes: bool = False
    match: MatchRecord | None = None

    @property
    def is_ordinary(self) -> bool:
        """Whether it changes only the table's own row, which needs no transaction."""
        return not (self.dealt or self.finished or self.walk_outs or self.relocates or self.closes)


async def create(db: Database, write: TableWrite) -> None:
    async with db.transaction() as sql:
        await sql.execute_fetchall(
            "INSERT INTO tables (id, guild_id, channel_id, saved_at, snapshot)"
            " VALUES (?, ?, ?, ?, ?)",
            (write.table_id, write.guild_id, write.channel_id, write.at, write.snapshot),
        )
        # A tournament reuses the id of a table that was set aside as unreadable. That table's
        # hands must go, or their numbers would collide with the new ones.
        await _delete_hands(sql, write.table_id)
        await _save_hands(sql, write)


async def save(
    db: Database, write: TableWrite, extra: ExtraWrite | None = None
) -> tuple[Placing, ...]:
    """Commit a change. If it records a match, give the placings with their changes of rating."""
    row = (write.at, write.move_number, write.events, write.snapshot, write.table_id)
    if write.is_ordinary:
        await db.write_with_others(_SAVE, row)
        return ()
    async with db.transaction() as sql:
        await sql.execute_fetchall(*over_rows(_SAVE, [row]))
        await sql.execute_fetchall(
            "UPDATE tables SET channel_id = ?, open = ? WHERE id = ? AND open",
            (write.channel_id, not write.closes, write.table_id),
        )
        await _save_hands(sql, write)
        for walk_out in write.walk_outs:
            await walk_outs.add(sql, write.guild_id, write.table_id, walk_out, write.at)
        if write.relocates:
            await sql.execute_fetchall("DELETE FROM posts WHERE table_id = ?", (write.table_id,))
        if extra:
            await extra(sql)
        if write.match:
            return await record_match(sql, write.guild_id, write.match)
        if write.closes:
            await _delete_hands(sql, write.table_id)
    return ()


async def _save_hands(sql: Connection, write: TableWrite) -> None:
    if write.dealt:
        await deals.add(sql, write.table_id, write.guild_id, *write.dealt)
    if write.finished:
        number, end, played = write.finished
        await sql.execute_fetchall(
            "INSERT INTO hands VALUES (?, ?, ?, ?, ?, ?)",
            (write.table_id, number, write.guild_id, end.winner, end.points, end.blocked),
        )
        await deals.finish(sql, write.table_id, write.guild_id, number, played, write.at)


async def _delete_hands(sql: Connection, table_id: int) -> None:
    await sql.execute_fetchall("DELETE FROM hands WHERE match_id = ?", (table_id,))
    await sql.execute_fetchall("DELETE FROM deals WHERE match_id = ?", (table_id,))


async def load_all(db: Database) -> list[SavedTable]:
    """Every saved table, the most recently played first.

    Snapshots are read as bytes, so that one damaged row cannot fail the query.
    """
    rows = await db.read("SELECT saved_at, id, CAST(snapshot AS BLOB) FROM tables")
    return sorted((SavedTable(*row) for row in rows), reverse=True)


async def discard(db: Database, table_id: int) -> None:
    """Delete a closed table. Its result stays."""
    await db.write("DELETE FROM tables WHERE id = ? AND NOT open", (table_id,))


async def set_aside(
    db: Database, id_: int, reason: str, kind: Literal["tables", "tournaments"] = "tables"
) -> None:
    """Move an unreadable table or tournament out of the way, and keep it for repair."""
    async with db.transaction() as sql:
        await sql.execute_fetchall(
            f"INSERT INTO set_aside SELECT id, guild_id, ?, snapshot FROM {kind} WHERE id = ?",
            (reason, id_),
        )
        await sql.execute_fetchall(f"DELETE FROM {kind} WHERE id = ?", (id_,))


async def last_saved_at(db: Database) -> float:
    """When any table last changed, or 0 if there is none."""
    [(saved_at,)] = await db.read("SELECT coalesce(max(saved_at), 0) FROM tables")
    return float(saved_at)


async def forget_person(sql: Connection, user_id: int) -> None:
    """Delete the closed and the unreadable tables that name someone."""
    named = (str(user_id),)
    await sql.execute_fetchall("DELETE FROM tables WHERE NOT open AND instr(snapshot, ?)", named)
    # A name cannot be picked out of a snapshot that cannot be read, so all of it goes.
    await sql.execute_fetchall("DELETE FROM set_aside WHERE instr(snapshot, ?)", named)


async def prune_moves(db: Database, before: float) -> None:
    """Delete old moves from the log, in small batches so that new ones are saved in between."""
    while await db.write(
        "DELETE FROM moves WHERE made_at < ?"
        " AND rowid IN (SELECT rowid FROM moves ORDER BY rowid LIMIT ?) RETURNING 1",
        (before, _PRUNE_BATCH),
    ):
        pass
