"""What a server keeps: its settings, its season and its own rule sets."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from bot.store.database import Database

CURRENT_SEASON = "SELECT coalesce((SELECT season FROM servers WHERE guild_id = ?), 1)"
MOST_RULE_SETS = 5

_ENSURE = "INSERT OR IGNORE INTO servers (guild_id) VALUES (?)"


class Server(NamedTuple):
    season: int = 1
    terms: str | None = None
    threads: bool = False  # every game is played in a thread
    language: str | None = None  # None follows whoever opens a table
    organiser_role: int | None = None
    time_zone: str | None = None
    champion_role: int | None = None  # chosen under an earlier release; only ever copied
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


async def edit_terms(db: Database, guild_id: int, edit: Callable[[str | None], str]) -> None:
    """Change the server's usual terms, in one transaction so that two managers' edits both hold."""
    async with db.transaction() as sql:
        [(saved,)] = await sql.execute_fetchall(
            "SELECT (SELECT terms FROM servers WHERE guild_id = ?)", (guild_id,)
        )
        terms = edit(saved)
        await sql.execute_fetchall(_ENSURE, (guild_id,))
        await sql.execute_fetchall(
            "UPDATE servers SET terms = ? WHERE guild_id = ?", (terms, guild_id)
        )


async def current_season(db: Database, guild_id: int) -> int:
    [(season,)] = await db.read(CURRENT_SEASON, (guild_id,))
    return int(season)


async def end_season(db: Database, guild_id: int, season: int) -> bool:
    """End this season and start the next. Gives False if it had already ended.

    The caller names the season, so that a double tap starts only one new one.
    """
    async with db.transaction() as sql:
        await sql.execute_fetchall(_ENSURE, (guild_id,))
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


async def all_rule_set_names(db: Database) -> list[tuple[int, int, str]]:
    """The server, the id and the name of every rule set, oldest first."""
    rows = await db.read("SELECT guild_id, id, name FROM rule_sets ORDER BY id")
    return [(guild_id, rule_set_id, name) for guild_id, rule_set_id, name in rows]


async def with_named_terms(db: Database) -> list[int]:
    """The servers whose usual terms carry the name of a rule set."""
    rows = await db.read("SELECT guild_id FROM servers WHERE instr(terms, ?)", ('"title"',))
    return [guild_id for (guild_id,) in rows]


async def rename_rule_set(db: Database, rule_set_id: int, name: str) -> None:
    await db.write("UPDATE rule_sets SET name = ? WHERE id = ?", (name, rule_set_id))


async def add_rule_set(
    db: Database, guild_id: int, name: str, terms: str, fold: Callable[[str], str]
) -> bool:
    """Save a new rule set. Gives False if its name is taken or there is no room for it.

    Two names are the same if `fold` makes them so.
    """
    async with db.transaction() as sql:
        rows = await sql.execute_fetchall(
            "SELECT name FROM rule_sets WHERE guild_id = ?", (guild_id,)
        )
        taken = [fold(each) for (each,) in rows]
        if fold(name) in taken or len(taken) >= MOST_RULE_SETS:
            return False
        await sql.execute_fetchall(_ENSURE, (guild_id,))
        await sql.execute_fetchall(
            "INSERT INTO rule_sets (guild_id, name, terms) VALUES (?, ?, ?)",
            (guild_id, name, terms),
        )
    return True


async def replace_rule_set(db: Database, guild_id: int, rule_set_id: int, terms: str) -> None:
    await db.write(
        "UPDATE rule_sets SET terms = ? WHERE guild_id = ? AND id = ?",
        (terms, guild_id, rule_set_id),
    )


async def delete_rule_set(db: Database, guild_id: int, rule_set_id: int) -> None:
    await db.write("DELETE FROM rule_sets WHERE guild_id = ? AND id = ?", (guild_id, rule_set_id))
