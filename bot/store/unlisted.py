"""The one list of who is off a server's boards. Their results stay and still count for others.

A manager takes someone off for a season. Someone who erases rated results waits `WAIT_DAYS`, or
being forgotten would be a way to shed losses. Both outlast being forgotten, by a tag.
"""

from aiosqlite import Connection

from bot.store.database import Database
from bot.store.records import WAIT_DAYS
from bot.store.tags import tag_of

# The ids that every board leaves out. It takes the parameters `guild`, `season` and `now`.
OFF_THE_BOARDS = """
    SELECT user_id FROM unlisted WHERE guild_id = :guild AND season = :season
    UNION ALL
    SELECT user_id FROM board_waits WHERE guild_id = :guild AND until > :now AND user_id NOT NULL
"""
_WAIT_SECONDS = WAIT_DAYS * 24 * 3600
_THIS_SEASON = "coalesce((SELECT season FROM servers WHERE guild_id = unlisted.guild_id), 1)"


async def names(db: Database, guild_id: int, season: int) -> dict[int, str]:
    """Who is off this season's boards, by id. Someone with no rated match has an empty name."""
    rows = await db.read(
        "SELECT unlisted.user_id, coalesce(max(name), '') FROM unlisted"
        " LEFT JOIN standings USING (guild_id, season, user_id)"
        " WHERE guild_id = ? AND season = ? AND unlisted.user_id > 0 GROUP BY unlisted.user_id",
        (guild_id, season),
    )
    return dict(rows)


async def includes(db: Database, guild_id: int, season: int, user_id: int) -> bool:
    rows = await db.read(
        "SELECT 1 FROM unlisted WHERE guild_id = ? AND season = ? AND user_id = ?",
        (guild_id, season, user_id),
    )
    return bool(rows)


async def add(db: Database, guild_id: int, season: int, user_id: int) -> None:
    await db.write(
        "INSERT OR IGNORE INTO unlisted (guild_id, season, user_id) VALUES (?, ?, ?)",
        (guild_id, season, user_id),
    )


async def remove(db: Database, guild_id: int, season: int, user_id: int) -> None:
    await db.write(
        "DELETE FROM unlisted WHERE guild_id = ? AND season = ? AND user_id = ?",
        (guild_id, season, user_id),
    )


async def waits_until(db: Database, guild_id: int, user_id: int, now: float) -> float | None:
    """When someone who erased rated results is back on the boards, or None if they are now."""
    query = "SELECT max(until) FROM board_waits WHERE guild_id = ? AND user_id = ? AND until > ?"
    [(until,)] = await db.read(query, (guild_id, user_id, now))
    return float(until) if until else None


async def forget_person(sql: Connection, user_id: int, anonymous_id: int, now: float) -> None:
    """Swap someone's id for a tag, and start a wait wherever they have rated results."""
    taken_off = await sql.execute_fetchall(
        f"SELECT guild_id, season FROM unlisted WHERE user_id = ? AND season = {_THIS_SEASON}",
        (user_id,),
    )
    await sql.executemany(
        "UPDATE unlisted SET tag = ? WHERE guild_id = ? AND season = ? AND user_id = ?",
        [(tag_of(user_id, guild_id), guild_id, season, user_id) for guild_id, season in taken_off],
    )
    await sql.execute_fetchall(
        "UPDATE unlisted SET user_id = ? WHERE user_id = ?", (anonymous_id, user_id)
    )
    await sql.execute_fetchall(
        "UPDATE board_waits SET user_id = NULL WHERE user_id = ?", (user_id,)
    )
    rated_in = await sql.execute_fetchall(
        "SELECT DISTINCT guild_id FROM standings WHERE user_id = ?", (user_id,)
    )
    await sql.executemany(
        "REPLACE INTO board_waits (guild_id, tag, until) VALUES (?, ?, ?)",
        [(guild_id, tag_of(user_id, guild_id), now + _WAIT_SECONDS) for (guild_id,) in rated_in],
    )


async def start_wait_of_leaver(
    sql: Connection, match_id: int, anonymous_id: int, now: float
) -> None:
    """Start a wait for someone forgotten during a rated match. Their walk-out has their tag."""
    await sql.execute_fetchall(
        "INSERT INTO board_waits (guild_id, tag, until)"
        " SELECT guild_id, tag, ?1 FROM walk_outs WHERE table_id = ?2 AND user_id = ?3"
        " ON CONFLICT (guild_id, tag) DO UPDATE SET until = ?1",
        (now + _WAIT_SECONDS, match_id, anonymous_id),
    )


async def may_be_returning(db: Database, guild_id: int, user_id: int) -> bool:
    """Whether someone has the tag of a forgotten person who is off this server's boards."""
    rows = await db.read(
        f"SELECT 1 FROM unlisted WHERE guild_id = :guild AND tag = :tag AND season = {_THIS_SEASON}"
        " UNION ALL"
        " SELECT 1 FROM board_waits WHERE guild_id = :guild AND tag = :tag AND user_id IS NULL",
        {"guild": guild_id, "tag": tag_of(user_id, guild_id)},
    )
    return bool(rows)


async def recognise(sql: Connection, guild_id: int, user_ids: list[int]) -> None:
    """Keep these people off the boards if they were off them when they were forgotten.

    Someone who still has totals there was not forgotten, and only happens to share the tag.
    """
    people = [{"guild": guild_id, "user": id_, "tag": tag_of(id_, guild_id)} for id_ in user_ids]
    theirs = (
        "guild_id = :guild AND tag = :tag"
        " AND NOT EXISTS (SELECT 1 FROM standings WHERE user_id = :user AND guild_id = :guild)"
    )
    await sql.executemany(
        "UPDATE OR IGNORE unlisted SET user_id = :user, tag = NULL"
        f" WHERE {theirs} AND season = {_THIS_SEASON}",
        people,
    )
    await sql.executemany(
        f"UPDATE board_waits SET user_id = :user WHERE {theirs} AND user_id IS NULL", people
    )


async def prune(db: Database, now: float) -> None:
    await db.write("DELETE FROM board_waits WHERE until <= ?", (now,))
