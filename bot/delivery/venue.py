"""The room's tables as they appear on Discord."""

import logging
from collections.abc import Callable

import discord

from bot.delivery.deck import Deck
from bot.delivery.flood import Flood
from bot.delivery.publisher import Publisher
from bot.delivery.request import Request
from bot.delivery.wire import Channels
from bot.store.schema import StoreError
from bot.tables.live import LiveTable
from bot.tables.refusals import Refused, Why
from bot.tables.room import Room
from bot.tables.table import Table

log = logging.getLogger(__name__)

# Waking a table costs an edit through its channel. A press wakes it at once.
WAKES_A_SECOND = 5


class Venue:
    def __init__(self, client: discord.Client, room: Room) -> None:
        self.room = room
        self.db = room.house.db
        self.chores = room.house.chores
        self.deck = Deck(client, self.chores)
        self.flood = Flood(self.chores)
        self._channels = Channels(client)
        self._publishers: dict[int, Publisher] = {}
        room.house.announce = self.publish

    def publisher(self, live: LiveTable) -> Publisher:
        table_id = live.table.id
        if table_id not in self._publishers:
            live.wake()
            self._publishers[table_id] = Publisher(
                live, self.deck, self.chores, self._channels, self._let_go
            )
        return self._publishers[table_id]

    def publish(self, live: LiveTable) -> None:
        if self.room.get(live.table.id):
            self.publisher(live).refresh()

    def serving(self, request: Request, live: LiveTable) -> Publisher:
        """The table's publisher, to be refreshed once the request has its answer."""
        publisher = self.publisher(live)

        def publish(request: Request) -> None:
            publisher.spot.own_posts.extend(request.posted)
            if request.answered and request.token.alive:
                publisher.spot.token = request.token
            publisher.refresh()

        request.afterwards = publish
        return publisher

    def in_channel(self, request: Request) -> Publisher:
        live = self.room.in_channel(request.channel_id)
        if not live:
            raise Refused(Why.NO_TABLE)
        return self.serving(request, live)

    def pressed(self, request: Request, table_id: int) -> Publisher:
        live = self.room.in_channel(request.channel_id)
        if not live or live.table.id != table_id:
            raise Refused(Why.GAME_OVER)
        return self.serving(request, live)

    def saw(self, channel_id: int, last_message_id: int) -> None:
        if live := self.room.in_channel(channel_id):
            self.publisher(live).table.saw(last_message_id)

    async def wake(self, asleep: list[LiveTable]) -> None:
        """Restored tables, a few at a time, from the end of the list."""
        waking = asleep[-WAKES_A_SECOND:]
        del asleep[-WAKES_A_SECOND:]
        if asleep:
            self.chores.later(1, self.wake, asleep)
        for live in waking:
            self.publish(live)

    async def vacate(self, gone: Callable[[Table], bool]) -> None:
        try:
            await self.room.vacate(gone)
        except StoreError as error:
            log.warning("Could not close the table of a channel that is gone: %s", error)

    def _let_go(self, live: LiveTable) -> None:
        if self._publishers.pop(live.table.id, None):
            self.chores.start(self.room.discard(live))
