"""Noticing that the database's file was deleted or replaced while the bot has it open.

SQLite goes on committing to a file that no longer has a name, and reports no error. Every move
made after that would be gone at the next start.
"""

import logging
import secrets
import sqlite3
import time
from pathlib import Path
from typing import BinaryIO

import aiosqlite

from bot.store.files import beside
from bot.store.schema import StoreFault

log = logging.getLogger(__name__)

_APPLICATION_ID_OFFSET = 68  # in the header of every SQLite file
_RESTORE = "Stop the bot, run `crazy-eights restore`, and start the bot."


class FileGuard:
    """A file that was deleted or moved over has another inode. One that was copied over keeps its
    inode, so each run also stamps a random number into the header, as SQLite's `application_id`.

    `handle` is the file, opened without a buffer. It must stay open for as long as the connections
    do, because closing any handle on a file drops all of a process's locks on it.
    """

    def __init__(self, path: Path, handle: BinaryIO, writer: aiosqlite.Connection) -> None:
        self.fault: StoreFault | None = None
        self._path = path
        self._handle = handle
        self._writer = writer
        self._inodes: dict[Path, int] = {}
        self._stamps: set[int] = set()

    async def start(self) -> None:
        """Stamp the file, and remember it and its write-ahead log as they are now."""
        stamp = 1 + secrets.randbelow(2**31 - 1)
        await self._writer.executescript(f"PRAGMA application_id = {stamp}; PRAGMA wal_checkpoint;")
        # A reader can hold up that checkpoint, and then the header keeps its old stamp for a time.
        self._stamps = {stamp, self._read_stamp()}
        self._inodes = {
            file: file.stat().st_ino for file in (self._path, beside(self._path, "-wal"))
        }

    async def check(self) -> None:
        """Raise `StoreFault` if the file is not ours any more, and from then on always.

        Call this with the database's write lock held.
        """
        if not self.fault:
            if self._read_stamp() not in self._stamps:
                self._give_up(f"{self._path} was overwritten", _RESTORE)
            elif lost := self._lost_file():
                self._give_up(f"{lost} was deleted or replaced", await self._rescue())
        if self.fault:
            raise StoreFault(str(self.fault))

    def _read_stamp(self) -> int:
        self._handle.seek(_APPLICATION_ID_OFFSET)
        return int.from_bytes(self._handle.read(4))

    def _lost_file(self) -> Path | None:
        """The first of our files whose name now leads nowhere, or to another file."""
        for file, inode in self._inodes.items():
            try:
                if file.stat().st_ino != inode:
                    return file
            except OSError:
                return file
        return None

    async def _rescue(self) -> str:
        """Copy the still open database to a new file, and return advice for the operator."""
        copy = beside(self._path, f".rescued-{int(time.time())}")
        try:
            # Empty the write-ahead log first. Left as it is, the next start would apply it to
            # whichever file has the database's name by then, and damage that.
            await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            await self._writer.execute_fetchall("VACUUM INTO ?", (str(copy),))
        except sqlite3.Error as error:
            return f"Its contents could not be rescued ({error}). {_RESTORE}"
        return f"Everything up to now was rescued to {copy}. {_RESTORE}"

    def _give_up(self, what_happened: str, advice: str) -> None:
        self.fault = StoreFault(
            f"{what_happened} under the running bot, which now refuses every move. {advice}"
        )
        log.critical("%s", self.fault)
