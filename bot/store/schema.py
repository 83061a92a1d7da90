"""Bringing a file up to this release's schema, through the numbered SQL migrations."""

import sqlite3
from contextlib import closing
from pathlib import Path

MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("*.sql"))


class StoreError(Exception):
    """The database could not do what was asked, and nothing was changed."""


def schema_version(connection: sqlite3.Connection, path: Path) -> int:
    """Refuses a file that this release must not touch."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise StoreError(
            f"{path} was written by a newer release (schema {version}; this one knows "
            f"{len(MIGRATIONS)}). Upgrade crazy-eights-bot, or restore an older backup."
        )
    if version == 0 and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise StoreError(f"{path} is another program's database. Set DATABASE_PATH to a new name.")
    return version


def migrate(path: Path) -> None:
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        version = schema_version(connection, path)
        connection.execute("PRAGMA journal_mode = WAL")
        if 0 < version < len(MIGRATIONS):
            with closing(sqlite3.connect(f"{path}.schema-{version}")) as copy:
                connection.backup(copy)
        for migration in MIGRATIONS[version:]:
            connection.executescript(migration.read_text(encoding="utf-8"))
        # SQLite opens a read-only file without complaint, so only a write proves it usable.
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
