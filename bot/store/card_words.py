"""The people who chose to have cards written in words."""

from aiosqlite import Connection

from bot.store.database import Database


class CardWords:
    """They are few, so all are kept in memory, and a move need not read the database."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._user_ids: set[int] = set()

    def chosen_by(self, user_id: int) -> bool:
        return user_id in self._user_ids

    async def load(self) -> None:
        """Read the choices: at start-up, and again after an erasure has deleted some."""
        rows = await self._db.read("SELECT user_id FROM card_words")
        self._user_ids = {user_id for (user_id,) in rows}

    async def choose(self, user_id: int, guild_id: int, *, in_words: bool) -> None:
        """Save a choice, which holds in every server. `guild_id` is where it was made, or 0."""
        if in_words:
            await self._db.write("REPLACE INTO card_words VALUES (?, ?)", (user_id, guild_id))
            self._user_ids.add(user_id)
        else:
            await self._db.write("DELETE FROM card_words WHERE user_id = ?", (user_id,))
            self._user_ids.discard(user_id)


async def forget_person(sql: Connection, user_id: int) -> None:
    await sql.execute_fetchall("DELETE FROM card_words WHERE user_id = ?", (user_id,))
