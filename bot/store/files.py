"""Work on a whole file that is safe while a bot is using it: checks, backups and shard ranges."""

import os
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from bot.store.schema import StoreError, schema_version

# Every row belongs to one server, and any server with rows appears in one of the first three.
_NAMING_SERVERS = ("tables", "matches", "servers")
_BY_SERVER = (
    *_NAMING_SERVERS,
    *("set_aside", "moves", "hands", "results", "standings"),
    *("posts", "unlisted", "rule_sets", "deals"),
)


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
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    if not path.is_file():
        raise StoreError(f"There is no database at {path}. Check DATABASE_PATH.")
    try:
        with closing(sqlite3.connect(path)) as connection:
            schema_version(connection, path)
            yield connection
    except sqlite3.Error as error:
        raise StoreError(f"Cannot read the database {path} ({error}).") from error


def check_file(path: Path, shards: Shards | None) -> str:
    """Whether a bot could run on this file. It changes nothing, and gives a word on the file."""
    places = [path.parent, path] if path.exists() else [path.parent]
    if not path.parent.is_dir() or not all(os.access(place, os.W_OK) for place in places):
        raise StoreError(f"Cannot write {path}. Set DATABASE_PATH to a place you can write to.")
    if not path.exists():
        return f"{path} will be created"
    check_integrity(path)
    if shards:
        check_shards(path, shards)
    return f"{path} is sound"


def check_integrity(path: Path) -> None:
    with _reading(path) as connection:
        [(verdict,)] = connection.execute("PRAGMA integrity_check(1)")
    if verdict != "ok":
        raise StoreError(f"The database {path} is damaged. Restore it from a backup.")


def check_shards(path: Path, shards: Shards) -> None:
    with _reading(path) as connection:
        servers = connection.execute(
            " UNION ".join(f"SELECT DISTINCT guild_id FROM {table}" for table in _NAMING_SERVERS)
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
    # A backup that fails half way must not be mistaken for a good one.
    partial = target.with_name(f"{target.name}.partial")
    with _reading(path) as connection:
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


def _keep_only(copy: sqlite3.Connection, shards: Shards) -> None:
    copy.create_function("holds", 1, shards.holds)
    for table in _BY_SERVER:
        copy.execute(f"DELETE FROM {table} WHERE NOT holds(guild_id)")
