"""What a table's public message shows, and when it follows the chat down its channel."""

import time

import discord

from bot.publishing.poster import Poster
from bot.publishing.public_message import PublicMessage
from bot.publishing.saved_posts import SavedPosts
from bot.screens.layout import Layout
from bot.screens.pictures import Pictures
from bot.screens.table import table_screen
from bot.tables.live import LiveTable
from bot.tables.seating import lose_channel
from bot.tables.views import TableView
from bot.transport.tokens import now

FOLLOW_CHAT_SECONDS = 60
OLD_MESSAGE_SECONDS = 3600  # Discord rations edits, through the channel, of anything older


class TableContent:
    reposts_after_restart = False

    def __init__(self, live: LiveTable, poster: Poster, posts: SavedPosts) -> None:
        self.asleep = False  # see `TableToken`
        self._live = live
        self._poster = poster
        self._posts = posts
        self._posted_at = time.monotonic()

    @property
    def language(self) -> str:
        return self._live.table.language

    @property
    def is_closed(self) -> bool:
        return self._live.table.ending is not None

    def view(self) -> TableView:
        if self.asleep:
            return self._live.view._replace(asleep=True)
        return self._live.view

    def render(self, view: TableView, pictures: Pictures) -> Layout:
        return table_screen(view, pictures)

    def is_in_channel(self) -> bool:
        table = self._live.table
        return not table.channel_lost and table.channel_id == self._poster.channel.id

    def on_posted(self, message_id: int) -> None:
        self._posted_at = time.monotonic()
        self._posts.update(message_id=message_id)

    async def on_channel_gone(self) -> None:
        if self.is_in_channel():
            await self._live.change(lose_channel)

    def follow_chat(self, message: PublicMessage, *, new_result: bool) -> None:
        """Repost the message below any chat: for each result, and otherwise once a minute at most.

        A result is also reposted if no token reaches it and it is old enough to be rationed.
        """
        if not message.message_id:
            return
        buried = self._poster.chat.has_buried(message.message_id)
        if new_result:
            rationed = _is_old(message.message_id) and not message.synced.has_token
            should_repost = buried or rationed
        else:
            should_repost = buried and time.monotonic() - self._posted_at >= FOLLOW_CHAT_SECONDS
        if should_repost:
            message.repost_at_next_refresh()
            self._posted_at = time.monotonic()


def _is_old(message_id: int) -> bool:
    return now() - discord.utils.snowflake_time(message_id).timestamp() > OLD_MESSAGE_SECONDS
