"""Keeping one message true to what it shows, whatever order edits land in."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, TypeVar

import discord

from bot.languages import speaking
from bot.screens.layout import Layout, fingerprint
from bot.screens.pictures import Pictures
from bot.tasks import BackgroundTasks, Timer
from bot.transport.emoji import EmojiUploader
from bot.transport.errors import FAILED, describe, may_pass
from bot.transport.tokens import MessageHandle

log = logging.getLogger(__name__)

RETRY_SECONDS = (1, 2, 5, 15, 60, 300, 1800)

View = TypeVar("View")


@dataclass(slots=True)
class _Rendering:
    source: tuple[object, ...]
    fingerprint: int
    layout: Layout | None  # only until it is shown


class SyncedMessage(ABC, Generic[View]):
    def __init__(
        self, emoji: EmojiUploader, tasks: BackgroundTasks, at_rest: Callable[[], None]
    ) -> None:
        """`at_rest` is called when there is nothing left to send, or no way to send it."""
        self.handle: MessageHandle | None = None
        self._emoji = emoji
        self._tasks = tasks
        self._at_rest = at_rest
        self._shown: int | None = None  # a fingerprint, or None when there is no telling
        self._given_up_on: int | None = None
        self._rendering: _Rendering | None = None
        self._writing = 0
        self._writes = 0
        self._catching_up = False
        self._failures = 0
        self._retry: Timer | None = None

    @property
    @abstractmethod
    def _language(self) -> str: ...

    @abstractmethod
    def _view(self) -> View:
        """All that the message depends on. While that is equal, it is not rendered again."""

    @abstractmethod
    def _render(self, view: View, pictures: Pictures) -> Layout: ...

    @abstractmethod
    async def _send(self) -> Layout | None:
        """Bring the message up to date, and give what was sent."""

    @property
    def busy(self) -> bool:
        return bool(self._catching_up or self._writing or self._retry)

    @property
    def has_token(self) -> bool:
        return bool(self.handle and self.handle.token.alive)

    def layout(self) -> Layout:
        """What the message should show now."""
        if not (layout := self._latest().layout):
            with speaking(self._language):
                layout = self._render(self._view(), self._emoji.pictures)
        return layout

    def refresh(self) -> None:
        """Changes made while an edit is on its way are merged into one more."""
        if not self.busy and self._behind():
            self._catching_up = True
            self._tasks.start(self._catch_up())

    async def answer(self, send: Callable[[Layout], Awaitable[MessageHandle]]) -> None:
        """Show the message as the answer to a press or command. This waits for no edit."""
        try:
            await self._answer(send)
        except discord.HTTPException as error:
            if not self._emoji.withdraw_if_blamed(error):
                raise
            await self._answer(send)

    def adopt(self, handle: MessageHandle) -> None:
        self.handle = handle
        self.forget_failures()

    def forget_failures(self) -> None:
        """A new token, or the end of an outage, is a reason to try again at once."""
        self._given_up_on, self._failures = None, 0
        if self._retry:
            self._retry.cancel()
            self._retry = None

    def _behind(self) -> bool:
        rendering = self._latest()
        if rendering.fingerprint in (self._shown, self._given_up_on):
            rendering.layout = None
            return False
        return True

    def _latest(self) -> _Rendering:
        source = view, pictures, language = self._view(), self._emoji.pictures, self._language
        if not self._rendering or self._rendering.source != source:
            with speaking(language):
                layout = self._render(view, pictures)
            self._rendering = _Rendering(source, fingerprint(layout), layout)
        self._rendering.source = source  # or an equal, older view would be kept beside this one
        return self._rendering

    async def _answer(self, send: Callable[[Layout], Awaitable[MessageHandle]]) -> None:
        with self._write() as landed:
            layout = self.layout()
            self.adopt(await send(layout))
            landed(layout)

    @contextmanager
    def _write(self) -> Iterator[Callable[[Layout | None], None]]:
        """Of two writes that overlap, either may land last, so neither counts as shown."""
        alone = not self._writing
        self._writing += 1
        self._writes += 1
        mine, self._shown = self._writes, None

        def landed(layout: Layout | None) -> None:
            sure = alone and self._writes == mine
            self._shown = fingerprint(layout) if layout and sure else None

        try:
            yield landed
        finally:
            self._writing -= 1

    async def _catch_up(self) -> None:
        try:
            # An answer on its way is followed by a refresh of its own.
            while not self._writing and not self._retry and self._behind():
                tried, handle = self._latest().fingerprint, self.handle
                try:
                    with self._write() as landed:
                        landed(await self._send())
                    self._failures = 0
                except FAILED as error:
                    self._failed(error, tried if handle is self.handle else None)
        finally:
            self._catching_up = False
        self._at_rest()

    def _failed(self, error: Exception, tried: int | None) -> None:
        log.warning("%s could not be updated: %s", self, describe(error))
        self._emoji.withdraw_if_blamed(error)
        if may_pass(error) and self._failures < len(RETRY_SECONDS):
            self._retry = self._tasks.later(RETRY_SECONDS[self._failures], self._try_again)
            self._failures += 1
        else:
            self._given_up_on = tried

    async def _try_again(self) -> None:
        self._retry = None
        if not self._catching_up:
            self._catching_up = True
            await self._catch_up()
