"""The file and its two connections: one writes, a transaction at a time, and one reads."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import aiosqlite
from filelock import FileLock, Timeout

from bot.store.file_guard import FileGuard
from bot.store.files import beside, check_integrity, check_usable, explaining
from bot.store.schema import MIGRATIONS, StoreError, StoreFault, diagnose, is_damage, migrate

log = logging.getLogger(__name__)

BUSY_SECONDS = 2
# The longest wait for the one writer. Without it, a locked file would make each table in the queue
# wait for `BUSY_SECONDS` once for every table ahead of it.
QUEUE_SECONDS = 4
# `status` and `check` hold the lock for an instant, which must not turn a starting bot away.
LOCK_SECONDS = 0.5

Row = Sequence[object]
Parameters = Row | Mapping[str, object]


def over_rows(sql: str, rows: Sequence[Row]) -> tuple[str, Row]:
    """A statement and its parameters, with `{rows}` as a table of column1, column2 and so on."""
    placeholders = f"({', '.join('?' * len(rows[0]))})"
    values = f"(VALUES {', '.join([placeholders] * len(rows))})"
    return sql.format(rows=values), [value for row in rows for value in row]


class InUse(StoreError):
    """Another process is writing this file."""


@dataclass(slots=True)
class _Batch:
    """Rows that are waiting to be written by one statement, and how that went."""

    rows: list[Row]
    failure: StoreError | None = field(
        default_factory=lambda: StoreError("the write was interrupted")
    )
    done: asyncio.Event = field(default_factory=asyncio.Event)


class Database:
    def __init__(
        self,
        writer: aiosqlite.Connection,
        reader: aiosqlite.Connection,
        path: Path,
        guard: FileGuard,
    ) -> None:
        self._writer = writer
        self._reader = reader
        self.path = path
        self._guard = guard
        self._damage: StoreError | None = None
        self._write_failure: StoreError | None = None  # kept until a write works again
        self._logged: set[str] = set()
        # aiosqlite does not isolate coroutines: without this, one could commit another's work.
        self._write_lock = asyncio.Lock()
        self._queued: dict[str, _Batch] = {}
        self._long_writes = 0

    @property
    def file_lost(self) -> StoreFault | None:
        """Set once the file has been deleted or replaced. Every write is refused from then on."""
        return self._guard.fault

    @property
    def trouble(self) -> StoreError | None:
        """Why moves cannot be saved, as far as is known. `check_health` brings this up to date."""
        return self.file_lost or self._damage or self._write_failure

    async def check_health(self) -> None:
        """Try a transaction, so that `trouble` is true even while nobody is playing."""
        with suppress(StoreError):
            async with self.transaction() as sql:
                # An empty transaction finds a lock, but only a write shows that a disk has room.
                if self._write_failure:
                    await sql.execute_fetchall(f"PRAGMA user_version = {len(MIGRATIONS)}")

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
        """Write one row with an `over_rows` statement, together with any others that are waiting.

        They share one commit, so that a slow disk builds up no backlog.
        """
        if batch := self._queued.get(sql):
            batch.rows.append(row)
            await batch.done.wait()
        else:
            batch = self._queued[sql] = _Batch([row])
            await self._commit(sql, batch)
        if isinstance(batch.failure, StoreFault):
            # The fault may lie with another row, so try this one again by itself.
            await self.write(*over_rows(sql, [row]))
        elif batch.failure:
            raise StoreError(str(batch.failure))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        """Yield the writer. What is done with it is committed, or rolled back on any error."""
        async with self._writing():
            try:
                await self._writer.execute_fetchall("BEGIN IMMEDIATE")
                yield self._writer
                await self._writer.commit()
            except BaseException:
                await self._writer.rollback()
                raise

    @contextmanager
    def long_write(self) -> Iterator[None]:
        """Mark a write that may take seconds. Others wait for it to end, and are not refused."""
        self._long_writes += 1
        try:
            yield
        finally:
            self._long_writes -= 1

    async def _commit(self, sql: str, batch: _Batch) -> None:
        """Write a batch once the writer is free, and tell everyone who is waiting for it."""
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
            batch.done.set()

    @asynccontextmanager
    async def _writing(self) -> AsyncIterator[None]:
        """Take the writer's lock, make sure of the file, and turn SQLite's errors into ours."""
        patience = None  # a timer is only worth its cost if there is a queue
        if self._write_lock.locked() and not self._long_writes:
            patience = QUEUE_SECONDS
        try:
            async with asyncio.timeout(patience):
                await self._write_lock.acquire()
        except TimeoutError:
            raise StoreError("the database is busy") from None
        try:
            await self._guard.check()
            yield
            self._write_failure = None
        except sqlite3.Error as error:
            failure = self._failure(error)
            if not isinstance(failure, StoreFault):
                self._write_failure = failure
            raise failure from error
        finally:
            self._write_lock.release()

    def _failure(self, error: sqlite3.Error) -> StoreError:
        """Our error for SQLite's. A fault is logged only once, since every retry meets it again."""
        failure = diagnose(error, self.path)
        if is_damage(error):
            self._damage = failure
        if isinstance(failure, StoreFault) and str(failure) not in self._logged:
            self._logged.add(str(failure))
            log.error("%s", failure)
        return failure


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold the database against other crazy-eights processes, or raise `InUse`."""
    with ExitStack() as stack:
        with explaining(path):
            try:
                stack.enter_context(FileLock(beside(path, ".lock"), timeout=LOCK_SECONDS))
            except Timeout:
                raise InUse(
                    f"Another crazy-eights process is using {path}. "
                    "Stop it, or give this one its own DATABASE_PATH."
                ) from None
        yield


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    """Create or upgrade the file, and hold it against other processes."""
    async with AsyncExitStack() as stack:
        with explaining(path):
            path = await asyncio.to_thread(path.resolve)  # two names for a file get one lock
            # Check before locking, so that a refused database is left with no lock file beside it.
            if await asyncio.to_thread(check_usable, path):
                await asyncio.to_thread(check_integrity, path, quick=True)
            stack.enter_context(locked(path))
            await asyncio.to_thread(migrate, path)
            # The guard's handle is opened before the connections, so that it closes after them.
            handle = stack.enter_context(path.open("rb", buffering=0))
            writer, reader = [
                await stack.enter_async_context(
                    aiosqlite.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
                )
                for _ in range(2)
            ]
            # Without `fullfsync`, macOS leaves a commit in the drive's cache, where a power cut
            # loses it. Other systems ignore it.
            await writer.executescript(
                "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON;"
            )
            guard = FileGuard(path, handle, writer)
            await guard.start()
        yield Database(writer, reader, path, guard)
