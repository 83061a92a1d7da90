"""A public message: edited by token where one reaches it, and posted again when it has to be."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial

import discord

from bot.languages import speaking
from bot.publishing.posting import Poster
from bot.publishing.synced_message import SyncedMessage, View
from bot.screens.confirmations import moved_screen
from bot.screens.layout import Layout
from bot.store.schema import StoreError
from bot.tasks import BackgroundTasks
from bot.transport.emoji import EmojiUploader
from bot.transport.errors import FAILED, Code
from bot.transport.request import Request
from bot.transport.tokens import MessageHandle


class PublicMessage(SyncedMessage[View]):
    def __init__(
        self,
        poster: Poster,
        message_id: int | None,
        emoji: EmojiUploader,
        tasks: BackgroundTasks,
        at_rest: Callable[[], None],
    ) -> None:
        super().__init__(emoji, tasks, at_rest)
        self.message_id = message_id
        self.moving = False  # to the bottom of the channel, at the next refresh
        self._poster = poster

    def __str__(self) -> str:
        return f"{self._poster.owner}: its public message"

    @abstractmethod
    def _placed(self) -> None:
        """It has a new id."""

    @abstractmethod
    async def _lose_channel(self) -> None:
        """The channel went while the bot was not listening."""

    async def reply_with(self, request: Request) -> None:
        """Post it as the answer to a request, in place of any earlier one."""
        await self.answer(partial(request.reply, private=False))

    async def answer_press(self, request: Request, *, update: bool = True) -> None:
        """Either answer gives a token that reaches the message."""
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
        """Of two in the channel, the newer is the live one and the other is deleted."""
        if self.message_id and message_id < self.message_id:
            self._tasks.start(self._poster.delete(message_id, handle))
            return False
        if message_id != self.message_id:
            if self.message_id:
                self._tasks.start(self._poster.delete(self.message_id, self.handle))
            self.message_id, self.handle, self._shown, self.moving = message_id, handle, None, False
            self._placed()
        return True

    def _behind(self) -> bool:
        return self.moving or super()._behind()

    async def _send(self) -> Layout | None:
        try:
            return await self._move_or_edit()
        except discord.HTTPException as error:
            if error.code != Code.UNKNOWN_CHANNEL:
                raise
            try:
                await self._lose_channel()
            except StoreError:
                raise error from None
        return self.layout()

    async def _move_or_edit(self) -> Layout | None:
        moving, self.moving = self.moving, False
        if not self.message_id:
            # A kill can fall between posting it and recording where. Discord then gives back
            # the earlier one, so there is no telling what it shows.
            self._take(*await self._poster.post(self.layout(), self._poster.nonce()))
            return None
        if moving:
            try:
                return await self._post()
            except FAILED as error:
                self._poster.note("move down", error)
        if self.handle and self.has_token:
            try:
                await self.handle.edit(layout := self.layout())
            except FAILED as error:
                self._poster.note("edit by token", error)
            else:
                return layout
        return await self._edit_in_channel(self.message_id)

    async def _edit_in_channel(self, message_id: int) -> Layout | None:
        try:
            await self._poster.channel.edit(message_id, layout := self.layout())
        except discord.HTTPException as error:
            # Deleted, archived, too old or forbidden: a new message may work where this one won't.
            stuck = (Code.UNKNOWN_MESSAGE, Code.THREAD_ARCHIVED, Code.TOO_MANY_OLD_EDITS)
            if error.code not in stuck and error.status != 403:
                raise
            self._poster.note("edit, so will repost", error)
            return await self._post() if message_id == self.message_id else None
        return layout

    async def _post(self) -> Layout | None:
        layout = self.layout()
        self._take(*await self._poster.post(layout))
        return layout
