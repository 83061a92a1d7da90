"""People whom a manager has taken off a season's boards. Their results stay and still count."""

from aiosqlite import Connection

from bot.store.database import Database
from bot.store.tags import tag_of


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


async def leave_tags(sql: Connection, user_id: int) -> None:
    """Tag the rows of someone who is about to be forgotten, so that `recognise` can find them."""
    rows = await sql.execute_fetchall(
        "SELECT guild_id, season FROM unlisted WHERE user_id = ? AND season ="
        " coalesce((SELECT season FROM servers WHERE guild_id = unlisted.guild_id), 1)",
        (user_id,),
    )
    await sql.executemany(
        "UPDATE unlisted SET tag = ? WHERE guild_id = ? AND season = ? AND user_id = ?",
        [(tag_of(user_id, guild_id), guild_id, season, user_id) for guild_id, season in rows],
    )


async def recognise(sql: Connection, guild_id: int, season: int, user_ids: list[int]) -> None:
    """Keep these people off the boards if they were taken off before they were forgotten."""
    await sql.executemany(
        "UPDATE OR IGNORE unlisted SET user_id = ?, tag = NULL"
        " WHERE guild_id = ? AND season = ? AND tag = ?",
        [(user_id, guild_id, season, tag_of(user_id, guild_id)) for user_id in user_ids],
    )
