"""Keeping one message true to the table, whatever order edits land in."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

import discord

from bot.delivery.deck import Deck
from bot.delivery.errors import FAILED, describe, may_pass
from bot.delivery.wire import Reach
from bot.screens.layout import Layout
from bot.tables.chores import Chores, Timer
from bot.tables.live import LiveTable

log = logging.getLogger(__name__)

RETRY_SECONDS = (1, 2, 5, 15, 60, 300, 1800)


class Mirror(ABC):
    def __init__(self, live: LiveTable, deck: Deck, chores: Chores) -> None:
        self.reach: Reach | None = None
        self._live = live
        self._deck = deck
        self._chores = chores
        self._shown: Layout | None = None  # None when there is no telling
        self._given_up_on: Layout | None = None
        self._writing = 0
        self._writes = 0
        self._catching_up = False
        self._failures = 0
        self._retry: Timer | None = None

    @abstractmethod
    def draw(self) -> Layout:
        """What the message should show now."""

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
        return self.draw() not in (self._shown, self._given_up_on)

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
            self._shown = layout if alone and self._writes == mine else None

        try:
            yield landed
        finally:
            self._writing -= 1

    async def _catch_up(self) -> None:
        try:
            # An answer on its way is followed by a refresh of its own.
            while not self._writing and not self._retry and self._behind():
                tried, reach = self.draw(), self.reach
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

    def _failed(self, error: Exception, tried: Layout | None) -> None:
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
