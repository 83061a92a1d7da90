"""A table's channel: posting and deleting there, and knowing whether people have chatted."""

import logging
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import discord

from bot.screens.layout import Layout, Mention
from bot.store import posts
from bot.store.database import Database
from bot.store.posts import Posts
from bot.store.schema import StoreError
from bot.tables.live import LiveTable
from bot.transport.api import Api
from bot.transport.channels import Channel
from bot.transport.errors import FAILED, Code, code_of, describe, may_pass
from bot.transport.tokens import MessageHandle, Token

log = logging.getLogger(__name__)


class TableChannel:
    def __init__(self, live: LiveTable, api: Api, db: Database, saved: Posts) -> None:
        self.posts = saved
        self.token: Token | None = None  # the newest, from any press at this table
        self._live = live
        self._api = api
        self._db = db
        self._own = deque([saved.mention_id or 0], maxlen=12)
        self._chat: deque[int] = deque(maxlen=3)

    @property
    def channel(self) -> Channel:
        return Channel(self._api, self._live.table.channel_id)

    def saw(self, last_message_id: int) -> None:
        if last_message_id not in self._own and last_message_id not in self._chat:
            self._chat.append(last_message_id)

    def claim(self, message_ids: Iterable[int]) -> None:
        """These are the bot's own. A press can report one before its id is known."""
        for message_id in message_ids:
            self._own.append(message_id)
            if message_id in self._chat:
                self._chat.remove(message_id)

    def buries(self, message_id: int) -> bool:
        return max(self._chat, default=0) > message_id

    async def post(
        self, message: Layout | Mention, nonce: str | None = None
    ) -> tuple[int, MessageHandle | None]:
        """By token only if the channel refuses, as a follow-up is shown as a reply to something."""
        handle = None
        try:
            message_id = await self.channel.post(message, nonce)
        except discord.HTTPException as error:
            gone = error.code == Code.UNKNOWN_CHANNEL
            if gone or may_pass(error) or not (self.token and self.token.alive):
                raise
            self.note("post, so will use a token", error)
            handle = await self.token.post(message, private=False)
            message_id = handle.message_id
        self.claim([message_id])
        return message_id, handle

    async def mention(
        self, mention: Mention, nonce: str, table: MessageHandle | None
    ) -> tuple[int, MessageHandle | None]:
        """As a reply to the table where its token allows, which spares the global limit."""
        # Once this is the channel's last message, no press can tell what came before it.
        with suppress(*FAILED):
            self.saw(await self.channel.last_message_id())
        if table and table.original and table.token.alive:
            handle = await table.token.post(mention, private=False)
            self.claim([handle.message_id])
            return handle.message_id, handle
        return await self.post(mention, nonce)

    async def delete(self, message_id: int, handle: MessageHandle | None) -> None:
        """At best effort: a message left behind does no harm, as its buttons are still checked."""
        if handle and handle.token.alive:
            try:
                return await handle.delete()
            except FAILED as error:
                if code_of(error) == Code.UNKNOWN_MESSAGE:
                    return None
        try:
            await self.channel.delete(message_id)
        except FAILED as error:
            if code_of(error) != Code.UNKNOWN_MESSAGE:
                self.note("delete a message", error)
        return None

    def record(self, **changes: Any) -> None:  # noqa: ANN401 (as NamedTuple._replace)
        self.posts = self.posts._replace(**changes)

    async def save(self) -> None:
        """For after a restart. Play does not depend on it."""
        try:
            await posts.save(self._db, self._live.table.id, self.posts)
        except StoreError as error:
            log.warning("Table %s: could not save a message's id: %s", self._live.table.id, error)

    def note(self, attempt: str, error: Exception) -> None:
        log.warning("Table %s: could not %s: %s", self._live.table.id, attempt, describe(error))
