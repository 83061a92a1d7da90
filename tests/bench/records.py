"""Pages, forget-me and Void on a server with a long history, while tables play."""

import asyncio
import re
import sqlite3
import time
from contextlib import closing
from itertools import accumulate
from pathlib import Path
from random import Random
from threading import Event

from bot.players.levels import Level
from bot.store.database import open_database
from bot.store.recount import rebuild_standings
from bot.tables.snapshot import dump_terms
from bot.tables.terms import Terms
from tests.bench.gauges import bench_process, percentile
from tests.bench.load import keep_moving
from tests.loopback.friends import Friends
from tests.loopback.process import until

GUILD = 1 << 23
ROUNDS, TABLES = 40, 200


async def fill(path, matches, players):
    """All in one season and one week, with a few people playing most: the worst for each page."""
    rng, terms, now = Random(1), dump_terms(Terms()), time.time()
    keenness = list(accumulate(1 / (10 + n) for n in range(players)))
    results = []
    for match in range(matches):
        people = {
            1 + match % players,
            *rng.choices(range(1, players + 1), None, cum_weights=keenness, k=3),
        }
        people |= {1 + (match + 1) % players} if len(people) == 1 else set()
        seats = [(person, None) for person in people] + [(None, rng.choice(list(Level)))]
        rng.shuffle(seats)
        results += [
            (match, seat, user_id, f"P{user_id}", level, seat + 1, rng.randrange(150))
            for seat, (user_id, level) in enumerate(seats)
        ]
    async with open_database(path) as db:
        async with db.transaction() as sql:
            await sql.executemany(
                f"INSERT INTO matches VALUES (NULL, ?, {GUILD}, 1, {now}, ?, 0, NULL, NULL)",
                [(match, terms) for match in range(matches)],
            )
            await sql.executemany(
                f"INSERT INTO results VALUES (?1, ?2, {GUILD}, 1, ?3, ?4, ?5, ?6, ?7, 1, 50, 0,"
                " NULL, ?3 NOT NULL, ?3 NOT NULL AND ?6 = 1, ?3 NOT NULL AND ?6 < 4, '', 0)",
                results,
            )
            await sql.execute_fetchall(
                f"INSERT INTO moves SELECT match_id, {GUILD}, seat, {now}, '[]' FROM results"
            )
            await sql.execute_fetchall(
                f"INSERT INTO hands SELECT match_id, seat, {GUILD}, 0, 10, 0 FROM results"
            )
        await rebuild_standings(db)


def longest_lock(path, stop):
    """The longest that the file's write lock stayed taken, from a try every 2 ms."""
    longest, free_at = 0, time.perf_counter()
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as connection:
        while not stop.wait(0.002):
            try:
                connection.executescript("BEGIN IMMEDIATE; ROLLBACK")
                free_at = time.perf_counter()
            except sqlite3.OperationalError:
                longest = max(longest, time.perf_counter() - free_at)
    return longest


async def beside_moves(name, process, tables, work):
    """Do some work, and say what that cost the tables that played meanwhile."""
    began, stop = time.perf_counter(), Event()
    watching = asyncio.create_task(asyncio.to_thread(longest_lock, process.database, stop))
    try:
        await work
        took = time.perf_counter() - began
        await asyncio.sleep(2)
    finally:
        stop.set()
    presses = [p for t in tables for p in t.presses if p.sent > began and p.seconds]
    status = await asyncio.to_thread(Path(f"/proc/{process.child.pid}/status").read_text)
    peak = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6
    print(
        f"  {name:30} {took:5.2f} s, writer held {await watching:4.2f} s, peak {peak:3.0f} MB,"
        f" {len(presses)} presses: max {percentile([p.seconds for p in presses], 1):.0f} ms,"
        f" {process.log.count('the database failed')} refused"
    )


async def answered(friends, person, custom_id, page, words):
    """Press a button, and wait until the page says this, however long that takes."""
    await friends.ask(person, {"custom_id": custom_id, "component_type": 2}, page)
    await until(lambda: words in friends.messages[page.id].words, patience=600)


async def forget(friends, people):
    """They all confirm at once."""
    for person in people:
        await friends.command(person, "forget-me")
    asked = {person: friends.private(person)[0] for person in people}
    await asyncio.gather(
        *(answered(friends, p, "c8:0:0:forget:yes", page, "Done.") for p, page in asked.items())
    )


async def measure(matches, players):
    async with bench_process() as process:
        await fill(process.database, matches, players)
        discord, rng = (await process.start()).discord, Random(1)
        tables = [Friends(discord, n, 4, guild_id=GUILD, target=5000) for n in range(TABLES)]
        door = asyncio.Lock()
        playing = [asyncio.create_task(keep_moving(friends, rng, door)) for friends in tables]
        await until(lambda: tables[-1].made)
        reader, last_page = Friends(discord, TABLES), players // 10 - 1
        await reader.command(1, "leaderboard")
        [page] = reader.messages.values()
        pages = {
            "first page": ("c8:0:0:board:rating season 1", []),
            "last page": (f"c8:0:{last_page}:board:rating season 1", []),
            "last page, points this week": (f"c8:0:{last_page}:board:points week 1", []),
            "last page, wins this month": (f"c8:0:{last_page}:board:wins month 1", []),
            "stats of the keenest": ("c8:0:0:stats:season", ["1 1"]),
            "history": ("c8:0:0:history:", []),
        }
        began, waits = time.perf_counter(), {name: [] for name in pages}
        for asker in range(2, 2 + ROUNDS):
            for name, (custom_id, values) in pages.items():
                data = {"custom_id": custom_id, "component_type": 2, "values": values}
                answer = await reader.ask(asker, data, page)
                assert answer.words.startswith("## "), answer.words
                waits[name].append(answer.seconds)
                await asyncio.sleep(0.05)
        [(keenest,)] = process.read("SELECT max(matches) FROM standings")
        print(f"{matches} matches, {players} players, the keenest in {keenest}")
        for name, seconds in waits.items():
            middle, worst = percentile(seconds, 0.5), percentile(seconds, 1)
            print(f"  {name:30} p50 {middle:5.1f} max {worst:5.1f} ms")
        moves = [p.seconds for t in tables for p in t.presses if p.sent > began and p.seconds]
        print(f"  {len(moves)} presses meanwhile: p99 {percentile(moves, 0.99):.1f} ms")
        strangers = forget(reader, range(players + 1, players + 16))
        await beside_moves("15 strangers forgotten", process, tables, strangers)
        await beside_moves(
            "the 15 keenest forgotten", process, tables, forget(reader, range(2, 17))
        )
        discord.managers.add(1)
        # An early match changes the most ratings after it.
        void = answered(reader, 1, "c8:1:0:void:yes 0", page, "Voided by")
        await beside_moves("an early match voided", process, tables, void)
        for task in playing:
            task.cancel()


async def run():
    await measure(10_000, 500)
    await measure(100_000, 5000)
