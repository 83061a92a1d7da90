"""The daily deal's cards, who has opened them where, and each person's one game a day.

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
    REPLACE INTO daily_games (user_id, day, snapshot, won, turns, points)
    SELECT * FROM {rows}
    WHERE EXISTS (SELECT 1 FROM daily_entries WHERE user_id = column1 AND day = column2)
"""


class Result(NamedTuple):
    won: bool
    turns: int  # the player's own
    points: int  # negative for a loss, and 0 for a tie

    @property
    def merit(self) -> tuple[int, ...]:
        """A key under which the better result is the greater, in the order of the boards."""
        if self.won:
            return 1, -self.turns, self.points
        return 0, 0, self.points


class SavedGame(NamedTuple):
    snapshot: bytes | None  # None before the first move, and once the cards have been pruned


async def find_deal(db: Database, day: int) -> bytes | None:
    rows = await db.read("SELECT CAST(snapshot AS BLOB) FROM daily_deals WHERE day = ?", (day,))
    if not rows:
        return None
    return bytes(rows[0][0])


async def has_any_deal(db: Database) -> bool:
    return bool(await db.read("SELECT 1 FROM daily_deals LIMIT 1"))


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
    if not rows:
        return None
    return SavedGame(*rows[0])


async def is_under_way(db: Database, day: int, user_id: int) -> bool:
    """Whether someone has made a move in a day's game, and has not finished it."""
    query = "SELECT 1 FROM daily_games WHERE user_id = ? AND day = ? AND turns IS NULL"
    return bool(await db.read(query, (user_id, day)))


async def is_finished(db: Database, day: int, user_id: int) -> bool:
    query = "SELECT 1 FROM daily_games WHERE user_id = ? AND day = ? AND turns IS NOT NULL"
    return bool(await db.read(query, (user_id, day)))


async def save_game(
    db: Database, day: int, user_id: int, snapshot: str, result: Result | None
) -> None:
    """Save a game after a move. A game that has been erased meanwhile is not brought back."""
    no_result = (None, None, None)
    await db.write_with_others(_SAVE, (user_id, day, snapshot, *(result or no_result)))


async def forget_person(sql: Connection, user_id: int) -> None:
    """Delete a person's entries and games. A tag stays, so that they get no second try."""
    [(last_day,)] = await sql.execute_fetchall(
        "SELECT max(day) FROM daily_entries WHERE user_id = ?", (user_id,)
    )
    if last_day is None:
        return
    await sql.execute_fetchall(
        "INSERT OR IGNORE INTO daily_tags VALUES (?, ?)", (last_day, tag_of(user_id, last_day))
    )
    await sql.execute_fetchall("DELETE FROM daily_entries WHERE user_id = ?", (user_id,))


async def prune(db: Database, before_day: int, today: int) -> None:
    """Delete the cards and the unfinished games of old days, and the tags of all past days.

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
        await sql.execute_fetchall("DELETE FROM daily_deals WHERE day < ?", (before_day,))
        await sql.execute_fetchall("DELETE FROM daily_tags WHERE day < ?", (today,))
