"""Keeping one message up to date, in whatever order its edits and answers reach Discord."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

import discord

from bot.publishing.renderer import Content, Rendered, Renderer
from bot.publishing.retry import LoopGroup, RetryLoop
from bot.screens.layout import Layout
from bot.transport.emoji import EmojiUploader
from bot.transport.errors import FAILED
from bot.transport.tokens import MessageHandle

# Writes the message, and returns what it now shows, or None if that is not known.
Write = Callable[[], Awaitable[Rendered | None]]


class Writes:
    """What a message is known to show, judging by the writes that were made to it."""

    def __init__(self) -> None:
        self.shown: int | None = None  # a fingerprint, or None if it is not known
        self.under_way = 0
        self._begun = 0

    async def make(self, write: Write) -> None:
        """Make a write. If it overlaps another, either may land last, so neither counts."""
        began_alone = self.under_way == 0
        self.shown = None
        self.under_way += 1
        self._begun += 1
        number = self._begun
        try:
            written = await write()
        finally:
            self.under_way -= 1
        if written and began_alone and number == self._begun:
            self.shown = written.fingerprint


class Update(NamedTuple):
    """One update of a message. If it is given up on, new content or a new token is still tried."""

    fingerprint: int
    handle: MessageHandle | None


class SyncedMessage:
    """Decides when a message needs sending. Whoever owns it says how that is done."""

    def __init__(
        self,
        content: Content[Any],
        emoji: EmojiUploader,
        loops: LoopGroup,
        *,
        action: str,
        can_send: Callable[[], bool],
        send: Write,
    ) -> None:
        self.handle: MessageHandle | None = None
        self.should_repost = False  # to the bottom of the channel. `send` sets this back.
        self.renderer = Renderer(content, emoji)
        self.writes = Writes()
        self.loop = RetryLoop(loops, action, self._next_update, self._update)
        self._emoji = emoji
        self._can_send = can_send
        self._send = send

    @property
    def busy(self) -> bool:
        """Whether an answer or an edit is on its way, or is to be tried again."""
        return self.writes.under_way > 0 or self.loop.busy

    @property
    def has_token(self) -> bool:
        return self.handle is not None and self.handle.token.alive

    def use_handle(self, handle: MessageHandle) -> None:
        """Edit through this handle from now on. Its token may work where the last one failed."""
        self.handle = handle
        self.loop.forget_failures()

    async def answer(self, send: Callable[[Layout], Awaitable[object]]) -> None:
        """Show the message as the answer to a request, without waiting for any edit.

        If Discord refuses one of its pictures, it is sent again in text.
        """

        async def write() -> Rendered:
            rendered = self.renderer.current()
            await send(rendered.layout)
            return rendered

        try:
            await self.writes.make(write)
        except discord.HTTPException as error:
            if not self._emoji.withdraw_if_blamed(error):
                raise
            await self.writes.make(write)

    def _next_update(self) -> Update | None:
        # An answer that is on its way will be followed by a refresh of its own.
        if self.writes.under_way or not self._can_send():
            return None
        wanted = self.renderer.fingerprint()
        if wanted == self.writes.shown and not self.should_repost:
            self.renderer.free_layout()
            return None
        return Update(wanted, self.handle)

    async def _update(self, _update: Update) -> None:
        try:
            await self.writes.make(self._send)
        except FAILED as error:
            self._emoji.withdraw_if_blamed(error)
            raise
