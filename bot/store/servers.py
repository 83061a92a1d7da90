"""What a server keeps: its default terms and its season."""

from bot.store.database import Database

CURRENT_SEASON = "SELECT coalesce((SELECT season FROM servers WHERE guild_id = ?), 1)"


async def default_terms(db: Database, guild_id: int) -> str | None:
    rows = await db.read("SELECT terms FROM servers WHERE guild_id = ?", (guild_id,))
    return rows[0][0] if rows else None


async def save_default_terms(db: Database, guild_id: int, terms: str) -> None:
    await db.write(
        "INSERT INTO servers (guild_id, terms) VALUES (?, ?)"
        " ON CONFLICT (guild_id) DO UPDATE SET terms = excluded.terms",
        (guild_id, terms),
    )


async def current_season(db: Database, guild_id: int) -> int:
    [(season,)] = await db.read(CURRENT_SEASON, (guild_id,))
    return int(season)


async def end_season(db: Database, guild_id: int, season: int) -> None:
    """Naming the season that ends means that a double tap starts only one."""
    async with db.transaction() as sql:
        await sql.execute_fetchall(
            "INSERT OR IGNORE INTO servers (guild_id) VALUES (?)", (guild_id,)
        )
        await sql.execute_fetchall(
            "UPDATE servers SET season = season + 1 WHERE guild_id = ? AND season = ?",
            (guild_id, season),
        )
