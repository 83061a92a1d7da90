"""A public message, which is edited where it is if possible and otherwise posted again."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Protocol

import discord

from bot.languages import speaking
from bot.publishing.poster import Posted, Poster
from bot.publishing.retry import LoopGroup
from bot.publishing.synced_message import Content, Rendered, SyncedMessage, View
from bot.screens.confirmations import moved_screen
from bot.screens.layout import Layout
from bot.transport.emoji import EmojiUploader
from bot.transport.errors import FAILED, Code, blocks_editing
from bot.transport.request import Request
from bot.transport.tokens import MessageHandle


class PublicContent(Content[View], Protocol[View]):
    """What a public message shows, and what its table or tournament is told about it."""

    # Whether a restart posts the message again, in case a repost was cut short.
    reposts_after_restart: bool

    def is_in_channel(self) -> bool:
        """Whether the message still belongs in the channel that it was made for."""

    def on_posted(self, message_id: int) -> None:
        """Save the id that the message has from now on."""

    async def on_channel_gone(self) -> None:
        """Deal with the channel having been deleted while the bot was not listening."""


class PublicMessage(SyncedMessage):
    action = "update its public message"

    def __init__(
        self,
        content: PublicContent[Any],
        message_id: int | None,
        poster: Poster,
        emoji: EmojiUploader,
        loops: LoopGroup,
    ) -> None:
        self.message_id = message_id
        super().__init__(content, emoji, loops)
        self._content = content
        self._poster = poster

    def is_in_channel(self) -> bool:
        return self._content.is_in_channel()

    def repost_at_next_refresh(self) -> None:
        """Have the next refresh post the message again, at the bottom of its channel."""
        self.should_repost = True

    async def reply_with(self, request: Request) -> None:
        """Post the message as the answer to a request, in place of any earlier copy."""
        await self._answer(partial(request.reply, private=False))

    async def answer_press(self, request: Request, *, update: bool = True) -> None:
        """Answer a press by updating the message, or by only acknowledging the press.

        Either answer gives a token that reaches the message. An old copy says that it has moved,
        unless it can take the place of a newer one that is out of reach.
        """
        if request.on_private:
            await request.defer()
            return
        if self._is_old_copy(request.message_id) and self._may_go_back_to(request.message_id):
            self.message_id = None  # the answer makes the pressed copy the present one
        if self._is_old_copy(request.message_id):
            # The answer may turn out to be a new copy, which leaves the old one out of reach.
            await request.post_table_if_due()
            if not request.posted:
                with speaking(self._content.language):
                    await request.update(moved_screen())
            return
        request.skip_table()
        if update:
            await self._answer(request.update)
        else:
            await request.defer()
            if request.pressed:
                self._use_handle(request.pressed)

    def _can_send(self) -> bool:
        if not self._content.is_in_channel():
            return False
        return self._poster.channel.place.channel_calls or self.has_token

    async def _answer(self, send: Callable[[Layout], Awaitable[MessageHandle]]) -> None:
        async def send_and_keep_handle(layout: Layout) -> None:
            self._use_handle(await send(layout))

        await self._answer_with(send_and_keep_handle)

    def _is_old_copy(self, message_id: int) -> bool:
        return self.message_id is not None and message_id < self.message_id

    def _may_go_back_to(self, message_id: int) -> bool:
        """Whether nothing can edit the present copy, and this older one is still in sight."""
        if self._poster.channel.place.channel_calls or self.has_token:
            return False
        return not self._poster.chat.has_buried(message_id)

    def _use_handle(self, handle: MessageHandle) -> None:
        self._keep_newer(Posted(handle.message_id, handle))
        if handle.message_id == self.message_id:
            self._edit_through(handle)
            if handle.original:
                self._poster.prefer(handle.token)

    def _keep_newer(self, copy: Posted) -> None:
        """Of this copy and the present one, keep the newer and delete the other."""
        if copy.message_id == self.message_id:
            return
        if self._is_old_copy(copy.message_id):
            self._tasks.start(self._poster.delete(copy.message_id, copy.handle))
            return
        if self.message_id:
            self._tasks.start(self._poster.delete(self.message_id, self.handle))
        self.message_id = copy.message_id
        self.handle = copy.handle
        self.shown = None
        self.should_repost = False
        self._content.on_posted(copy.message_id)

    async def _send(self) -> Rendered | None:
        try:
            return await self._post_or_edit()
        except discord.HTTPException as error:
            if error.code != Code.UNKNOWN_CHANNEL:
                raise
        await self._content.on_channel_gone()
        # There is nowhere left to show it, so it counts as shown.
        return self.current()

    async def _post_or_edit(self) -> Rendered | None:
        """Try each way of updating the message in turn, until one works."""
        should_repost = self.should_repost
        self.should_repost = False
        if not self.message_id:
            await self._post_first_copy()
            return None
        # A copy posted by token would show as a reply to the one that it replaces.
        if should_repost and self._poster.channel.place.channel_calls:
            try:
                return await self._repost()
            except FAILED as error:
                self._poster.log_failure("repost", error)
        handle = self.handle
        if handle and handle.token.alive:
            rendered = self.current()
            try:
                await handle.edit(rendered.layout)
                return rendered
            except FAILED as error:
                self._poster.log_failure("edit by token", error)
        return await self._edit_through_channel(self.message_id)

    async def _edit_through_channel(self, message_id: int) -> Rendered | None:
        rendered = self.current()
        try:
            await self._poster.channel.edit(message_id, rendered.layout)
            return rendered
        except discord.HTTPException as error:
            if not blocks_editing(error):
                raise
            self._poster.log_failure("edit, so will repost", error)
        if message_id != self.message_id:
            return None  # an answer has posted a new copy meanwhile
        return await self._repost()

    async def _post_first_copy(self) -> None:
        """Post the message with a nonce, in case the bot is killed before it has saved the id.

        After the restart Discord gives back the earlier post, so what it shows is not known.
        """
        layout = self.current().layout
        self._keep_newer(await self._poster.post(layout, self._poster.nonce()))

    async def _repost(self) -> Rendered | None:
        if self._content.reposts_after_restart:
            await self._repost_repeatably()
            return None
        rendered = self.current()
        self._keep_newer(await self._poster.post(rendered.layout))
        return rendered

    async def _repost_repeatably(self) -> None:
        """Post a new copy and delete the old one, in a way that a restart can safely repeat.

        The old id stays saved until that copy is gone, so a restart uses the same nonce. Discord
        then gives back the earlier post, so what it shows is not known.
        """
        old_id, old_handle = self.message_id, self.handle
        layout = self.current().layout
        copy = await self._poster.post(layout, self._poster.nonce("after", old_id))
        if old_id:
            await self._poster.delete(old_id, old_handle)
        if self.message_id == old_id:
            self.message_id = None
        self._keep_newer(copy)
