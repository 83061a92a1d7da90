"""Finding each table's publisher, and passing the table's changes on to it."""

from functools import partial

from bot.publishing.context import PublishingContext
from bot.publishing.publisher import Publisher
from bot.store import posts
from bot.store.posts import Posts
from bot.tables.live import LiveTable
from bot.tables.registry import TableRegistry
from bot.tables.table import Table
from bot.transport.request import Request

# Waking a table costs an edit through its channel. A press wakes it at once.
WAKES_A_SECOND = 5


class Publishers:
    def __init__(self, tables: TableRegistry, context: PublishingContext) -> None:
        self._tables = tables
        self._context = context
        self._publishers: dict[int, Publisher] = {}
        self._restored: dict[int, Posts] = {}  # until the table has a publisher
        tables.context.changed.add(self._on_change)

    async def restore(self) -> None:
        """Load where each table's messages were before the restart."""
        self._restored = await posts.load_all(self._context.db)

    def of(self, live: LiveTable) -> Publisher:
        """Return the table's publisher. The first call makes it, and wakes the table."""
        table_id = live.table.id
        if table_id not in self._publishers:
            publisher = Publisher(live, self._restored.pop(table_id, Posts()), self._context)
            self._publishers[table_id] = publisher
            self._context.lifecycle.add(publisher, partial(self._discard, live))
            live.wake()
        return self._publishers[table_id]

    def serving(self, request: Request, live: LiveTable) -> Publisher:
        """Return the table's publisher, and have it refreshed once the request has its answer."""
        publisher = self.of(live)
        self._context.lifecycle.refresh_after(request, publisher)
        return publisher

    def attending(self, request: Request, live: LiveTable) -> Publisher:
        """Do as `serving` does, for a request that is about this table and may bring it down."""
        publisher = self.serving(request, live)
        publisher.attend(request)
        return publisher

    def note_last_message(self, channel_id: int, message_id: int) -> None:
        """Tell the table in this channel, if there is one, which message is now the last."""
        if live := self._tables.in_channel(channel_id):
            self.of(live).poster.chat.note_last_message(message_id)

    def note_own_message(self, channel_id: int, message_id: int) -> None:
        """Tell the table in this channel, if there is one, that this message is not chat."""
        if live := self._tables.in_channel(channel_id):
            self.of(live).poster.chat.note_own_messages([message_id])

    async def wake(self, asleep: list[LiveTable]) -> None:
        """Wake restored tables a few a second, taking them from the end of the list."""
        waking = asleep[-WAKES_A_SECOND:]
        del asleep[-WAKES_A_SECOND:]
        if asleep:
            self._context.tasks.later(1, self.wake, asleep)
        for live in waking:
            if self._tables.get(live.table.id):
                self.of(live).refresh()

    def _on_change(self, live: LiveTable, before: Table) -> None:
        table = live.table
        if not self._tables.get(table.id):
            return
        # A table that has been given a new thread starts there with a new publisher.
        if table.channel_id != before.channel_id and table.id in self._publishers:
            self._context.lifecycle.remove(self._publishers.pop(table.id))
        publisher = self.of(live)
        publisher.note_change(before)
        self._context.lifecycle.changed(publisher)

    def _discard(self, live: LiveTable) -> None:
        del self._publishers[live.table.id]
        self._context.tasks.start(self._tables.discard(live))
