"""A table's place in its channel: posting and deleting public messages there."""

import logging
from collections import deque
from dataclasses import replace
from typing import Any

from bot.delivery.errors import FAILED, Code, code_of, describe, may_pass
from bot.delivery.wire import Channel, Channels, Reach, Token
from bot.screens.layout import Layout
from bot.store.schema import StoreError
from bot.tables.live import LiveTable

log = logging.getLogger(__name__)


class Spot:
    def __init__(self, live: LiveTable, channels: Channels) -> None:
        self.token: Token | None = None  # the newest, from any press at this table
        self.own_posts: deque[int] = deque(maxlen=8)  # these do not bury the table
        self._live = live
        self._channels = channels

    async def channel(self) -> Channel:
        return await self._channels.turn(self._live.table.channel_id)

    async def post(self, layout: Layout, ping: int | None = None) -> tuple[int, Reach | None]:
        """A follow-up needs no permission, and its token goes on reaching it."""
        reach = None
        if self.token and self.token.alive:
            try:
                reach = await self.token.post(layout, private=False, ping=ping)
            except FAILED as error:
                if ping and may_pass(error):
                    raise  # it may have arrived, and a second mention is worse than none
                self.note("post by token", error)
        message_id = reach.message_id if reach else await (await self.channel()).post(layout, ping)
        self.own_posts.append(message_id)
        return message_id, reach

    async def delete(self, message_id: int, reach: Reach | None) -> None:
        """At best effort: a message left behind does no harm, as its buttons are still checked."""
        if reach and reach.token.alive:
            try:
                return await reach.delete()
            except FAILED as error:
                if code_of(error) == Code.UNKNOWN_MESSAGE:
                    return None
        try:
            await (await self.channel()).delete(message_id)
        except FAILED as error:
            if code_of(error) != Code.UNKNOWN_MESSAGE:
                self.note("delete a message", error)
        return None

    async def remember(self, **messages: Any) -> None:  # noqa: ANN401 (as dataclasses.replace)
        """Save which messages are posted, for after a restart. Play does not depend on it."""
        try:
            await self._live.change(lambda table: replace(table, **messages))
        except StoreError as error:
            log.warning("Table %s: could not save a message's id: %s", self._live.table.id, error)

    def note(self, attempt: str, error: Exception) -> None:
        log.warning("Table %s: could not %s: %s", self._live.table.id, attempt, describe(error))
