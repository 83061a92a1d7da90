"""Keeping one message true to the table, whatever order edits land in."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import discord

from bot.delivery.deck import Deck
from bot.delivery.errors import FAILED, describe, may_pass
from bot.delivery.wire import Reach
from bot.screens.layout import Layout, fingerprint
from bot.tables.chores import Chores, Timer
from bot.tables.live import LiveTable

log = logging.getLogger(__name__)

RETRY_SECONDS = (1, 2, 5, 15, 60, 300, 1800)


@dataclass(slots=True)
class _Drawing:
    table: object
    pictures: object
    fingerprint: int
    layout: Layout | None  # only until it is shown


class Mirror(ABC):
    def __init__(self, live: LiveTable, deck: Deck, chores: Chores) -> None:
        self.reach: Reach | None = None
        self._live = live
        self._deck = deck
        self._chores = chores
        self._shown: int | None = None  # a fingerprint, or None when there is no telling
        self._given_up_on: int | None = None
        self._drawing: _Drawing | None = None
        self._writing = 0
        self._writes = 0
        self._catching_up = False
        self._failures = 0
        self._retry: Timer | None = None

    def draw(self) -> Layout:
        """What the message should show now."""
        return self._latest().layout or self._draw()

    @abstractmethod
    def _draw(self) -> Layout: ...

    @abstractmethod
    async def _send(self) -> Layout | None:
        """Bring the message up to date, and give what was sent."""

    @abstractmethod
    def _at_rest(self) -> None:
        """Called when there is nothing left to send, or no way to send it."""

    @property
    def busy(self) -> bool:
        return bool(self._catching_up or self._writing or self._retry)

    @property
    def has_token(self) -> bool:
        return bool(self.reach and self.reach.token.alive)

    def refresh(self) -> None:
        """Changes made while an edit is on its way are merged into one more."""
        if not self.busy and self._behind():
            self._catching_up = True
            self._chores.start(self._catch_up())

    async def answer(self, send: Callable[[Layout], Awaitable[Reach]]) -> None:
        """Show the message as the answer to a press or command. This waits for no edit."""
        try:
            await self._answer(send)
        except discord.HTTPException as error:
            if not self._deck.withdraw_if_blamed(error):
                raise
            await self._answer(send)

    def adopt(self, reach: Reach) -> None:
        """A new token is a reason to try again at once."""
        self.reach = reach
        self._given_up_on, self._failures = None, 0
        if self._retry:
            self._retry.cancel()
            self._retry = None

    def _behind(self) -> bool:
        drawing = self._latest()
        if drawing.fingerprint in (self._shown, self._given_up_on):
            drawing.layout = None
            return False
        return True

    def _latest(self) -> _Drawing:
        drawing, table, pictures = self._drawing, self._live.table, self._deck.pictures
        if not drawing or drawing.table is not table or drawing.pictures is not pictures:
            layout = self._draw()
            drawing = self._drawing = _Drawing(table, pictures, fingerprint(layout), layout)
        return drawing

    async def _answer(self, send: Callable[[Layout], Awaitable[Reach]]) -> None:
        with self._write() as landed:
            layout = self.draw()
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
                tried, reach = self._latest().fingerprint, self.reach
                try:
                    with self._write() as landed:
                        landed(await self._send())
                    self._failures = 0
                except FAILED as error:
                    self._failed(error, tried if reach is self.reach else None)
        finally:
            self._catching_up = False
        if not self.busy:
            self._at_rest()

    def _failed(self, error: Exception, tried: int | None) -> None:
        table_id = self._live.table.id
        log.warning("Table %s: could not update its %s: %s", table_id, self, describe(error))
        self._deck.withdraw_if_blamed(error)
        if may_pass(error) and self._failures < len(RETRY_SECONDS):
            self._retry = self._chores.later(RETRY_SECONDS[self._failures], self._try_again)
            self._failures += 1
        else:
            self._given_up_on = tried

    async def _try_again(self) -> None:
        self._retry = None
        if not self._catching_up:
            self._catching_up = True
            await self._catch_up()
