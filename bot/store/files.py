"""Work on a whole file that is safe while a bot is using it: checks, its lock and shard ranges."""

import errno
import os
import sqlite3
import stat
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from bot.store.chats import is_chat
from bot.store.schema import (
    FULL_ADVICE,
    MIGRATIONS,
    StoreError,
    StoreFault,
    check_sqlite,
    damaged,
    diagnose,
    schema_version,
)

# Finds the tables that hold servers' rows, so that a new table needs no change here.
TABLES_BY_SERVER = (
    "SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c"
    " WHERE t.type = 'table' AND c.name = 'guild_id'"
)
# These are large, and hold only servers that `tables` or `matches` holds too.
_DETAIL_TABLES = {"moves", "hands", "deals", "results", "standings"}


def shard_of(guild_id: int, count: int) -> int:
    """Which of `count` shards Discord puts a server on. All chats are on shard 0."""
    if is_chat(guild_id):
        return 0
    return (guild_id >> 22) % count


@dataclass(frozen=True, slots=True)
class Shards:
    """Which of Discord's shards a process, and so its file, serves."""

    ids: Collection[int]
    count: int

    def holds(self, guild_id: int) -> bool:
        return shard_of(guild_id, self.count) in self.ids


def beside(path: Path, suffix: str) -> Path:
    """The name of a file that goes with the database. Links are followed, as SQLite does."""
    return Path(f"{path.resolve()}{suffix}")


def is_in_use(path: Path) -> bool:
    """Whether a crazy-eights process holds the database's lock at this moment."""
    lock = beside(path, ".lock")
    if not lock.exists():
        return False
    with explaining(path):
        try:
            with FileLock(lock, timeout=0):
                return False
        except Timeout:
            return True


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    """Turn a failure to open or read the file into a `StoreError` with one line of advice."""
    try:
        yield
    except UnicodeDecodeError as error:  # SQLite's complaint quotes the damaged bytes
        raise damaged(path, "its schema is garbled") from error
    except sqlite3.Error as error:
        failure = diagnose(error, path)
        if isinstance(failure, StoreFault) or failure.advice:
            raise failure from error
        raise _unusable(path, error) from error
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise StoreError(str(error), advice=FULL_ADVICE) from error
        raise _unusable(path, error) from error


def _unusable(path: Path, error: Exception) -> StoreError:
    return StoreError(
        f"Cannot use the database {path} ({error}). "
        "Set DATABASE_PATH to a database file, or a new name, in a folder you can write to."
    )


@contextmanager
def connect(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection for reading, which leaves the files on disk as it found them."""
    # On closing, a read-write connection folds any write-ahead log into the file, and a read-only
    # one leaves behind a log that it made. So the mode depends on whether there is a log.
    mode = "ro" if beside(path, "-wal").exists() else "rw"
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode={mode}", uri=True)) as connection:
        yield connection


def _exists(path: Path) -> bool:
    """Whether our database is there. Refuses a place where it could not be made."""
    check_sqlite()
    check_place(path)
    if not path.exists():
        return False
    with connect(path) as connection:
        return schema_version(connection, path) > 0


def check_place(path: Path) -> None:
    """Refuse a path that no file could have."""
    # The folder is never made, because it may be on a volume that is not mounted.
    folder = path.resolve().parent
    if not folder.is_dir():
        raise StoreError(
            f"There is no folder {folder}. Set DATABASE_PATH to a file in a folder that exists, "
            "or mount or create that one."
        )
    # From Python 3.14, `is_dir` would hide every error, such as a name that is too long.
    with suppress(FileNotFoundError):
        if stat.S_ISDIR(path.stat().st_mode):
            raise StoreError(f"{path} is a folder. Set DATABASE_PATH to a file inside it.")


def check_usable(path: Path, shards: Shards | None = None) -> bool:
    """Make the checks that need not read every page. Returns whether the database exists yet."""
    with explaining(path):
        exists = _exists(path)
        for place in (path.resolve().parent, path):
            if place.exists() and not os.access(place, os.W_OK):
                raise StoreError(
                    f"Cannot write {place}. Set DATABASE_PATH to a place you can write to."
                )
        if exists and shards:
            _check_shards(path, shards)
    return exists


def require_database(path: Path) -> None:
    """Refuse a path that has no database of ours."""
    with explaining(path):
        if not _exists(path):
            raise StoreError(f"There is no database at {path}. Check DATABASE_PATH.")


def check_file(path: Path, shards: Shards | None) -> str:
    """Test whether a bot could run on this file, changing nothing. Returns what `check` prints."""
    if not check_usable(path, shards):
        return f"none yet, so {path} will be created"
    check_integrity(path)
    with explaining(path), connect(path) as connection:
        version = schema_version(connection, path)
    if version < len(MIGRATIONS):
        return (
            f"ok, {path} is sound. The next start will upgrade it from schema {version} to "
            f"{len(MIGRATIONS)}, and keep the old one as {path}.schema-{version}"
        )
    return f"ok, {path} is sound"


def check_integrity(path: Path, *, quick: bool = False) -> None:
    """Read every page, and refuse a damaged file. `quick` skips matching indexes to tables."""
    require_database(path)
    pragma = "quick_check" if quick else "integrity_check"
    with explaining(path), connect(path) as connection:
        (answer,) = connection.execute(f"PRAGMA {pragma}(1)").fetchone()
    if answer != "ok":
        raise damaged(path, answer.splitlines()[-1])


def tables_by_server(connection: sqlite3.Connection) -> set[str]:
    """The names of the tables that have a `guild_id`, in a file of any schema."""
    return {name for (name,) in connection.execute(TABLES_BY_SERVER)}


def servers_query(tables: set[str]) -> str:
    """SQL for the id of every stored server, given the tables that have a `guild_id`."""
    selects = (f"SELECT DISTINCT guild_id FROM {table}" for table in tables - _DETAIL_TABLES)
    return " UNION ".join(selects)


def stored_servers(connection: sqlite3.Connection) -> set[int]:
    """The ids of the servers that the file holds anything about."""
    query = servers_query(tables_by_server(connection))
    return {guild_id for (guild_id,) in connection.execute(query) if guild_id is not None}


def visited_servers(connection: sqlite3.Connection, shards: Shards) -> set[int]:
    """The servers without the bot that these shards may hear, whatever their ids.

    Discord may send everything from such a server to shard 0.
    """
    if 0 not in shards.ids or "server_erasures" not in tables_by_server(connection):
        return set()
    rows = connection.execute("SELECT guild_id FROM server_erasures WHERE unless_used = 1")
    return {guild_id for (guild_id,) in rows}


def _check_shards(path: Path, shards: Shards) -> None:
    """Refuse a file that holds servers of other shards, whose games this process cannot hear."""
    with connect(path) as connection:
        servers = stored_servers(connection) - visited_servers(connection, shards)
    strays = [guild_id for guild_id in servers if not shards.holds(guild_id)]
    if strays:
        raise StoreError(
            f"{path} holds {len(strays)} server(s) outside this process's shards. "
            "A DM or group DM counts as a server on shard 0. "
            "Correct SHARD_IDS and SHARD_COUNT, or split the file with "
            "`crazy-eights backup --only-my-shards`."
        )
