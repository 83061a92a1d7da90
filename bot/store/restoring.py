"""Putting a copy in the database's place."""

import os
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from bot.store import backups
from bot.store.files import beside, check_integrity, connect, explaining, require_database
from bot.store.schema import ForeignFile, StoreError, is_damage


def refuse_if_lost(path: Path, folder: Path | None) -> None:
    """For a database that is not there: refuse to make an empty one while copies of it exist."""
    if copies := backups.restorable_copies(path, folder):
        raise StoreError(
            f"There is no database at {path}, but there is a copy, {copies[-1]}. Run "
            "`crazy-eights restore` to bring it back, or move every copy away to start empty."
        )


def newest_copy(path: Path, folder: Path | None) -> Path:
    copies = backups.restorable_copies(path, folder)
    if not copies:
        raise StoreError(f"Found no copy of {path}. Name one: crazy-eights restore FILE")
    return copies[-1]


def check_copy(path: Path, copy: Path) -> None:
    """Refuse a copy that this release could not run on."""
    if copy.resolve() == path.resolve():
        raise StoreError(f"{copy} is the database itself. Name a copy of it.")
    try:
        check_integrity(copy)
    except StoreError as error:
        if error.advice:
            raise
        cause = str(error).rsplit(". ", 1)[0]  # the last sentence is advice about DATABASE_PATH
        raise StoreError(f"{cause}. Name another copy: crazy-eights restore FILE") from error


def what_is_lost(path: Path, copy: Path) -> str:
    """Compare the database with a copy, in words. Refuses to replace another program's file."""
    kept = _match_ids(copy)
    try:
        lost = f"{len(_match_ids(path) - kept):,}"
    except ForeignFile:
        raise
    except StoreError:
        lost = "unknown, as the database is missing or cannot be read"
    return (
        f"Matches in the copy: {len(kept):,}. Matches that will be lost: {lost}.\n"
        "Open games, ratings and settings go back to that time, "
        "and any person or server erased since comes back."
    )


def restore(path: Path, copy: Path) -> Path | None:
    """Replace the database with a copy, and return where the old one is kept, if there was one.

    Call this with the database's lock held. The last step is a rename, and until then the old file
    is whole under its own name, so a kill leaves one or the other.
    """
    path = path.resolve()
    ready, aside = beside(path, backups.RESTORING), None
    with explaining(path):
        try:
            backups.delete(ready)
            with connect(copy) as connection:
                backups.write_copy(connection, ready)
            if path.exists():
                shutil.copymode(path, ready)
                aside = _set_aside(path)
            # SQLite would apply the old file's logs to the new one, and so damage it.
            for suffix in backups.LOGS:
                beside(path, suffix).unlink(missing_ok=True)
            ready.replace(path)
        finally:
            with suppress(OSError):
                backups.delete(ready)
    return aside


def _match_ids(path: Path) -> set[int]:
    require_database(path)
    with explaining(path), connect(path) as connection:
        return {match_id for (match_id,) in connection.execute("SELECT id FROM matches")}


def _set_aside(path: Path) -> Path:
    """Copy the database byte for byte, since it may be too damaged for SQLite to copy."""
    try:
        # This folds the write-ahead log into the file, and fails if a program has the file open.
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("PRAGMA journal_mode = DELETE")
    except UnicodeDecodeError:
        pass  # its schema is garbled
    except sqlite3.Error as error:
        if not is_damage(error):
            raise
    aside = path.with_name(backups.dated_name(path, "replaced", time.time()))
    for suffix in ("", "-wal"):
        if beside(path, suffix).exists():
            with Path(shutil.copy(beside(path, suffix), beside(aside, suffix))).open("r+b") as file:
                os.fsync(file)
    return aside
