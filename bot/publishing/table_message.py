"""The public table, which follows the chat down its channel."""

import time
from collections.abc import Callable

import discord

from bot.publishing.public_message import PublicMessage
from bot.publishing.table_channel import TableChannel
from bot.screens.layout import Layout
from bot.screens.pictures import Pictures
from bot.screens.table import table_screen
from bot.tables.live import LiveTable
from bot.tables.seating import lose_channel
from bot.tables.views import TableView
from bot.tasks import BackgroundTasks
from bot.transport.emoji import EmojiUploader
from bot.transport.tokens import now

FOLLOW_SECONDS = 60
OLD_SECONDS = 3600


class TableMessage(PublicMessage[TableView]):
    def __init__(
        self,
        live: LiveTable,
        channel: TableChannel,
        emoji: EmojiUploader,
        tasks: BackgroundTasks,
        at_rest: Callable[[], None],
    ) -> None:
        super().__init__(channel, channel.posts.message_id, emoji, tasks, at_rest)
        self._live = live
        self._channel = channel
        self._moved_at = time.monotonic()

    def follow_chat(self, *, result: bool) -> None:
        """A result also moves if it is so old that Discord would ration edits to it."""
        if not self.message_id or not (
            result or time.monotonic() - self._moved_at >= FOLLOW_SECONDS
        ):
            return
        age = now() - discord.utils.snowflake_time(self.message_id).timestamp()
        if self._channel.buries(self.message_id) or (
            result and age > OLD_SECONDS and not self.has_token
        ):
            self.moving, self._moved_at = True, time.monotonic()

    def _placed(self) -> None:
        self._moved_at = time.monotonic()
        self._channel.record(message_id=self.message_id)
        self._tasks.start(self._channel.save())

    async def _lose_channel(self) -> None:
        if self.in_its_channel:
            await self._live.change(lose_channel)

    @property
    def _language(self) -> str:
        return self._live.table.language

    def _view(self) -> TableView:
        return self._live.view

    def _render(self, view: TableView, pictures: Pictures) -> Layout:
        return table_screen(view, pictures)

    def _behind(self) -> bool:
        return self.in_its_channel and super()._behind()

    @property
    def in_its_channel(self) -> bool:
        table = self._live.table
        return not table.channel_lost and table.channel_id == self._channel.channel.id
