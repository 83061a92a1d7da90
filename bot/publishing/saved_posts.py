"""One table's row of the `posts` table, kept in memory and saved whenever it changes."""

from typing import Any

from bot.publishing.context import PublishingContext
from bot.publishing.retry import log_failure
from bot.store import posts
from bot.store.posts import Posts
from bot.store.schema import StoreError


class SavedPosts:
    def __init__(self, table_id: int, current: Posts, context: PublishingContext) -> None:
        self.current = current
        self._table_id = table_id
        self._context = context

    def update(self, **changes: Any) -> None:  # noqa: ANN401 (as NamedTuple._replace)
        """Change some fields, and save in the background. Only a restart reads what is saved."""
        self.current = self.current._replace(**changes)
        self._context.tasks.start(self._save())

    async def _save(self) -> None:
        try:
            await posts.save(self._context.db, self._table_id, self.current)
        except StoreError as error:
            log_failure(f"Table {self._table_id}", "save a message's id", error)
