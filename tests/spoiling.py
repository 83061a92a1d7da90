"""Databases that an operator should not have pointed at. Each spoils a sound file."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

RELEASE_1 = Path(__file__).with_name("formats") / "1" / "games.db"
PAGE = 4096


def sound_file(folder):
    folder.mkdir(exist_ok=True)
    return Path(shutil.copy(RELEASE_1, folder / "games.db"))


def contents(folder):
    """SQLite's readers all write to a `-shm` file, which holds no data."""
    return {
        path: path.is_file() and not path.name.endswith("-shm") and path.read_bytes()
        for path in folder.rglob("*")
    }


def unmount(path):
    shutil.rmtree(path.parent)


def link_to_unmounted(path):
    path.unlink()
    path.symlink_to(path.parent / "volume" / path.name)


def replace_with_folder(path):
    path.unlink()
    path.mkdir()


def replace_with_text(path):
    path.write_text("a shopping list, and no database at all")


def replace_with_theirs(path, version):
    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.executescript(
            f"PRAGMA journal_mode = WAL; CREATE TABLE matches (a); PRAGMA user_version = {version}"
        )


def leave_theirs_mid_write(path):
    replace_with_theirs(path, 1)
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("INSERT INTO matches VALUES (1)")
        crashed = {file: file.read_bytes() for file in path.parent.iterdir()}
    for file, content in crashed.items():
        file.write_bytes(content)


def cut_short(path):
    path.write_bytes(path.read_bytes()[: 3 * PAGE])


def garble_the_header(path):
    with path.open("r+b") as file:
        file.seek(44)  # the schema's format number
        file.write(b"\xff" * 4)


def garble_the_schema(path):
    path.write_bytes(path.read_bytes().replace(b"CREATE TABLE", b"CREATE \xff\xffBLE"))


def garble_the_results(path):
    """Starting the bot reads none of them."""
    with closing(sqlite3.connect(path)) as db:
        [(page,)] = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'results'")
    with path.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(b"\xff" * PAGE)
