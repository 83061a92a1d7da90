"""Work on a whole file that is safe while a bot is using it: checks, backups and shard ranges."""

import os
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from bot.store.schema import StoreError, StoreFault, check_sqlite, damaged, diagnose, schema_version

# Every row belongs to one server, and any server with rows appears in one of these.
_NAMING_SERVERS = {"tables", "matches", "servers", "tournaments"}


def shard_of(guild_id: int, count: int) -> int:
    return (guild_id >> 22) % count


@dataclass(frozen=True, slots=True)
class Shards:
    """Which of Discord's shards a process, and so its file, serves."""

    ids: Collection[int]
    count: int

    def holds(self, guild_id: int) -> bool:
        return shard_of(guild_id, self.count) in self.ids


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    """Turns a failure to open or read the file into one line for its operator."""
    try:
        yield
    except UnicodeDecodeError as error:  # SQLite's complaint quotes the damaged bytes
        raise damaged(path, "its schema is garbled") from error
    except (OSError, sqlite3.Error) as error:
        if isinstance(error, sqlite3.Error) and type(fault := diagnose(error, path)) is StoreFault:
            raise fault from error
        raise StoreError(
            f"Cannot use the database {path} ({error}). "
            "Set DATABASE_PATH to a database file, or a new name, in a folder you can write to."
        ) from error


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    # On closing, a writer would fold a log that it found into the file, and a reader would leave
    # behind a log that it made.
    real = path.resolve()
    mode = "ro" if Path(f"{real}-wal").exists() else "rw"
    with closing(sqlite3.connect(f"{real.as_uri()}?mode={mode}", uri=True)) as connection:
        yield connection


def _exists(path: Path) -> bool:
    """Whether our database is there. Refuses a place where it could not be made."""
    check_sqlite()
    # A folder is never made: it may be a volume that is not mounted.
    if not (folder := path.resolve().parent).is_dir():
        raise StoreError(
            f"There is no folder {folder}. Set DATABASE_PATH to a file in a folder that exists, "
            "or mount or create that one."
        )
    if path.is_dir():
        raise StoreError(f"{path} is a folder. Set DATABASE_PATH to a file inside it.")
    if not path.exists():
        return False
    with _reading(path) as connection:
        return schema_version(connection, path) > 0


def check_usable(path: Path, shards: Shards | None = None) -> bool:
    """All that can be told without reading every page. Gives whether the database exists yet."""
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


def check_file(path: Path, shards: Shards | None) -> str:
    """Whether a bot could run on this file. It changes nothing, and gives a word on the file."""
    if not check_usable(path, shards):
        return f"{path} will be created"
    check_integrity(path)
    return f"{path} is sound"


def check_integrity(path: Path, *, quick: bool = False) -> None:
    """A quick check reads every page too, but does not match each index against its table."""
    with explaining(path):
        if not _exists(path):
            raise StoreError(f"There is no database at {path}. Check DATABASE_PATH.")
        with _reading(path) as connection:
            pragma = "quick_check" if quick else "integrity_check"
            (verdict,) = connection.execute(f"PRAGMA {pragma}(1)").fetchone()
    if verdict != "ok":
        raise damaged(path, verdict.splitlines()[-1])


def _check_shards(path: Path, shards: Shards) -> None:
    with _reading(path) as connection:
        tables = _by_server(connection) & _NAMING_SERVERS
        servers = connection.execute(
            " UNION ".join(f"SELECT DISTINCT guild_id FROM {table}" for table in tables)
        )
        strays = sum(not shards.holds(guild_id) for (guild_id,) in servers)
    if strays:
        raise StoreError(
            f"{path} holds {strays} server(s) outside this process's shards. Correct SHARD_IDS "
            "and SHARD_COUNT, or split the file with `crazy-eights backup --only-my-shards`."
        )


def back_up(path: Path, target: Path, shards: Shards | None = None) -> None:
    if target.exists():
        raise StoreError(f"{target} already exists. Choose a new name.")
    check_integrity(path)
    # A backup that fails half way must not be mistaken for a good one.
    partial = target.with_name(f"{target.name}.partial")
    with explaining(path), _reading(path) as connection:
        try:
            with closing(sqlite3.connect(partial, isolation_level=None)) as copy:
                connection.backup(copy)
                if shards:
                    _keep_only(copy, shards)
                copy.execute("VACUUM")  # so that nothing erased lingers in unused space
            partial.rename(target)
        except (OSError, sqlite3.Error) as error:
            if partial.is_file():
                partial.unlink()
            raise StoreError(f"Cannot write the backup {target} ({error}).") from error


def _by_server(connection: sqlite3.Connection) -> set[str]:
    """Asked of the file, which may not have been upgraded yet."""
    found = connection.execute(
        "SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c"
        " WHERE t.type = 'table' AND c.name = 'guild_id'"
    )
    return {name for (name,) in found}


def _keep_only(copy: sqlite3.Connection, shards: Shards) -> None:
    copy.create_function("holds", 1, shards.holds)
    for table in _by_server(copy):
        copy.execute(f"DELETE FROM {table} WHERE NOT holds(guild_id)")
