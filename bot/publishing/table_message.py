"""A table's public message: what it shows, where it is, and how a chat keeps it in reach."""

import time
from contextlib import suppress
from typing import Any

import discord

from bot.plumbing.tasks import Timer
from bot.publishing.context import PublishingContext
from bot.publishing.poster import Poster
from bot.publishing.public_message import PublicMessage
from bot.publishing.retry import LoopGroup, log_failure
from bot.screens.layout import Layout
from bot.screens.pictures import Pictures
from bot.screens.table import table_screen
from bot.store import posts
from bot.store.posts import Posts
from bot.store.schema import StoreError
from bot.tables.clock import closes_if_left_alone
from bot.tables.live import LiveTable
from bot.tables.seating import lose_channel
from bot.tables.views import TableView
from bot.transport.errors import ForcedPrivate
from bot.transport.request import Request
from bot.transport.tokens import Token, now


class SavedPosts:
    """One table's row of the `posts` table, kept in memory and saved whenever it changes."""

    def __init__(self, table_id: int, current: Posts, context: PublishingContext) -> None:
        self.current = current
        self._table_id = table_id
        self._context = context

    def update(self, **changes: Any) -> None:  # noqa: ANN401 (as NamedTuple._replace)
        """Change some fields, and save in the background. Only a restart reads what is saved."""
        self.current = self.current._replace(**changes)
        self._context.tasks.start(self._save())

    async def _save(self) -> None:
        try:
            await posts.save(self._context.db, self._table_id, self.current)
        except StoreError as error:
            log_failure(f"Table {self._table_id}", "save a message's id", error)


FOLLOW_CHAT_SECONDS = 60
OLD_MESSAGE_SECONDS = 3600  # Discord rations edits, through the channel, of anything older


class TableContent:
    reposts_after_restart = False

    def __init__(self, live: LiveTable, poster: Poster, posts: SavedPosts) -> None:
        # `TableToken` sets these two.
        self.asleep = False
        self.shrunk = False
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
        if self.shrunk:
            return self._live.view._replace(closes_by=closes_if_left_alone(self._live.table))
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
            rationed = _is_old(message.message_id) and not message.has_token
            should_repost = buried or rationed
        else:
            should_repost = buried and time.monotonic() - self._posted_at >= FOLLOW_CHAT_SECONDS
        if should_repost:
            message.repost_at_next_refresh()
            self._posted_at = time.monotonic()


def _is_old(message_id: int) -> bool:
    return now() - discord.utils.snowflake_time(message_id).timestamp() > OLD_MESSAGE_SECONDS


RENEW_SECONDS = 5 * 60  # A token is replaced this early, while it can still delete its table.
LAST_EDIT_SECONDS = 15  # With this much of the token left, the table shrinks to one line.


class TableToken:
    """Keeps a table within reach of a token, in a place where nothing else can edit or post.

    A token lasts 15 minutes and posts five follow-ups. So before the table's own runs out, the next
    request is answered with the table, whatever was pressed, and its own answer follows that. The
    table is then that token's first message, and neither it nor its mentions show as a reply to
    something private. If no request comes, the token's last edit shrinks the table to a line that
    stays true, since it may never be edited again.
    """

    def __init__(self, message: PublicMessage, content: TableContent, loops: LoopGroup) -> None:
        self._message = message
        self._content = content
        self._loops = loops
        self._timer: Timer | None = None

    def renew_with(self, request: Request) -> None:
        """Have this request's first answer be the table, if the table needs that by then."""
        self._content.asleep = self._content.shrunk = False
        request.put_table_first(self._renew_if_needed)

    def watch(self) -> None:
        """Have the table show what its token can still do, and look again near its end."""
        if self._timer:
            self._timer.cancel()
            self._timer = None
        token = self._token()
        if not token or not token.alive:
            self._content.shrunk = False  # only the answer to a request can show it now
            return
        seconds_to_shrink = token.seconds_left - LAST_EDIT_SECONDS
        self._content.asleep = not token.can_post
        self._content.shrunk = seconds_to_shrink <= 0
        if seconds_to_shrink > 0 and not self._content.is_closed:
            self._timer = self._loops.tasks.later(seconds_to_shrink, self._shrink)

    async def _shrink(self) -> None:
        self._content.shrunk = True
        self._loops.refresh()

    async def _renew_if_needed(self, request: Request) -> None:
        if not self._needs_renewing():
            return
        is_buried = self._message.should_repost
        if request.message_id == self._message.message_id and not is_buried:
            await self._message.answer_press(request)
            return
        # If this person may not post in public here, the table waits for someone who may.
        with suppress(ForcedPrivate):
            await self._message.reply_with(request)

    def _needs_renewing(self) -> bool:
        handle = self._message.handle
        if not handle or not handle.original or self._message.should_repost:
            return True
        return not handle.token.can_post or handle.token.seconds_left < RENEW_SECONDS

    def _token(self) -> Token | None:
        if handle := self._message.handle:
            return handle.token
        return None
