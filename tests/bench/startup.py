"""From starting the process to its first answer, with many tables saved."""

import asyncio
import time
from collections import Counter
from random import Random

from bot.engine.views import seat_view
from bot.players.normal import advise
from bot.store.database import open_database
from bot.tables import lobby, play, seating
from bot.tables.seats import Person
from bot.tables.snapshot import dump_table
from bot.tables.terms import Terms
from tests.bench.gauges import bench_process, megabytes
from tests.loopback.friends import Friends
from tests.loopback.messages import Message

WATCH_SECONDS = 30


def mid_hand(friends, rng):
    host, *guests = (Person(user_id, f"P{user_id}") for user_id in friends.people)
    table = lobby.open_lobby(friends.channel_id, 1 << 23, friends.channel_id, host, Terms(), [])
    for guest in guests:
        table = seating.join(table, guest)
    table = lobby.first_deal(table, rng)
    for _ in range(rng.randrange(16)):
        hand = table.match.hand
        table = play.computer_move(table, advise(seat_view(hand, hand.turn)).move)
    friends.messages[1] = Message(1, friends.channel_id, None, [])
    return table


async def measure(count):
    async with bench_process() as process:
        discord, rng = process.discord, Random(1)
        await process.start()  # so that the pictures are already there
        await asyncio.sleep(2)
        await process.stop()
        tables = [Friends(discord, n, 4) for n in range(count)]
        async with open_database(process.database) as db, db.transaction() as sql:
            await sql.executemany(
                "INSERT INTO tables (id, guild_id, channel_id, saved_at, snapshot)"
                " VALUES (?1, 1 << 23, ?1, 0, ?2)",
                [(friends.channel_id, dump_table(mid_hand(friends, rng))) for friends in tables],
            )
            await sql.execute(
                "INSERT INTO posts SELECT id, guild_id, 1, NULL, 0, 0, '[]' FROM tables"
            )
        discord.calls.clear()
        began = time.perf_counter()
        await process.start()
        answer = await tables[0].command(tables[0].people[0], "hand")
        seconds = time.perf_counter() - began
        assert "turn" in answer.words
        await asyncio.sleep(WATCH_SECONDS)
        busiest = max(Counter(int(call.at - began) for call in discord.calls).values())
        print(
            f"{count:5} saved tables: first answer after {seconds:.2f} s,"
            f" at most {busiest} calls in a second, {megabytes(process):.0f} MB"
        )


async def run():
    for count in (1000, 10_000):
        await measure(count)
