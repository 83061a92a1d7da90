"""The public table: edited by token where one reaches it, and reposted when it has to be."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import discord

from bot.delivery.deck import Deck
from bot.delivery.errors import FAILED, Code, code_of
from bot.delivery.mirror import Mirror
from bot.delivery.request import Request
from bot.delivery.spot import Spot
from bot.delivery.wire import Reach, now
from bot.screens.layout import Layout
from bot.screens.table import MOVED, table_screen
from bot.store.schema import StoreError
from bot.tables.chores import Chores
from bot.tables.live import LiveTable
from bot.tables.seats import Ending

OLD_SECONDS = 3600


class TableMessage(Mirror):
    def __init__(
        self, live: LiveTable, deck: Deck, chores: Chores, spot: Spot, at_rest: Callable[[], None]
    ) -> None:
        super().__init__(live, deck, chores)
        self.message_id = live.table.message_id
        self._spot = spot
        self._tell_at_rest = at_rest
        self._buried = False
        self._moving = False

    def __str__(self) -> str:
        return "public message"

    def saw(self, last_message_id: int) -> None:
        later = last_message_id > (self.message_id or last_message_id)
        self._buried |= later and last_message_id not in self._spot.own_posts

    def move_down_if_buried(self) -> None:
        """Or if it is so old that Discord would ration edits to it through the channel."""
        posted = discord.utils.snowflake_time(self.message_id or 0).timestamp()
        self._moving |= self._buried or (not self.has_token and now() - posted > OLD_SECONDS)

    async def reply_with(self, request: Request) -> None:
        """Post the table as the answer to a request, in place of any earlier one."""
        await self.answer(partial(request.reply, private=False))

    async def answer_press(self, request: Request, *, redraw: bool = True) -> None:
        """Either answer gives a token that reaches the table."""
        if request.on_private:
            await request.defer()
        elif request.message_id < (self.message_id or 0):
            await request.update(MOVED)
        elif redraw:
            await self.answer(request.update)
        else:
            await request.defer()
            if pressed := request.pressed:
                self.adopt(pressed)

    def adopt(self, reach: Reach) -> None:
        if self._take(reach.message_id, reach):
            super().adopt(reach)

    def _take(self, message_id: int, reach: Reach | None) -> bool:
        """Of two tables in the channel, the newer is the live one and the other is deleted."""
        if self.message_id and message_id < self.message_id:
            self._chores.start(self._spot.delete(message_id, reach))
            return False
        if message_id != self.message_id:
            if self.message_id:
                self._chores.start(self._spot.delete(self.message_id, self.reach))
            self._chores.start(self._spot.remember(message_id=message_id))
            self.message_id, self.reach = message_id, reach
            self._shown, self._buried, self._moving = None, False, False
        return True

    def _draw(self) -> Layout:
        return table_screen(self._live.view, self._deck.pictures)

    def _behind(self) -> bool:
        if self._live.table.ending is Ending.CHANNEL_GONE:
            return False
        return self._moving or super()._behind()

    def _at_rest(self) -> None:
        self._tell_at_rest()

    async def _send(self) -> Layout | None:
        moving, self._moving = self._moving, False
        if not self.message_id:
            return await self._post()
        if moving:
            try:
                return await self._post()
            except FAILED as error:
                self._spot.note("move down", error)
        if self.reach and self.has_token:
            try:
                await self.reach.edit(layout := self.draw())
            except FAILED as error:
                self._spot.note("edit by token", error)
            else:
                return layout
        return await self._edit_in_channel(self.message_id)

    async def _edit_in_channel(self, message_id: int) -> Layout | None:
        channel = await self._spot.channel()
        try:
            await channel.edit(message_id, layout := self.draw())
        except discord.HTTPException as error:
            # Deleted, archived, too old or forbidden: a new message may work where this one won't.
            stuck = (Code.UNKNOWN_MESSAGE, Code.THREAD_ARCHIVED, Code.TOO_MANY_OLD_EDITS)
            if error.code == Code.UNKNOWN_CHANNEL:
                return await self._close(error)
            if error.code not in stuck and error.status != 403:
                raise
            self._spot.note("edit, so will repost", error)
            return await self._post() if message_id == self.message_id else None
        return layout

    async def _post(self) -> Layout | None:
        layout = self.draw()
        try:
            self._take(*await self._spot.post(layout))
        except FAILED as error:
            if code_of(error) != Code.UNKNOWN_CHANNEL:
                raise
            return await self._close(error)
        return layout

    async def _close(self, cause: Exception) -> Layout | None:
        """The channel went while the bot was not listening."""
        try:
            await self._live.change(lambda t: replace(t, ending=t.ending or Ending.CHANNEL_GONE))
        except StoreError:
            raise cause from None
        return self.draw()
