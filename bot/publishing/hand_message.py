"""One person's private hand. Only a live token can reach it."""

from collections.abc import Callable
from contextlib import suppress

import discord

from bot.engine.cards import Card
from bot.languages import ENGLISH
from bot.publishing.synced_message import SyncedMessage
from bot.screens.hand import hand_screen, is_lit, suit_picker
from bot.screens.layout import Layout
from bot.screens.pictures import Pictures
from bot.tables.live import LiveTable
from bot.tables.table import Table
from bot.tables.views import own_view
from bot.tasks import BackgroundTasks
from bot.transport.emoji import EmojiUploader
from bot.transport.errors import FAILED, Code
from bot.transport.request import Request
from bot.transport.tokens import MessageHandle


class HandMessage(SyncedMessage[Table]):
    def __init__(
        self,
        live: LiveTable,
        emoji: EmojiUploader,
        tasks: BackgroundTasks,
        user_id: int,
        at_rest: Callable[[], None],
    ) -> None:
        super().__init__(emoji, tasks, at_rest)
        self._live = live
        self._user_id = user_id
        self._note: tuple[str, Layout] | None = None  # kept while the hand under it is unchanged
        self._eight: tuple[Card, int] | None = None  # waiting for its suit, at this move number

    def __str__(self) -> str:
        return f"Table {self._live.table.id}: a private message"

    @property
    def reachable(self) -> bool:
        return bool(self._writing) or (self.has_token and self._given_up_on is None)

    async def open(self, request: Request) -> None:
        """As a new message, retiring the old one."""

        async def send(layout: Layout) -> MessageHandle:
            handle = await request.reply(layout)
            # Looked at only now, since a double tap may have opened another meanwhile.
            if self.handle and self.has_token:
                self._tasks.start(_retire(self.handle))
            return handle

        self._set_aside()
        await self.answer(send)

    async def answer_press(
        self, request: Request, note: str = "", eight: tuple[Card, int] | None = None
    ) -> None:
        """The hand that was pressed is the one that its holder can see, so it is the live one."""
        self._set_aside(note, eight)
        await self.answer(request.show)

    def _set_aside(self, note: str = "", eight: tuple[Card, int] | None = None) -> None:
        self._note = self._eight = self._rendering = None
        if note or eight:
            self._note, self._eight = (
                (note, self._render(self._view(), self._emoji.pictures)),
                eight,
            )

    @property
    def _language(self) -> str:
        return ENGLISH

    def _view(self) -> Table:
        return self._live.table

    def _render(self, _: Table, pictures: Pictures) -> Layout:
        view = self._live.view
        own = own_view(self._live.table, self._user_id)
        if own and self._eight and self._eight[1] == own.public.move_number and is_lit(view, own):
            return suit_picker(view, own, self._eight[0], pictures)
        layout = hand_screen(view, self._user_id, own, pictures)
        if self._note and self._note[1] == layout:
            return hand_screen(view, self._user_id, own, pictures, self._note[0])
        self._note = self._eight = None
        return layout

    def _behind(self) -> bool:
        return self.has_token and super()._behind()

    async def _send(self) -> Layout | None:
        handle, layout = self.handle, self.layout()
        try:
            if handle:
                await handle.edit(layout)
        except discord.NotFound as error:
            if error.code == Code.UNKNOWN_MESSAGE and handle is self.handle:
                self.handle = None
            raise
        return layout


async def _retire(old: MessageHandle) -> None:
    # It has often been dismissed already.
    with suppress(*FAILED):
        await old.delete()
