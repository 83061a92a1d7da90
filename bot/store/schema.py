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

LOCKED_ADVICE = "Another program has it locked. Close that program, or wait for it, and try again."
FULL_ADVICE = "Its disk is full or failing. Free some space, or check the disk, and try again."

# Trouble that may pass by itself, by SQLite's error code, with what the operator can do about it.
_ADVICE = {
    sqlite3.SQLITE_BUSY: LOCKED_ADVICE,
    sqlite3.SQLITE_LOCKED: LOCKED_ADVICE,
    sqlite3.SQLITE_PROTOCOL: LOCKED_ADVICE,
    sqlite3.SQLITE_FULL: FULL_ADVICE,
    sqlite3.SQLITE_IOERR: FULL_ADVICE,
    sqlite3.SQLITE_NOMEM: "The machine is out of memory. Free some, and try again.",
}
_NO_ACCESS = {sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY}
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}


class StoreError(Exception):
    """The database could not do what was asked, and nothing was changed.

    `advice` is set only for trouble that may pass by itself, such as a lock or a full disk.
    """

    def __init__(self, cause: str, *, advice: str | None = None) -> None:
        super().__init__(cause)
        self.advice = advice


class StoreFault(StoreError):
    """Trying again cannot help: the file is damaged, or our SQL is wrong."""


class ForeignFile(StoreError):
    """The file is another program's database."""


def damaged(path: Path, sign: str) -> StoreFault:
    """The error for a damaged file. `sign` is what gave the damage away."""
    return StoreFault(
        f"The database {path} is damaged ({sign}). Stop the bot and bring back a backup with "
        "`crazy-eights restore`, or correct DATABASE_PATH."
    )


def is_damage(error: sqlite3.Error) -> bool:
    """Whether SQLite is saying that the file is damaged. A bad header has no code of its own."""
    return _code(error) in _DAMAGE or str(error) == "unsupported file format"


def is_disk_trouble(error: BaseException | None) -> bool:
    """Whether SQLite is saying that the disk is full. A quota that is used up reads as an IOERR."""
    return isinstance(error, sqlite3.Error) and _ADVICE.get(_code(error)) == FULL_ADVICE


def _code(error: sqlite3.Error) -> int:
    """The primary error code, which is the low byte. Errors that Python raises itself have 0."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def diagnose(error: sqlite3.Error, path: Path) -> StoreError:
    """Turn SQLite's error into ours: a `StoreFault` if trying again cannot help."""
    code = _code(error)
    cause = " ".join(str(error).split())
    if code in _ADVICE or code in _NO_ACCESS:
        return StoreError(cause, advice=_ADVICE.get(code))
    if is_damage(error):
        return damaged(path, cause)
    return StoreFault(f"The database {path} refused the bot's SQL ({cause}). Please report this.")


def check_sqlite() -> None:
    """Refuse a SQLite library that cannot run our SQL."""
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
    """The file's schema number, or 0 if it is empty. Refuses a newer or a foreign file."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    ours = version > 0 and names >= _OUR_TABLES
    if version > len(MIGRATIONS) and (ours or not names):
        raise StoreError(
            f"{path} was written by a newer release (schema {version}; this one knows "
            f"{len(MIGRATIONS)}). Upgrade crazy-eights-bot, or restore an older backup."
        )
    if not ours and (version or names):
        raise ForeignFile(f"{path} is another program's database. Set DATABASE_PATH to a new name.")
    return version


def migrate(path: Path) -> None:
    """Create the database, or copy it and then bring it up to this release's schema."""
    before_upgrade = None
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        version = schema_version(connection, path)
        connection.execute("PRAGMA journal_mode = WAL")
        if 0 < version < len(MIGRATIONS):
            before_upgrade = f"{path}.schema-{version}"
            with closing(sqlite3.connect(before_upgrade)) as copy:
                connection.backup(copy)
        for migration in MIGRATIONS[version:]:
            connection.executescript(migration.read_text(encoding="utf-8"))
        # SQLite opens a read-only file without complaint, so only a write proves it usable.
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
    if not version:
        log.info("Made a new database at %s", path)
    elif before_upgrade:
        log.info(
            "Upgraded the database from schema %s to %s. The old one is kept as %s",
            version,
            len(MIGRATIONS),
            before_upgrade,
        )
