"""Whom the bot has given a champion's role to."""

from typing import NamedTuple

from aiosqlite import Connection

from bot.store.database import Database


class Holder(NamedTuple):
    guild_id: int
    role_id: int
    user_id: int


async def holders(db: Database, guild_id: int) -> list[Holder]:
    """Return whom the bot has given a role to. Discord would tell only with the members intent."""
    rows = await db.read(
        "SELECT guild_id, role_id, user_id FROM role_holders WHERE guild_id = ?", (guild_id,)
    )
    return [Holder(*row) for row in rows]


async def held_by(db: Database, user_id: int) -> list[Holder]:
    rows = await db.read(
        "SELECT guild_id, role_id, user_id FROM role_holders WHERE user_id = ?", (user_id,)
    )
    return [Holder(*row) for row in rows]


async def servers_with_stray_roles(db: Database) -> list[int]:
    """Return the servers where someone still holds a role that the bot no longer gives."""
    rows = await db.read(
        "SELECT DISTINCT guild_id FROM role_holders JOIN servers USING (guild_id)"
        " WHERE NOT gives_champion_role OR role_id IS NOT own_champion_role"
    )
    return [guild_id for (guild_id,) in rows]


async def add_holder(db: Database, guild_id: int, role_id: int, user_id: int) -> None:
    await db.write(
        "REPLACE INTO role_holders (guild_id, role_id, user_id) VALUES (?, ?, ?)",
        (guild_id, role_id, user_id),
    )


async def remove_holder(db: Database, role_id: int, user_id: int) -> None:
    await db.write("DELETE FROM role_holders WHERE role_id = ? AND user_id = ?", (role_id, user_id))


async def forget_person(sql: Connection, user_id: int) -> None:
    await sql.execute_fetchall("DELETE FROM role_holders WHERE user_id = ?", (user_id,))
