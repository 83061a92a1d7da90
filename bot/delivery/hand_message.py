"""One person's private hand. Only a live token can reach it."""

from collections.abc import Callable
from contextlib import suppress

import discord

from bot.delivery.deck import Deck
from bot.delivery.errors import FAILED, Code
from bot.delivery.mirror import Mirror
from bot.delivery.request import Request
from bot.delivery.wire import Reach
from bot.engine.cards import Card
from bot.screens.hand import hand_screen, is_lit, suit_picker
from bot.screens.layout import Layout
from bot.tables.chores import Chores
from bot.tables.live import LiveTable
from bot.tables.views import own_view


class HandMessage(Mirror):
    def __init__(
        self, live: LiveTable, deck: Deck, chores: Chores, user_id: int, lost: Callable[[], None]
    ) -> None:
        super().__init__(live, deck, chores)
        self._user_id = user_id
        self._tell_lost = lost
        self._note: tuple[str, Layout] | None = None  # kept while the hand under it is unchanged
        self._eight: tuple[Card, int] | None = None  # waiting for its suit, at this move number

    def __str__(self) -> str:
        return "private message"

    @property
    def reachable(self) -> bool:
        return bool(self._writing) or (self.has_token and self._given_up_on is None)

    async def open(self, request: Request) -> None:
        """As a new message, retiring the old one."""

        async def send(layout: Layout) -> Reach:
            reach = await request.reply(layout)
            # Looked at only now, since a double tap may have opened another meanwhile.
            if self.reach and self.has_token:
                self._chores.start(_retire(self.reach))
            return reach

        self._set_aside()
        await self.answer(send)

    async def answer_press(
        self, request: Request, note: str = "", eight: tuple[Card, int] | None = None
    ) -> None:
        """The hand that was pressed is the one that its holder can see, so it is the live one."""
        self._set_aside(note, eight)
        await self.answer(request.show)

    def _set_aside(self, note: str = "", eight: tuple[Card, int] | None = None) -> None:
        self._note = self._eight = self._drawing = None
        if note or eight:
            self._note, self._eight = (note, self._draw()), eight

    def _draw(self) -> Layout:
        view, pictures = self._live.view, self._deck.pictures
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

    def _at_rest(self) -> None:
        if not self.reachable:
            self._tell_lost()

    async def _send(self) -> Layout | None:
        reach, layout = self.reach, self.draw()
        try:
            if reach:
                await reach.edit(layout)
        except discord.NotFound as error:
            if error.code == Code.UNKNOWN_MESSAGE and reach is self.reach:
                self.reach = None
            raise
        return layout


async def _retire(old: Reach) -> None:
    # It has often been dismissed already.
    with suppress(*FAILED):
        await old.delete()
