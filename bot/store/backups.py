"""Copies of the database, which are safe to make while a bot is using it."""

import logging
import re
import shutil
import sqlite3
import time
from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.store.files import (
    Shards,
    check_integrity,
    connect,
    explaining,
    tables_by_server,
    visited_servers,
)
from bot.store.schema import StoreError, is_disk_trouble

log = logging.getLogger(__name__)

KEEP_COPY_DAYS = 14
DAY = 24 * 3600
SPARE_BYTES = 50_000_000  # that a daily copy leaves free, so that moves can still be saved

# The time in a dated copy's name, and a pattern for it. Such names sort by age.
_STAMP = "%Y-%m-%d-%H%M%S-%f"
_STAMP_PATTERN = r"[0-9]{4}-[0-9]{2}-[0-9]{2}-[0-9]{6}-[0-9]{6}"

# What follows the database's name in the names of its copies. SQLite may leave logs beside each.
_BACKUP = rf"\.backup-{_STAMP_PATTERN}\.db"  # the operator's
_DAILY = rf"\.daily-{_STAMP_PATTERN}\.db"
_REPLACED = rf"\.replaced-{_STAMP_PATTERN}\.db"  # what a restore has set aside
_RESCUED = r"\.rescued-[0-9]+"
_PARTIAL = rf"{_BACKUP}\.partial"
_ANY_COPY = r"\.(backup|daily|replaced|rescued|schema)-.*"
RESTORING = ".restoring"
# Those that nobody asked to keep.
_OWN_COPIES = (r"\.schema-[0-9]+", _DAILY, _REPLACED, _PARTIAL, re.escape(RESTORING))
LOGS = ("-journal", "-wal", "-shm")


def back_up(path: Path, target: Path, shards: Shards | None = None) -> None:
    """Copy the database to a new file. With `shards`, the copy keeps only their servers."""
    if target.exists():
        raise StoreError(f"{target} already exists. Choose a new name.")
    check_integrity(path)
    # Write under another name, so that a backup that fails is not mistaken for a good one.
    partial = target.with_name(dated_name(path, "backup", time.time()) + ".partial")
    with explaining(path), connect(path) as connection:
        try:
            _drop_stale_partials(path, target)
            write_copy(connection, partial, shards)
            partial.rename(target)
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"Cannot write the backup {target} ({error}).") from error
        finally:
            with suppress(OSError):
                delete(partial)


def write_copy(source: sqlite3.Connection, file: Path, shards: Shards | None = None) -> None:
    with closing(sqlite3.connect(file, isolation_level=None)) as copy:
        copy.execute("PRAGMA locking_mode = EXCLUSIVE")  # see `_is_being_written`
        source.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")  # so that it opens in a read-only folder
        if shards:
            _keep_only(copy, shards)
        copy.execute("PRAGMA application_id = 0")  # see `file_guard.py`
        copy.execute("VACUUM")  # so that nothing erased lingers in unused space


def back_up_into(path: Path, folder: Path) -> Path:
    """Copy the database into a folder, under a name with the time in UTC. Returns the copy."""
    require_folder(folder)
    target = folder / dated_name(path, "backup", time.time())
    back_up(path, target)
    return target


def require_folder(folder: Path) -> None:
    """A folder for copies is never made, because it may be on a volume that is not mounted."""
    if not folder.is_dir():
        raise StoreError(f"There is no folder {folder}. Create or mount it, or name another.")


def make_daily_copy(path: Path, folder: Path, now: float) -> None:
    """Make one more daily copy. On a short disk the oldest make room, but never the newest."""
    require_folder(folder)
    older = daily_copies(path, folder)[:-1]
    needed = 3 * path.stat().st_size + SPARE_BYTES  # VACUUM takes twice the size for a while
    while shutil.disk_usage(folder).free < needed:
        if not older:
            raise StoreError(
                f"A copy needs {needed // 1_000_000:,} MB free in {folder}. "
                "Free some space, or set BACKUP_FOLDER to another disk."
            )
        delete(older.pop(0))
    try:
        back_up(path, folder / dated_name(path, "daily", now))
    except StoreError as error:
        # A host's quota does not show in the free space, so make room for the next try.
        if older and is_disk_trouble(error.__cause__):
            delete(older[0])
        raise


def seconds_until_due(path: Path, folder: Path, now: float) -> float:
    """Until the newest daily copy is a day old. One dated by a clock that ran ahead is ignored."""
    ages = (now - made_at(copy) for copy in daily_copies(path, folder))
    return max((DAY - age for age in ages if -DAY < age < DAY), default=0)


def drop_old_backups(path: Path, newest: Path, keep: int) -> list[Path]:
    """Delete this database's dated copies beside `newest`, until `keep` are left in all.

    `newest` always stays, even if the clock has been set back. Returns the files deleted.
    """
    try:
        copies = _copies(path, [newest.parent], _BACKUP)
        earlier = sorted((file for file in copies if file != newest), reverse=True)
        dropped = earlier[keep - 1 :]
        for file in dropped:
            file.unlink()
    except OSError as error:
        raise StoreError(f"Wrote {newest}, but cannot drop older backups ({error}).") from error
    return dropped


def drop_expired_copies(path: Path, folder: Path | None, now: float, keep: list[Path]) -> float:
    """Delete each copy that the bot made by itself, once it is `KEEP_COPY_DAYS` old.

    Otherwise it would keep for good the names of people who have since been erased. Returns the
    seconds until this should be done again.
    """
    wait: float = DAY
    for copy in _copies(path, [path.resolve().parent, folder], *_OWN_COPIES):
        try:
            seconds_left = made_at(copy) + KEEP_COPY_DAYS * DAY - now
            if seconds_left > 0:
                wait = min(wait, seconds_left)
            elif copy not in keep:
                delete(copy)
                log.info("Deleted %s, which was %s days old.", copy, KEEP_COPY_DAYS)
        except OSError as error:
            log.warning("Could not delete an old copy of the database: %s", error)
    return wait


def rescued_copies(path: Path) -> list[Path]:
    """What `file_guard.py` has saved. Each may be the only copy, so the bot never deletes one."""
    return _copies(path, [path.resolve().parent], _RESCUED)


def daily_copies(path: Path, folder: Path) -> list[Path]:
    """The daily copies in a folder, oldest first."""
    return _copies(path, [folder], _DAILY)


def restorable_copies(path: Path, folder: Path | None) -> list[Path]:
    """The backups and rescued files beside the database and in `folder`, oldest first."""
    copies = _copies(path, [path.resolve().parent, folder], _DAILY, _BACKUP, _RESCUED)
    return sorted(copies, key=made_at)


def all_copies(path: Path, folder: Path | None) -> list[Path]:
    """Every copy beside the database and in `folder`, even if its name has been added to."""
    return _copies(path, [path.resolve().parent, folder], _ANY_COPY)


def made_at(copy: Path) -> float:
    """When a copy was made. Its name is asked first, since moving a file can change its date."""
    if stamp := re.search(rf"({_STAMP_PATTERN})\.db$", copy.name):
        return datetime.strptime(stamp[1], _STAMP).replace(tzinfo=UTC).timestamp()
    return copy.stat().st_mtime


def dated_name(path: Path, kind: str, now: float) -> str:
    return f"{path.resolve().name}.{kind}-{datetime.fromtimestamp(now, UTC):{_STAMP}}.db"


def _copies(path: Path, folders: Iterable[Path | None], *endings: str) -> list[Path]:
    """The files in these folders that are named after the database, with one of these endings."""
    ours = re.compile(f"{re.escape(path.resolve().name)}({'|'.join(endings)})")
    files = {file for folder in folders if folder for file in folder.glob("*")}
    return sorted(file for file in files if ours.fullmatch(file.name))


def delete(copy: Path) -> None:
    for suffix in (*LOGS, ""):
        Path(f"{copy}{suffix}").unlink(missing_ok=True)


def _drop_stale_partials(path: Path, target: Path) -> None:
    """Delete what interrupted backups have left in the target's folder."""
    named_after_target = _copies(target, [target.parent], r"\.partial")  # by 1.0.0
    for partial in _copies(path, [target.parent], _PARTIAL) + named_after_target:
        if not _is_being_written(partial):
            delete(partial)


def _is_being_written(partial: Path) -> bool:
    """Whether a backup that is still running has this file locked."""
    try:
        with closing(sqlite3.connect(partial, timeout=0)) as connection:
            connection.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _keep_only(copy: sqlite3.Connection, shards: Shards) -> None:
    visited = visited_servers(copy, shards)
    copy.create_function("holds", 1, lambda guild_id: shards.holds(guild_id) or guild_id in visited)
    for table in tables_by_server(copy):
        copy.execute(f"DELETE FROM {table} WHERE NOT holds(guild_id)")
