"""Every table's publisher. It listens for changes, and lets a press be answered first."""

import asyncio
from collections import defaultdict

from bot.publishing.publisher import Publisher
from bot.publishing.table_channel import TableChannel
from bot.store import posts
from bot.store.posts import Posts
from bot.tables.live import LiveTable
from bot.tables.registry import TableRegistry
from bot.tables.table import Table
from bot.transport.api import Api
from bot.transport.channels import Channel
from bot.transport.emoji import EmojiUploader
from bot.transport.request import Request

# Waking a table costs an edit through its channel. A press wakes it at once.
WAKES_A_SECOND = 5
ANSWER_PASSES = 8  # of the event loop, which is about what a press takes to reach its answer


class Publishers:
    def __init__(self, tables: TableRegistry, api: Api, emoji: EmojiUploader) -> None:
        self._tables = tables
        self._api = api
        self._emoji = emoji
        self._tasks = tables.context.tasks
        self._publishers: dict[int, Publisher] = {}
        self._saved: dict[int, Posts] = {}
        self._unanswered: defaultdict[int | None, set[Request]] = defaultdict(set)  # by channel
        self._after: dict[Request, set[Publisher]] = {}
        self._refreshing = asyncio.Lock()
        tables.context.changed.add(self._changed)
        api.outages.recovered.add(self._catch_up)

    async def restore(self) -> None:
        self._saved = await posts.load_all(self._tables.context.db)

    def of(self, live: LiveTable) -> Publisher:
        table_id = live.table.id
        if table_id not in self._publishers:
            live.wake()
            saved = self._saved.pop(table_id, Posts())
            place, db = Channel(self._api, live.table.channel_id), self._tables.context.db
            channel = TableChannel(table_id, place, self._tasks, db, saved)
            self._publishers[table_id] = Publisher(
                live, channel, self._emoji, self._tasks, self._let_go
            )
        return self._publishers[table_id]

    def hold_for(self, request: Request) -> None:
        """Until it is released, changes in its channel wait for its answer."""
        self._unanswered[request.interaction.channel_id].add(request)
        self._after[request] = set()

    def serving(self, request: Request, live: LiveTable) -> Publisher:
        """The table's publisher, to be refreshed once the request has its answer."""
        self._after[request].add(publisher := self.of(live))
        return publisher

    def release(self, request: Request, *, done: bool) -> None:
        channel_id = request.interaction.channel_id
        self._unanswered[channel_id].discard(request)
        if not self._unanswered[channel_id]:
            del self._unanswered[channel_id]
        for publisher in self._after.pop(request) if done else self._after.get(request, ()):
            publisher.answered(request)
            self._tasks.start(self._refresh_in_turn(publisher))

    def saw(self, channel_id: int, last_message_id: int) -> None:
        if live := self._tables.in_channel(channel_id):
            self.of(live).channel.saw(last_message_id)

    async def wake(self, asleep: list[LiveTable]) -> None:
        """Restored tables, a few at a time, from the end of the list."""
        waking = asleep[-WAKES_A_SECOND:]
        del asleep[-WAKES_A_SECOND:]
        if asleep:
            self._tasks.later(1, self.wake, asleep)
        for live in waking:
            if self._tables.get(live.table.id):
                self.of(live).refresh()

    def _changed(self, live: LiveTable, before: Table) -> None:
        if not self._tables.get(live.table.id):
            return
        if live.table.channel_id != before.channel_id:
            self._publishers.pop(live.table.id, None)
        publisher = self.of(live)
        publisher.changed(before)
        if waiting := self._unanswered.get(live.table.channel_id):
            for request in waiting:
                self._after[request].add(publisher)
        else:
            self._tasks.start(self._refresh_in_turn(publisher))

    async def _refresh_in_turn(self, publisher: Publisher) -> None:
        """Only answers have a deadline, so on a busy core they go ahead of other tables' edits."""
        async with self._refreshing:
            for _ in range(ANSWER_PASSES):
                if self._unanswered:
                    await asyncio.sleep(0)
            publisher.refresh()

    def _catch_up(self) -> None:
        for publisher in list(self._publishers.values()):
            publisher.try_again()

    def _let_go(self, live: LiveTable) -> None:
        # In an outage, a message at rest may only have given up.
        if not self._api.outages.down and live.table.id in self._publishers:
            del self._publishers[live.table.id]
            self._tasks.start(self._tables.discard(live))
