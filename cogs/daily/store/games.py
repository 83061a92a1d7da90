"""The daily deal's cards, who has opened them where, and each person's game of each day.

A game belongs to a person, and an entry says that they opened it in a server. A game lasts only
as long as one of its entries, so whatever deletes a server's rows also reaches its games.
"""

from typing import NamedTuple

from aiosqlite import Connection

from bot.store import unlisted
from bot.store.database import Database
from bot.store.tags import tag_of

_ENTER = """
    INSERT INTO daily_entries (guild_id, day, user_id, name)
    SELECT column1, column2, column3, column4 FROM {rows}
    WHERE EXISTS (SELECT 1 FROM daily_entries WHERE user_id = column3 AND day = column2)
        OR NOT EXISTS (SELECT 1 FROM daily_tags WHERE day = column2 AND tag = column5)
    ON CONFLICT (guild_id, day, user_id) DO UPDATE SET name = excluded.name
"""
_SAVE = """
    REPLACE INTO daily_games (user_id, day, snapshot, won, tries, turns, points, at_par)
    SELECT * FROM {rows}
    WHERE EXISTS (SELECT 1 FROM daily_entries WHERE user_id = column1 AND day = column2)
"""


TRIES = 3


class Result(NamedTuple):
    """How someone's latest finished try ended. Only a win has the last three."""

    won: bool
    tries: int
    turns: int = 0
    points: int = 0
    at_par: bool = False


class Share(NamedTuple):
    """Someone's result of a day, in one channel."""

    guild_id: int
    day: int
    user_id: int
    channel_id: int


# These two take a `Share` as their parameters.
_ENTRY = "guild_id = ?1 AND day = ?2 AND user_id = ?3"
_CHANNEL = "'<' || ?4 || '>'"


class SavedGame(NamedTuple):
    snapshot: bytes | None  # None before the first move, and once the cards have been pruned


async def find_deal(db: Database, day: int) -> bytes | None:
    rows = await db.read("SELECT CAST(snapshot AS BLOB) FROM daily_deals WHERE day = ?", (day,))
    return bytes(rows[0][0]) if rows else None


async def days_with_deals(db: Database) -> list[int]:
    return [day for (day,) in await db.read("SELECT day FROM daily_deals ORDER BY day DESC")]


async def set_par(db: Database, day: int, snapshot: str, par: int | None) -> None:
    """Save a deal that has only now been solved, and mark the wins so far that made its par."""
    async with db.transaction() as sql:
        await sql.execute_fetchall(
            "UPDATE daily_deals SET snapshot = ? WHERE day = ?", (snapshot, day)
        )
        await sql.execute_fetchall(
            "UPDATE daily_games SET at_par = 1 WHERE won AND turns = ? AND (user_id, day) IN"
            " (SELECT user_id, day FROM daily_entries WHERE day = ?)",
            (par, day),
        )


async def add_deal(db: Database, day: int, snapshot: str) -> None:
    """Give a day its deal. A day that has one keeps it, since someone may have seen it."""
    await db.write("INSERT OR IGNORE INTO daily_deals VALUES (?, ?)", (day, snapshot))


async def enter(db: Database, guild_id: int, day: int, user_id: int, name: str) -> None:
    """Record that someone opened a day's deal in a server, under this name.

    Nothing is recorded for someone who saw that deal and then asked to be forgotten.
    """
    await db.write_with_others(_ENTER, (guild_id, day, user_id, name, tag_of(user_id, day)))
    if await unlisted.may_be_returning(db, guild_id, user_id) and await find_game(db, day, user_id):
        async with db.transaction() as sql:
            await unlisted.recognise(sql, guild_id, [user_id])


async def find_game(db: Database, day: int, user_id: int) -> SavedGame | None:
    """Someone's game, or None if they have not opened that day's deal anywhere."""
    rows = await db.read(
        "SELECT CAST(snapshot AS BLOB) FROM daily_entries"
        " LEFT JOIN daily_games USING (user_id, day) WHERE user_id = ? AND day = ? LIMIT 1",
        (user_id, day),
    )
    return SavedGame(*rows[0]) if rows else None


async def is_finished(db: Database, day: int, user_id: int) -> bool:
    """Whether someone has won a day's deal, or lost every try at it."""
    query = "SELECT 1 FROM daily_games WHERE user_id = ? AND day = ? AND (won OR tries = ?)"
    return bool(await db.read(query, (user_id, day, TRIES)))


async def is_shared(db: Database, share: Share) -> bool:
    query = f"SELECT 1 FROM daily_entries WHERE {_ENTRY} AND instr(shared_in, {_CHANNEL})"
    return bool(await db.read(query, share))


async def claim_share(db: Database, share: Share) -> bool:
    """Record that a result is being posted in a channel. Gives False if it has been before."""
    claimed = await db.write(
        f"UPDATE daily_entries SET shared_in = shared_in || {_CHANNEL}"
        f" WHERE {_ENTRY} AND NOT instr(shared_in, {_CHANNEL}) RETURNING 1",
        share,
    )
    return bool(claimed)


async def release_share(db: Database, share: Share) -> None:
    await db.write(
        f"UPDATE daily_entries SET shared_in = replace(shared_in, {_CHANNEL}, '') WHERE {_ENTRY}",
        share,
    )


async def save_game(db: Database, day: int, user_id: int, snapshot: str, result: Result) -> None:
    """Save a game after a move. A game that has been erased meanwhile is not brought back."""
    columns = result if result.tries else (None,) * len(result)
    await db.write_with_others(_SAVE, (user_id, day, snapshot, *columns))


async def forget_person(sql: Connection, user_id: int) -> None:
    """Delete a person's entries and games. Tags stay, so that they get no fresh tries.

    Up to three dates are in use around the world at once, so that many may need one.
    """
    days = await sql.execute_fetchall(
        "SELECT DISTINCT day FROM daily_entries WHERE user_id = ? ORDER BY day DESC LIMIT 3",
        (user_id,),
    )
    tags = [(day, tag_of(user_id, day)) for (day,) in days]
    await sql.executemany("INSERT OR IGNORE INTO daily_tags VALUES (?, ?)", tags)
    await sql.execute_fetchall("DELETE FROM daily_entries WHERE user_id = ?", (user_id,))


async def prune(db: Database, before_day: int, first_open_day: int) -> None:
    """Delete the cards and the unfinished games of old days, and the tags of all closed days.

    Results stay, as those of matches do, because streaks are counted from them.
    """
    old_days = "SELECT day FROM daily_deals WHERE day < ?1"
    async with db.transaction() as sql:
        await sql.execute_fetchall(
            f"DELETE FROM daily_entries WHERE day IN ({old_days}) AND NOT EXISTS ("
            " SELECT 1 FROM daily_games game WHERE game.user_id = daily_entries.user_id"
            " AND game.day = daily_entries.day AND turns IS NOT NULL)",
            (before_day,),
        )
        await sql.execute_fetchall(
            "UPDATE daily_games SET snapshot = NULL WHERE (user_id, day) IN"
            f" (SELECT user_id, day FROM daily_entries WHERE day IN ({old_days}))",
            (before_day,),
        )
        await sql.execute_fetchall(
            f"UPDATE daily_entries SET shared_in = '' WHERE day IN ({old_days})", (before_day,)
        )
        await sql.execute_fetchall("DELETE FROM daily_deals WHERE day < ?", (before_day,))
        await sql.execute_fetchall("DELETE FROM daily_tags WHERE day < ?", (first_open_day,))
