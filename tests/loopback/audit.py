"""Holding what players were told against what was stored."""

import json
from collections import Counter

from tests.loopback.process import until


def audit(bot, tables):
    """No answered move is lost or applied twice, and each finished match is recorded once."""
    assert bot.read("PRAGMA integrity_check") == [("ok",)]
    logged = [
        (table_id, number, json.loads(events))
        for table_id, number, events in bot.read("SELECT table_id, move_number, events FROM moves")
    ]
    # A call or a catch keeps the move number, so each is a row of its own.
    moves = [row for row in logged if row[2][0]["act"] not in ("called", "caught") or row[2][1:]]
    assert max(Counter(row[:2] for row in moves).values()) == 1
    stored = {row[:2]: row[2] for row in moves}
    made = [custom_id for friends in tables for custom_id in friends.made]
    assert len(set(made)) == len(made)
    for custom_id in made:
        _, table_id, number, action, detail = custom_id.split(":")
        event = next(e for e in stored[int(table_id), int(number)] if e["act"] != "reshuffled")
        if action == "play":
            assert (event["act"], event["card"]) == ("played", detail.split()[0])
        else:
            assert event["act"] in ("drew", "took")
    finished = [int(friends.made[0].split(":")[1]) for friends in tables if friends.finished]
    assert len(finished) == len(tables)
    assert sorted(finished) == [row[0] for row in bot.read("SELECT id FROM matches ORDER BY id")]
    return len(made)


async def shows_the_truth(bot, friends):
    """Waits until the one public table has the stored top card and stock."""

    def agrees():
        [(snapshot,)] = bot.read("SELECT snapshot FROM tables WHERE open")
        hand = json.loads(snapshot)["state"]["match"]["hand"]
        stock = f"-# {len(hand['stock'])} left to draw"
        words = friends.table.words if friends.table else ""
        return (
            (stock in words if hand["stock"] else "left to draw" not in words)
            and words
            and (hand.get("named") or hand["discards"][-1]) in words.splitlines()[1]
        )

    return await until(agrees)
