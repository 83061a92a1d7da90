"""The public table: edited by token where one reaches it, and reposted when it has to be."""

import time
from collections.abc import Callable
from functools import partial

import discord

from bot.languages import speaking
from bot.publishing.synced_message import SyncedMessage
from bot.publishing.table_channel import TableChannel
from bot.screens.layout import Layout
from bot.screens.pictures import Pictures
from bot.screens.table import moved_screen, table_screen
from bot.store.schema import StoreError
from bot.tables.live import LiveTable
from bot.tables.seating import lose_channel
from bot.tables.seats import Ending
from bot.tables.views import TableView
from bot.tasks import BackgroundTasks
from bot.transport.emoji import EmojiUploader
from bot.transport.errors import FAILED, Code, code_of
from bot.transport.request import Request
from bot.transport.tokens import MessageHandle, now

OLD_SECONDS = 3600
FOLLOW_SECONDS = 60


class TableMessage(SyncedMessage[TableView]):
    def __init__(
        self,
        live: LiveTable,
        emoji: EmojiUploader,
        tasks: BackgroundTasks,
        channel: TableChannel,
        at_rest: Callable[[], None],
    ) -> None:
        super().__init__(emoji, tasks, at_rest)
        self._live = live
        self._channel = channel
        self._moving = False
        self._placed_at = time.monotonic()

    def __str__(self) -> str:
        return f"Table {self._live.table.id}: its public message"

    @property
    def message_id(self) -> int | None:
        return self._channel.posts.message_id

    def follow_chat(self, *, at_once: bool) -> None:
        """It also moves when so old that Discord would ration edits to it through the channel."""
        if self.message_id and (at_once or time.monotonic() - self._placed_at >= FOLLOW_SECONDS):
            age = now() - discord.utils.snowflake_time(self.message_id).timestamp()
            rationed = at_once and not self.has_token and age > OLD_SECONDS
            self._moving |= rationed or self._channel.buries(self.message_id)

    async def reply_with(self, request: Request) -> None:
        """Post the table as the answer to a request, in place of any earlier one."""
        await self.answer(partial(request.reply, private=False))

    async def answer_press(self, request: Request, *, update: bool = True) -> None:
        """Either answer gives a token that reaches the table."""
        if request.on_private:
            await request.defer()
        elif request.message_id < (self.message_id or 0):
            with speaking(self._language):
                await request.update(moved_screen())
        elif update:
            await self.answer(request.update)
        else:
            await request.defer()
            if pressed := request.pressed:
                self.adopt(pressed)

    def adopt(self, handle: MessageHandle) -> None:
        if self._take(handle.message_id, handle):
            super().adopt(handle)

    def _take(self, message_id: int, handle: MessageHandle | None) -> bool:
        """Of two tables in the channel, the newer is the live one and the other is deleted."""
        if self.message_id and message_id < self.message_id:
            self._tasks.start(self._channel.delete(message_id, handle))
            return False
        if message_id != self.message_id:
            if self.message_id:
                self._tasks.start(self._channel.delete(self.message_id, self.handle))
            self._channel.record(message_id=message_id)
            self._tasks.start(self._channel.save())
            self.handle, self._shown = handle, None
            self._moving, self._placed_at = False, time.monotonic()
        return True

    @property
    def _language(self) -> str:
        return self._live.table.language

    def _view(self) -> TableView:
        return self._live.view

    def _render(self, view: TableView, pictures: Pictures) -> Layout:
        return table_screen(view, pictures)

    def _behind(self) -> bool:
        if self._live.table.ending is Ending.CHANNEL_GONE:
            return False
        return self._moving or super()._behind()

    async def _send(self) -> Layout | None:
        moving, self._moving = self._moving, False
        if not self.message_id:
            return await self._post()
        if moving:
            self._placed_at = time.monotonic()
            try:
                return await self._post()
            except FAILED as error:
                self._channel.note("move down", error)
        if self.handle and self.has_token:
            try:
                await self.handle.edit(layout := self.layout())
            except FAILED as error:
                self._channel.note("edit by token", error)
            else:
                return layout
        return await self._edit_in_channel(self.message_id)

    async def _edit_in_channel(self, message_id: int) -> Layout | None:
        try:
            await self._channel.channel.edit(message_id, layout := self.layout())
        except discord.HTTPException as error:
            # Deleted, archived, too old or forbidden: a new message may work where this one won't.
            stuck = (Code.UNKNOWN_MESSAGE, Code.THREAD_ARCHIVED, Code.TOO_MANY_OLD_EDITS)
            if error.code == Code.UNKNOWN_CHANNEL:
                return await self._close(error)
            if error.code not in stuck and error.status != 403:
                raise
            self._channel.note("edit, so will repost", error)
            return await self._post() if message_id == self.message_id else None
        return layout

    async def _post(self) -> Layout | None:
        layout = self.layout()
        try:
            self._take(*await self._channel.post(layout))
        except FAILED as error:
            if code_of(error) != Code.UNKNOWN_CHANNEL:
                raise
            return await self._close(error)
        return layout

    async def _close(self, cause: Exception) -> Layout | None:
        """The channel went while the bot was not listening."""
        try:
            await self._live.change(lose_channel)
        except StoreError:
            raise cause from None
        return self.layout()
