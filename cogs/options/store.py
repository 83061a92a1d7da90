"""A server's default terms, and the rule sets that it has saved."""

from collections.abc import Callable

from bot.store.database import Database
from bot.store.servers import ENSURE_SERVER

MOST_RULE_SETS = 5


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
        await sql.execute_fetchall(ENSURE_SERVER, (guild_id,))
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


async def edit_terms(db: Database, guild_id: int, edit: Callable[[str | None], str]) -> None:
    """Change the server's usual terms, in one transaction so that two managers' edits both hold."""
    async with db.transaction() as sql:
        [(saved,)] = await sql.execute_fetchall(
            "SELECT (SELECT terms FROM servers WHERE guild_id = ?)", (guild_id,)
        )
        terms = edit(saved)
        await sql.execute_fetchall(ENSURE_SERVER, (guild_id,))
        await sql.execute_fetchall(
            "UPDATE servers SET terms = ? WHERE guild_id = ?", (terms, guild_id)
        )
