"""Copies of the database, which are safe to make while a bot is using it."""

import logging
import re
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.store.files import Shards, check_integrity, connect, explaining, tables_by_server
from bot.store.schema import StoreError

log = logging.getLogger(__name__)

KEEP_COPY_DAYS = 14

# The time in a dated copy's name, and a pattern for it. Such names sort by age.
_STAMP = "%Y-%m-%d-%H%M%S-%f"
_STAMP_PATTERN = r"[0-9]{4}-[0-9]{2}-[0-9]{2}-[0-9]{6}-[0-9]{6}"

# What follows the database's name in the names of its copies. SQLite may leave logs beside each.
_PARTIAL = rf"\.backup-{_STAMP_PATTERN}\.db\.partial"
_OWN_COPIES = (r"\.schema-[0-9]+", _PARTIAL)  # those that nobody asked to keep
_LOGS = ("-journal", "-wal", "-shm")


def back_up(path: Path, target: Path, shards: Shards | None = None) -> None:
    """Copy the database to a new file. With `shards`, the copy keeps only their servers."""
    if target.exists():
        raise StoreError(f"{target} already exists. Choose a new name.")
    check_integrity(path)
    # Write under another name, so that a backup that fails is not mistaken for a good one.
    partial = target.with_name(f"{_dated_name(path)}.partial")
    with explaining(path), connect(path) as connection:
        try:
            _drop_stale_partials(path, target)
            with closing(sqlite3.connect(partial, isolation_level=None)) as copy:
                copy.execute("PRAGMA locking_mode = EXCLUSIVE")  # see `_is_being_written`
                connection.backup(copy)
                if shards:
                    _keep_only(copy, shards)
                copy.execute("PRAGMA application_id = 0")  # see `file_guard.py`
                copy.execute("VACUUM")  # so that nothing erased lingers in unused space
            partial.rename(target)
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"Cannot write the backup {target} ({error}).") from error
        finally:
            with suppress(OSError):
                _delete(partial)


def back_up_into(path: Path, folder: Path) -> Path:
    """Copy the database into a folder, under a name with the time in UTC. Returns the copy."""
    # The folder is never made, because it may be on a volume that is not mounted.
    if not folder.is_dir():
        raise StoreError(f"There is no folder {folder}. Create or mount it, or name another.")
    target = folder / _dated_name(path)
    back_up(path, target)
    return target


def drop_old_backups(path: Path, newest: Path, keep: int) -> list[Path]:
    """Delete this database's dated copies beside `newest`, until `keep` are left in all.

    `newest` always stays, even if the clock has been set back. Returns the files deleted.
    """
    ours = re.compile(rf"{re.escape(path.name)}\.backup-{_STAMP_PATTERN}\.db")
    try:
        copies = [file for file in newest.parent.iterdir() if ours.fullmatch(file.name)]
        earlier = sorted((file for file in copies if file != newest), reverse=True)
        dropped = earlier[keep - 1 :]
        for file in dropped:
            file.unlink()
    except OSError as error:
        raise StoreError(f"Wrote {newest}, but cannot drop older backups ({error}).") from error
    return dropped


def drop_expired_copies(path: Path, now: float) -> None:
    """Delete each copy that the bot made by itself, once it is `KEEP_COPY_DAYS` old.

    Otherwise it would keep for good the names of people who have since been erased.
    """
    try:
        for copy in _copies(path, path.parent, *_OWN_COPIES):
            if now - copy.stat().st_mtime >= KEEP_COPY_DAYS * 24 * 3600:
                _delete(copy)
                log.info("Deleted %s, which was over %s days old.", copy, KEEP_COPY_DAYS)
    except OSError as error:
        log.warning("Could not delete an old copy of the database: %s", error)


def rescued_copies(path: Path) -> list[Path]:
    """What `file_guard.py` has saved. Each may be the only copy, so the bot never deletes one."""
    path = path.resolve()
    return _copies(path, path.parent, r"\.rescued-[0-9]+")


def _dated_name(path: Path) -> str:
    return f"{path.name}.backup-{datetime.now(UTC):{_STAMP}}.db"


def _copies(path: Path, folder: Path, *endings: str) -> list[Path]:
    """The files in a folder that are named after the database, with one of these endings."""
    ours = re.compile(f"{re.escape(path.name)}({'|'.join(endings)})")
    return sorted(file for file in folder.glob("*") if ours.fullmatch(file.name))


def _delete(copy: Path) -> None:
    for suffix in (*_LOGS, ""):
        Path(f"{copy}{suffix}").unlink(missing_ok=True)


def _drop_stale_partials(path: Path, target: Path) -> None:
    """Delete what interrupted backups have left in the target's folder."""
    named_after_target = _copies(target, target.parent, r"\.partial")  # by 1.0.0
    for partial in _copies(path, target.parent, _PARTIAL) + named_after_target:
        if not _is_being_written(partial):
            _delete(partial)


def _is_being_written(partial: Path) -> bool:
    """Whether a backup that is still running has this file locked."""
    try:
        with closing(sqlite3.connect(partial, timeout=0)) as connection:
            connection.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _keep_only(copy: sqlite3.Connection, shards: Shards) -> None:
    copy.create_function("holds", 1, shards.holds)
    for table in tables_by_server(copy):
        copy.execute(f"DELETE FROM {table} WHERE NOT holds(guild_id)")
