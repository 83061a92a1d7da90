"""The file and its two connections: one writes, a transaction at a time, and one reads."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import aiosqlite
from filelock import FileLock, Timeout

from bot.store.files import check_integrity, check_usable, explaining
from bot.store.schema import StoreError, StoreFault, diagnose, migrate

log = logging.getLogger(__name__)

BUSY_SECONDS = 2
# Every table queues for the one writer, so a locked file must not cost each its own wait in turn.
QUEUE_SECONDS = 4

Row = Sequence[object]
Parameters = Row | Mapping[str, object]


def over_rows(sql: str, rows: Sequence[Row]) -> tuple[str, Row]:
    """A statement and its parameters, with `{rows}` as a table of column1, column2 and so on."""
    marks = f"({', '.join('?' * len(rows[0]))})"
    values = f"(VALUES {', '.join([marks] * len(rows))})"
    return sql.format(rows=values), [value for row in rows for value in row]


class InUse(StoreError):
    """Another process is writing this file."""


@dataclass(slots=True)
class _Batch:
    rows: list[Row]
    failure: StoreError | None = field(
        default_factory=lambda: StoreError("the write was interrupted")
    )
    over: asyncio.Event = field(default_factory=asyncio.Event)


class Database:
    def __init__(
        self, writer: aiosqlite.Connection, reader: aiosqlite.Connection, path: Path
    ) -> None:
        self._writer = writer
        self._reader = reader
        self._path = path
        self._logged: set[str] = set()
        # aiosqlite does not isolate coroutines: without this, one could commit another's work.
        self._write_lock = asyncio.Lock()
        self._queued: dict[str, _Batch] = {}

    async def read(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        try:
            return list(await self._reader.execute_fetchall(sql, parameters))
        except sqlite3.Error as error:
            raise self._failure(error) from error

    async def write(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        """Run and commit one statement."""
        async with self._writing():
            return list(await self._writer.execute_fetchall(sql, parameters))

    async def write_with_others(self, sql: str, row: Row) -> None:
        """Rows that queue share one `over_rows` statement, so a slow sync builds no backlog."""
        if batch := self._queued.get(sql):
            batch.rows.append(row)
            await batch.over.wait()
        else:
            batch = self._queued[sql] = _Batch([row])
            await self._commit(sql, batch)
        if isinstance(batch.failure, StoreFault):
            # The fault may lie with another row, so each learns its own fate.
            await self.write(*over_rows(sql, [row]))
        elif batch.failure:
            raise StoreError(str(batch.failure))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self._writing():
            try:
                await self._writer.execute_fetchall("BEGIN IMMEDIATE")
                yield self._writer
                await self._writer.commit()
            except BaseException:
                await self._writer.rollback()
                raise

    async def _commit(self, sql: str, batch: _Batch) -> None:
        try:
            async with self._writing():
                del self._queued[sql]
                await self._writer.execute_fetchall(*over_rows(sql, batch.rows))
            batch.failure = None
        except StoreError as error:
            batch.failure = error
        finally:
            if self._queued.get(sql) is batch:
                del self._queued[sql]
            batch.over.set()

    @asynccontextmanager
    async def _writing(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(QUEUE_SECONDS if self._write_lock.locked() else None):
                await self._write_lock.acquire()
        except TimeoutError:
            raise StoreError("the database is busy") from None
        try:
            yield
        except sqlite3.Error as error:
            raise self._failure(error) from error
        finally:
            self._write_lock.release()

    def _failure(self, error: sqlite3.Error) -> StoreError:
        """A fault meets every table and every retry, so each cause is logged only once."""
        failure = diagnose(error, self._path)
        if isinstance(failure, StoreFault) and str(failure) not in self._logged:
            self._logged.add(str(failure))
            log.error("%s", failure)
        return failure


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    """Create or upgrade the file, and hold it against other processes."""
    async with AsyncExitStack() as stack:
        with explaining(path):
            path = await asyncio.to_thread(path.resolve)  # two names for a file get one lock
            # The lock is a file too, so whatever can refuse the database comes before it.
            if await asyncio.to_thread(check_usable, path):
                await asyncio.to_thread(check_integrity, path, quick=True)
            try:
                stack.enter_context(FileLock(f"{path}.lock", timeout=0))
            except Timeout:
                raise InUse(
                    f"Another crazy-eights process is using {path}. "
                    "Stop it, or give this one its own DATABASE_PATH."
                ) from None
            await asyncio.to_thread(migrate, path)
            writer, reader = [
                await stack.enter_async_context(
                    aiosqlite.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
                )
                for _ in range(2)
            ]
            await writer.executescript("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;")
        yield Database(writer, reader, path)
