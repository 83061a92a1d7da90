"""Erased people leave no bytes behind in a file that has seen much use."""

import sqlite3
from contextlib import closing
from random import Random

import pytest

from bot.store import erasure
from bot.store.database import open_database
from bot.store.records import MatchRecord, Placing
from bot.store.results import record_match
from bot.store.schema import StoreError

PEOPLE = [Random(n).getrandbits(62) for n in range(40)]


def traces(folder, people):
    stored = b"".join(path.read_bytes() for path in folder.iterdir())
    return [p for p in people if p.to_bytes(8) in stored or f"N{p % 10**9}".encode() in stored]


async def fill(db, matches):
    rng = Random(1)
    async with db.transaction() as sql:
        for match in range(matches):
            seats = enumerate(rng.sample(PEOPLE, 4), 1)
            placings = [Placing(p, f"N{p % 10**9}", None, n, 9, 1, 9, False) for n, p in seats]
            await record_match(sql, 1, MatchRecord(match, match * 40_000, "{}", tuple(placings)))


async def test_no_trace_is_left_in_unused_space(tmp_path):
    async with open_database(tmp_path / "games.db") as db:
        await fill(db, 400)
        for person in PEOPLE[1:]:
            await erasure.erase(db, person, -1 - PEOPLE.index(person))
        await erasure.scrub(db, playing=True)
        assert traces(tmp_path, PEOPLE) == PEOPLE[:1]
        assert not await erasure.scrub_due(db)


async def test_a_big_file_stays_due_until_nobody_is_playing(tmp_path, monkeypatch):
    monkeypatch.setattr(erasure, "MOST_BYTES_IN_PLAY", 0)
    async with open_database(tmp_path / "games.db") as db:
        await erasure.erase(db, 1, -1)
        for playing in (True, False):
            await erasure.scrub(db, playing=playing)
            assert bool(await erasure.scrub_due(db)) is playing


async def test_it_stays_due_while_a_reader_holds_the_log(tmp_path):
    async with open_database(tmp_path / "games.db") as db:
        with closing(sqlite3.connect(tmp_path / "games.db")) as reader:
            reader.execute("BEGIN").execute("SELECT * FROM results")
            await erasure.erase(db, 1, -1)
            with pytest.raises(StoreError, match="another program"):
                await erasure.scrub(db, playing=True)
        assert await erasure.scrub_due(db)
