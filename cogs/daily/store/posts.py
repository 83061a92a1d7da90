"""The channels that managers have picked for the daily post, and who wants to be reminded."""

from typing import NamedTuple

from aiosqlite import Connection

from bot.store.database import Database

MOST_REMINDERS_SKIPPED = 3


class PostChannel(NamedTuple):
    guild_id: int
    channel_id: int
    language: str  # the server's, or else that of the manager who picked the channel
    done_day: int  # the last day whose post was sent, or was not needed
    zone: str | None


async def channel_of(db: Database, guild_id: int) -> int | None:
    rows = await db.read("SELECT channel_id FROM daily_posts WHERE guild_id = ?", (guild_id,))
    return int(rows[0][0]) if rows else None


async def choose(db: Database, channel: PostChannel) -> None:
    """Send a server's posts to this channel. Only its first choice sets `done_day`."""
    await db.write(
        "INSERT INTO daily_posts (guild_id, channel_id, language, done_day) VALUES (?1, ?2, ?3, ?4)"
        " ON CONFLICT (guild_id) DO UPDATE SET channel_id = ?2, language = ?3",
        (channel.guild_id, channel.channel_id, channel.language, channel.done_day),
    )


async def stop(db: Database, guild_id: int) -> None:
    async with db.transaction() as sql:
        for table in ("daily_posts", "daily_reminders"):
            await sql.execute_fetchall(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))


async def channels(db: Database) -> list[PostChannel]:
    rows = await db.read(
        "SELECT guild_id, channel_id, coalesce(servers.language, daily_posts.language),"
        " done_day, time_zone FROM daily_posts LEFT JOIN servers USING (guild_id)"
    )
    return [PostChannel(*row) for row in rows]


async def mark_done(db: Database, channel: PostChannel, day: int) -> bool:
    """Record that a day's post is dealt with. Gives False if it is no longer wanted there."""
    marked = await db.write(
        "UPDATE daily_posts SET done_day = ? WHERE guild_id = ? AND channel_id = ? RETURNING 1",
        (day, channel.guild_id, channel.channel_id),
    )
    return bool(marked)


async def reminder_of(db: Database, guild_id: int, user_id: int) -> bool | None:
    """Whether the daily post mentions someone, or None if the server has no such post."""
    rows = await db.read(
        "SELECT EXISTS (SELECT 1 FROM daily_reminders WHERE guild_id = ?1 AND user_id = ?2)"
        " FROM daily_posts WHERE guild_id = ?1",
        (guild_id, user_id),
    )
    return bool(rows[0][0]) if rows else None


async def set_reminder(db: Database, guild_id: int, user_id: int, *, wanted: bool) -> None:
    change = "DELETE FROM daily_reminders WHERE guild_id = ? AND user_id = ?"
    if wanted:
        change = "REPLACE INTO daily_reminders VALUES (?, ?, 0)"
    await db.write(change, (guild_id, user_id))


async def take_reminders(db: Database, guild_id: int, day: int) -> list[int]:
    """End the reminders that were skipped too often, and give the people to mention on a day.

    Only opening a deal in this server answers one. Otherwise someone who has left it, and so
    cannot stop them, would be mentioned for as long as they play elsewhere.
    """
    opened = "SELECT 1 FROM daily_entries WHERE user_id = daily_reminders.user_id AND day >= ?2"
    async with db.transaction() as sql:
        await sql.execute_fetchall(
            "UPDATE daily_reminders SET unanswered = 0"
            f" WHERE guild_id = ?1 AND EXISTS ({opened} AND guild_id = ?1)",
            (guild_id, day - 1),
        )
        await sql.execute_fetchall(
            "DELETE FROM daily_reminders WHERE guild_id = ? AND unanswered >= ?",
            (guild_id, MOST_REMINDERS_SKIPPED),
        )
        rows = await sql.execute_fetchall(
            "UPDATE daily_reminders SET unanswered = unanswered + 1"
            f" WHERE guild_id = ?1 AND NOT EXISTS ({opened}) RETURNING user_id",
            (guild_id, day),
        )
    return [user_id for (user_id,) in rows]


async def forget_person(sql: Connection, user_id: int) -> None:
    await sql.execute_fetchall("DELETE FROM daily_reminders WHERE user_id = ?", (user_id,))
