"""The channels that managers have picked for the daily post, and the day of each one's last."""

from typing import NamedTuple

from bot.store.database import Database


class PostChannel(NamedTuple):
    guild_id: int
    channel_id: int
    language: str  # the server's, or else that of the manager who picked the channel


async def channel_of(db: Database, guild_id: int) -> int | None:
    rows = await db.read("SELECT channel_id FROM daily_posts WHERE guild_id = ?", (guild_id,))
    if not rows:
        return None
    return int(rows[0][0])


async def choose(db: Database, channel: PostChannel, today: int) -> None:
    """Send a server's posts to this channel. A server's first is due tomorrow."""
    await db.write(
        "INSERT INTO daily_posts (guild_id, channel_id, language, done_day) VALUES (?1, ?2, ?3, ?4)"
        " ON CONFLICT (guild_id) DO UPDATE SET channel_id = ?2, language = ?3",
        (*channel, today),
    )


async def stop(db: Database, guild_id: int) -> None:
    await db.write("DELETE FROM daily_posts WHERE guild_id = ?", (guild_id,))


async def due(db: Database, day: int) -> list[PostChannel]:
    """The channels whose post for this day has not been dealt with."""
    rows = await db.read(
        "SELECT guild_id, channel_id, coalesce(servers.language, daily_posts.language)"
        " FROM daily_posts LEFT JOIN servers USING (guild_id) WHERE done_day < ?",
        (day,),
    )
    return [PostChannel(*row) for row in rows]


async def mark_done(db: Database, channel: PostChannel, day: int) -> bool:
    """Record that a day's post is dealt with. Gives False if it is no longer wanted there."""
    marked = await db.write(
        "UPDATE daily_posts SET done_day = ? WHERE guild_id = ? AND channel_id = ? RETURNING 1",
        (day, channel.guild_id, channel.channel_id),
    )
    return bool(marked)
