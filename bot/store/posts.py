"""Where each table's public messages sit, for after a restart."""

from typing import NamedTuple

from bot.store.database import Database


class Posts(NamedTuple):
    message_id: int | None = None
    mention_id: int | None = None
    mention_turn: int = 0  # the last turn that had its one mention
    mention_move: int = 0


async def load_all(db: Database) -> dict[int, Posts]:
    rows = await db.read(f"SELECT table_id, {', '.join(Posts._fields)} FROM posts")
    return {table_id: Posts(*posts) for table_id, *posts in rows}


async def save(db: Database, table_id: int, posts: Posts) -> None:
    """Nothing is kept for a table that has gone meanwhile."""
    await db.write_with_others(
        # CROSS keeps the rows in their order, so that of two for one table the later stays.
        "REPLACE INTO posts SELECT id, guild_id, column1, column2, column3, column4"
        " FROM {rows} CROSS JOIN tables ON id = column5",
        (*posts, table_id),
    )
