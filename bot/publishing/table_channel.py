"""A table's channel: where its messages sit, and whether people have chatted since."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from bot.publishing.posting import Posted, Poster
from bot.screens.layout import Layout, Mention
from bot.store import posts
from bot.store.database import Database
from bot.store.posts import Posts
from bot.store.schema import StoreError
from bot.tasks import BackgroundTasks
from bot.transport.channels import Channel
from bot.transport.errors import FAILED
from bot.transport.tokens import MessageHandle

log = logging.getLogger(__name__)

OWN_REMEMBERED = 12
CHAT_REMEMBERED = 3


class TableChannel(Poster):
    def __init__(
        self, table_id: int, channel: Channel, tasks: BackgroundTasks, db: Database, saved: Posts
    ) -> None:
        super().__init__(f"Table {table_id}", channel, tasks)
        self.posts = saved
        self._table_id = table_id
        self._db = db
        self._own = [saved.mention_id or 0]
        self._chat: list[int] = []

    def saw(self, last_message_id: int) -> None:
        if last_message_id not in self._own:
            self._chat = sorted({*self._chat, last_message_id})[-CHAT_REMEMBERED:]

    def claim(self, message_ids: Iterable[int]) -> None:
        """These are the bot's own. A press can report one before its id is known."""
        for message_id in message_ids:
            self._own = [*self._own, message_id][-OWN_REMEMBERED:]
            self._chat = [other for other in self._chat if other != message_id]

    def buries(self, message_id: int) -> bool:
        return max(self._chat, default=0) > message_id

    async def post(self, message: Layout | Mention, nonce: str | None = None) -> Posted:
        posted = await super().post(message, nonce)
        self.claim(posted[:1])
        return posted

    async def mention(
        self, mention: Mention, nonce: str, table: MessageHandle | None = None
    ) -> Posted:
        """As a reply to the table where its token allows, which spares the global limit."""
        # Once this is the channel's last message, no press can tell what came before it.
        with suppress(*FAILED):
            self.saw(await self.channel.last_message_id())
        if table and table.original and table.token.alive:
            handle = await table.token.post(mention, private=False)
            self.claim([handle.message_id])
            return handle.message_id, handle
        return await self.post(mention, nonce)

    def record(self, **changes: Any) -> None:  # noqa: ANN401 (as NamedTuple._replace)
        self.posts = self.posts._replace(**changes)

    async def save(self) -> None:
        """For after a restart. Play does not depend on it."""
        try:
            await posts.save(self._db, self._table_id, self.posts)
        except StoreError as error:
            log.warning("%s: could not save a message's id: %s", self.owner, error)
