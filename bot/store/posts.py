"""The ids of each table's public messages, saved so that the bot finds them after a restart."""

import json
from typing import NamedTuple

from bot.store.database import Database


class Posts(NamedTuple):
    message_id: int | None = None  # the table's own message
    mention_id: int | None = None  # the "your turn" mention, until it is deleted
    mention_turn: int = 0  # the last turn that had its one mention
    mention_move: int = 0  # the move number at that mention. The next move deletes it.
    invitation_ids: tuple[int, ...] = ()  # until the lobby ends


async def load_all(db: Database) -> dict[int, Posts]:
    """Return every table's posts, by table id."""
    rows = await db.read(f"SELECT table_id, {', '.join(Posts._fields)} FROM posts")
    return {
        table_id: Posts(*posts)._replace(invitation_ids=tuple(json.loads(invitation_ids)))
        for table_id, *posts, invitation_ids in rows
    }


async def save(db: Database, table_id: int, posts: Posts) -> None:
    """Save a table's posts. If the table has been deleted meanwhile, nothing is saved."""
    await db.write_with_others(
        # CROSS JOIN keeps the rows in order, so the later of two saves for one table wins.
        "REPLACE INTO posts SELECT id, guild_id, column1, column2, column3, column4, column5"
        " FROM {rows} CROSS JOIN tables ON id = column6",
        (*posts[:-1], json.dumps(posts.invitation_ids), table_id),
    )
