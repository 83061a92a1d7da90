"""Copies of the database, which are safe to make while a bot is using it."""

import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from bot.store.files import Shards, check_integrity, connect, explaining, tables_by_server
from bot.store.schema import StoreError

# The time in a dated copy's name, and a pattern for it. Such names sort by age.
_STAMP = "%Y-%m-%d-%H%M%S-%f"
_STAMP_PATTERN = r"[0-9]{4}-[0-9]{2}-[0-9]{2}-[0-9]{6}-[0-9]{6}"


def back_up(path: Path, target: Path, shards: Shards | None = None) -> None:
    """Copy the database to a new file. With `shards`, the copy keeps only their servers."""
    if target.exists():
        raise StoreError(f"{target} already exists. Choose a new name.")
    check_integrity(path)
    # Write under another name, so that a backup that fails is not mistaken for a good one.
    partial = target.with_name(f"{target.name}.partial")
    with explaining(path), connect(path) as connection:
        try:
            with closing(sqlite3.connect(partial, isolation_level=None)) as copy:
                connection.backup(copy)
                if shards:
                    _keep_only(copy, shards)
                copy.execute("PRAGMA application_id = 0")  # see `file_guard.py`
                copy.execute("VACUUM")  # so that nothing erased lingers in unused space
            partial.rename(target)
        except (OSError, sqlite3.Error) as error:
            if partial.is_file():
                partial.unlink()
            raise StoreError(f"Cannot write the backup {target} ({error}).") from error


def back_up_into(path: Path, folder: Path) -> Path:
    """Copy the database into a folder, under a name with the time in UTC. Returns the copy."""
    # The folder is never made, because it may be on a volume that is not mounted.
    if not folder.is_dir():
        raise StoreError(f"There is no folder {folder}. Create or mount it, or name another.")
    target = folder / f"{path.name}.backup-{datetime.now(UTC):{_STAMP}}.db"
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


def _keep_only(copy: sqlite3.Connection, shards: Shards) -> None:
    copy.create_function("holds", 1, shards.holds)
    for table in tables_by_server(copy):
        copy.execute(f"DELETE FROM {table} WHERE NOT holds(guild_id)")
