"""What this release needs of SQLite and of a file, and the migrations that bring one up to it."""

import logging
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

log = logging.getLogger(__name__)

MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("*.sql"))

# Any program can set user_version, so a file is known by tables that every schema must keep.
_OUR_TABLES = {"tables", "matches", "results", "standings", "set_aside"}
_OLDEST_SQLITE = (3, 35)  # for RETURNING

_PASSING = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}


class StoreError(Exception):
    """The database could not do what was asked, and nothing was changed."""


class StoreFault(StoreError):
    """Trying again cannot help: the file is damaged, or our SQL is wrong."""


def damaged(path: Path, sign: str) -> StoreFault:
    return StoreFault(
        f"The database {path} is damaged ({sign}). Stop the bot and restore it from a backup, "
        "or correct DATABASE_PATH."
    )


def diagnose(error: sqlite3.Error, path: Path) -> StoreError:
    # The low byte is the primary code. Errors that Python raises itself have none.
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    cause = " ".join(str(error).split())
    if code in _PASSING:
        return StoreError(cause)
    if code in _DAMAGE or cause == "unsupported file format":  # a bad header has no code of its own
        return damaged(path, cause)
    return StoreFault(f"The database {path} refused the bot's SQL ({cause}). Please report this.")


def check_sqlite() -> None:
    """Refuses a SQLite library that cannot run our SQL."""
    with closing(sqlite3.connect(":memory:")) as connection, suppress(sqlite3.OperationalError):
        connection.execute("SELECT json_valid('1')")  # optional before 3.38
        if sqlite3.sqlite_version_info >= _OLDEST_SQLITE:
            return
    raise StoreError(
        f"The bot needs SQLite {'.'.join(map(str, _OLDEST_SQLITE))} or later with its JSON "
        f"functions, and this Python has {sqlite3.sqlite_version}. "
        "Use a newer Python or system, or the Dockerfile."
    )


def schema_version(connection: sqlite3.Connection, path: Path) -> int:
    """Refuses a file that this release must not touch. An empty one is at 0."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    ours = version > 0 and names >= _OUR_TABLES
    if version > len(MIGRATIONS) and (ours or not names):
        raise StoreError(
            f"{path} was written by a newer release (schema {version}; this one knows "
            f"{len(MIGRATIONS)}). Upgrade crazy-eights-bot, or restore an older backup."
        )
    if not ours and (version or names):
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
    if not version:
        log.info("Made a new database at %s", path)
