"""What a server keeps: its settings and its season."""

from typing import Literal, NamedTuple

from aiosqlite import Connection

from bot.store.database import Database

CURRENT_SEASON = "SELECT coalesce((SELECT season FROM servers WHERE guild_id = ?), 1)"

ENSURE_SERVER = "INSERT OR IGNORE INTO servers (guild_id) VALUES (?)"


class Server(NamedTuple):
    season: int = 1
    terms: str | None = None
    threads: bool = False  # every game is played in a thread
    language: str | None = None  # None follows whoever opens a table
    organiser_role: int | None = None
    time_zone: str | None = None
    champion_role: int | None = None  # chosen under 1.2.0; only ever copied
    ping_role: int | None = None  # told when a sign-up or a public lobby opens
    gives_champion_role: bool = False
    own_champion_role: int | None = None  # the one that the bot made


class RuleSet(NamedTuple):
    id: int
    name: str
    terms: str


async def load(db: Database, guild_id: int) -> Server:
    rows = await db.read(
        f"SELECT {', '.join(Server._fields)} FROM servers WHERE guild_id = ?", (guild_id,)
    )
    if not rows:
        return Server()
    return Server(*rows[0])


async def choose(
    db: Database,
    guild_id: int,
    setting: Literal[
        "threads",
        "language",
        "organiser_role",
        "time_zone",
        "ping_role",
        "gives_champion_role",
        "own_champion_role",
    ],
    value: object,
) -> None:
    """Change one of a server's settings."""
    await db.write(
        f"INSERT INTO servers (guild_id, {setting}) VALUES (?1, ?2)"
        f" ON CONFLICT (guild_id) DO UPDATE SET {setting} = ?2",
        (guild_id, value),
    )


async def current_season(db: Database, guild_id: int) -> int:
    [(season,)] = await db.read(CURRENT_SEASON, (guild_id,))
    return int(season)


async def end_season(sql: Connection, guild_id: int, season: int) -> bool:
    """End this season and start the next, in a transaction. Gives False if it had already ended.

    The caller names the season, so that a double tap starts only one new one.
    """
    await sql.execute_fetchall(ENSURE_SERVER, (guild_id,))
    ended = await sql.execute_fetchall(
        "UPDATE servers SET season = season + 1 WHERE guild_id = ? AND season = ? RETURNING 1",
        (guild_id, season),
    )
    if ended:
        # Those forgotten so far had no place on its boards, and must not gain one now.
        await sql.execute_fetchall(
            "INSERT OR IGNORE INTO unlisted (guild_id, season, user_id)"
            " SELECT guild_id, season, user_id FROM standings"
            " WHERE guild_id = ? AND season = ? AND user_id < 0",
            (guild_id, season),
        )
    return bool(ended)


async def rule_sets(db: Database, guild_id: int) -> list[RuleSet]:
    rows = await db.read(
        "SELECT id, name, terms FROM rule_sets WHERE guild_id = ? ORDER BY id", (guild_id,)
    )
    return [RuleSet(*row) for row in rows]


PING_GAP_SECONDS = 30 * 60


async def claim_ping(db: Database, guild_id: int, now: float) -> bool:
    """Record that the server's role is being pinged, or return False if it is too soon for that."""
    claimed = await db.write(
        "UPDATE servers SET pinged_at = ?1 WHERE guild_id = ?2 AND pinged_at <= ?3 RETURNING 1",
        (now, guild_id, now - PING_GAP_SECONDS),
    )
    return bool(claimed)
