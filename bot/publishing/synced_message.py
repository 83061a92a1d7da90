"""Keeping one message up to date, in whatever order its edits and answers reach Discord."""

from abc import abstractmethod
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, Protocol, TypeVar

import discord

from bot.languages import speaking
from bot.publishing.retry import Job, LoopGroup
from bot.screens.layout import Layout, fingerprint
from bot.screens.pictures import Pictures
from bot.transport.emoji import EmojiUploader
from bot.transport.errors import FAILED
from bot.transport.tokens import MessageHandle

View = TypeVar("View")


class Content(Protocol[View]):
    """What one message shows."""

    @property
    def language(self) -> str: ...

    def view(self) -> View:
        """Return all that the message depends on. An equal view is not rendered again."""

    def render(self, view: View, pictures: Pictures) -> Layout: ...


class Rendered(NamedTuple):
    layout: Layout
    fingerprint: int


class Renderer:
    def __init__(self, content: Content[Any], emoji: EmojiUploader) -> None:
        self._content = content
        self._emoji = emoji
        self._inputs: tuple[object, Pictures, str] | None = None
        self._fingerprint = 0
        self._layout: Layout | None = None

    def fingerprint(self) -> int:
        """Return the fingerprint of what the message should show now."""
        inputs = self._content.view(), self._emoji.pictures, self._content.language
        if inputs != self._inputs:
            self._render(*inputs)
        # Take the new inputs even if they are equal, so that an older view can be freed.
        self._inputs = inputs
        return self._fingerprint

    def current(self) -> Rendered:
        """Return what the message should show now."""
        self.fingerprint()
        layout = self._layout
        if layout is None:
            content = self._content
            layout = self._render(content.view(), self._emoji.pictures, content.language)
        return Rendered(layout, self._fingerprint)

    def free_layout(self) -> None:
        """Keep only the fingerprint of a layout that has been shown, to save memory."""
        self._layout = None

    def _render(self, view: object, pictures: Pictures, language: str) -> Layout:
        with speaking(language):
            layout = self._content.render(view, pictures)
        self._layout = layout
        self._fingerprint = fingerprint(layout)
        return layout


# Writes the message, and returns what it now shows, or None if that is not known.
Write = Callable[[], Awaitable[Rendered | None]]


class Update(NamedTuple):
    """One update of a message. If it is given up on, new content or a new token is still tried."""

    fingerprint: int
    handle: MessageHandle | None


class SyncedMessage(Job[Update]):
    """Decides when a message needs sending. A subclass says how that is done."""

    def __init__(self, content: Content[Any], emoji: EmojiUploader, loops: LoopGroup) -> None:
        self.handle: MessageHandle | None = None
        self.shown: int | None = None  # the fingerprint of what it shows, if that is known
        self.should_repost = False  # to the bottom of the channel. `_send` sets this back.
        self.loop = loops.add(self)
        self._renderer = Renderer(content, emoji)
        self._emoji = emoji
        self._tasks = loops.tasks
        self._writes_begun = 0
        self._writes_under_way = 0

    @property
    def busy(self) -> bool:
        """Whether an answer or an edit is on its way, or is to be tried again."""
        return self._writes_under_way > 0 or self.loop.busy

    @property
    def has_token(self) -> bool:
        return self.handle is not None and self.handle.token.alive

    def current(self) -> Rendered:
        """What the message should show now."""
        return self._renderer.current()

    async def write(self, write: Write) -> None:
        """Make a write. If it overlaps another, either may land last, so neither counts."""
        began_alone = self._writes_under_way == 0
        self.shown = None
        self._writes_under_way += 1
        self._writes_begun += 1
        number = self._writes_begun
        try:
            written = await write()
        finally:
            self._writes_under_way -= 1
        if written and began_alone and number == self._writes_begun:
            self.shown = written.fingerprint

    def next_work(self) -> Update | None:
        # An answer that is on its way will be followed by a refresh of its own.
        if self._writes_under_way or not self._can_send():
            return None
        wanted = self._renderer.fingerprint()
        if wanted == self.shown and not self.should_repost:
            self._renderer.free_layout()
            return None
        return Update(wanted, self.handle)

    async def attempt(self, _update: Update) -> None:
        try:
            await self.write(self._send)
        except FAILED as error:
            self._emoji.withdraw_if_blamed(error)
            raise

    @abstractmethod
    def _can_send(self) -> bool:
        """Whether there is any way to reach the message now."""

    @abstractmethod
    async def _send(self) -> Rendered | None:
        """Bring the message up to date, and return what it now shows if that is known."""

    def _edit_through(self, handle: MessageHandle) -> None:
        """Use this handle from now on. Its token may work where the last one failed."""
        self.handle = handle
        self.loop.forget_failures()

    async def _answer_with(self, send: Callable[[Layout], Awaitable[object]]) -> None:
        """Show the message as the answer to a request, without waiting for any edit.

        If Discord refuses one of its pictures, it is sent again in text.
        """

        async def write() -> Rendered:
            rendered = self.current()
            await send(rendered.layout)
            return rendered

        try:
            await self.write(write)
        except discord.HTTPException as error:
            if not self._emoji.withdraw_if_blamed(error):
                raise
            await self.write(write)
