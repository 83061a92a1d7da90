"""All the tables of this process."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack
from functools import partial

from bot.store import boards, erasure, runs, saved_tables
from bot.store.schema import StoreError
from bot.tables import seating
from bot.tables.live import LiveTable, TableContext
from bot.tables.outcome import to_write
from bot.tables.refusals import Refused, Why
from bot.tables.snapshot import Unreadable, load_table
from bot.tables.sweeper import Sweeper
from bot.tables.table import Table

log = logging.getLogger(__name__)

SCRUB_SECONDS = 60


class TableRegistry:
    def __init__(self, context: TableContext) -> None:
        self.context = context
        self._tables: dict[int, LiveTable] = {}
        self._newest: dict[int, LiveTable] = {}  # by channel
        self._opening = asyncio.Lock()
        self._scrub_wanted = self._scrub_resting = False
        self._started_at = context.now()
        self._sweeper = Sweeper(context.tasks, self._sweep)
        context.changed.add(lambda *_: self._sweeper.soon())
        context.stalled.add(lambda _: self._sweeper.soon())
        context.downtime.ended.add(self._rearm)

    def __iter__(self) -> Iterator[LiveTable]:
        return iter(list(self._tables.values()))

    def __len__(self) -> int:
        return len(self._tables)

    def get(self, table_id: int) -> LiveTable | None:
        return self._tables.get(table_id)

    def in_channel(self, channel_id: int) -> LiveTable | None:
        live = self._newest.get(channel_id)
        return live if live and not live.table.ending else None

    async def restore(self) -> None:
        """Load every saved table, asleep: its clock starts when it is woken."""
        db = self.context.db
        self._scrub_wanted = bool(await erasure.scrub_due(db))
        await self._scrub(playing=False)
        for table_id, snapshot, asleep_since in await saved_tables.load_all(db):
            try:
                table = load_table(snapshot)
            except Unreadable as error:
                log.error("Table %s: set aside, because it cannot be read: %s", table_id, error)
                await saved_tables.set_aside(db, table_id, str(error))
                continue
            live = self._admit(table, asleep_since)
            if table.ending and (match := await boards.find_match(db, table.guild_id, table.id)):
                live.rating_changes = {
                    placing.user_id: placing.rating_change
                    for placing in match.placings
                    if placing.user_id and placing.rating_change is not None
                }
        await runs.prune(db)
        if self._tables:
            self._sweeper.soon()

    async def note_uptime(self) -> None:
        try:
            await runs.note(self.context.db, self._started_at, self.context.now())
        except StoreError as error:
            log.warning("Could not note the time: %s", error)

    async def _sweep(self) -> bool:
        self._rearm()
        await self.note_uptime()
        return bool(self._tables)

    def _rearm(self) -> None:
        for live in self:
            live.rearm()

    async def open(self, table: Table) -> LiveTable:
        return await asyncio.shield(self.context.tasks.watch(self._open(table)))

    async def _open(self, table: Table) -> LiveTable:
        async with self._opening:
            if self.in_channel(table.channel_id):
                raise Refused(Why.TABLE_EXISTS, path=f"{table.guild_id}/{table.channel_id}")
            change = to_write(table, table, self.context.now())
            await saved_tables.create(self.context.db, change, table.channel_id)
            live = self._admit(table, change.at)
            live.wake()
            self._sweeper.soon()
            return live

    async def discard(self, live: LiveTable) -> None:
        """Let go of a closed table, once its last screen has been shown."""
        table = live.table
        self._tables.pop(table.id, None)
        if self._newest.get(table.channel_id) is live:
            del self._newest[table.channel_id]
        try:
            await saved_tables.discard(self.context.db, table.id)
        except StoreError as error:
            log.warning("Table %s: closed, but stays until the next start: %s", table.id, error)

    async def vacate(self, gone: Callable[[Table], bool]) -> None:
        """Close the tables whose channel is no more."""
        for live in self:
            if gone(live.table):
                try:
                    await live.change(seating.lose_channel)
                except StoreError as error:
                    log.warning("Table %s: could not be closed: %s", live.table.id, error)

    async def forget(self, user_id: int) -> None:
        placeholder = -1 - self.context.rng.getrandbits(62)
        step = partial(seating.forget, user_id=user_id, placeholder=placeholder)
        theirs = [live for live in self if seating.mentions(live.table, user_id)]
        # Under all the locks, so that no match can record their name between the two steps.
        async with AsyncExitStack() as locks:
            for live in theirs:
                await locks.enter_async_context(live.lock)
            await erasure.erase(self.context.db, user_id, placeholder)
            for live in theirs:
                await live.change_while_locked(step)
        self._scrub_wanted = True
        if not self._scrub_resting:
            await self._scrub()

    async def _scrub(self, playing: bool = True) -> None:
        """At most once a minute, so that asking to be forgotten cannot be used to stall moves."""
        self._scrub_resting, self._scrub_wanted = self._scrub_wanted, False
        if self._scrub_resting:
            try:
                await erasure.scrub(self.context.db, playing=playing)
            except StoreError as error:
                log.warning("Could not clear erased data from unused space yet: %s", error)
                self._scrub_wanted = True
            self.context.tasks.later(SCRUB_SECONDS, self._scrub)

    def _admit(self, table: Table, asleep_since: float) -> LiveTable:
        live = self._tables[table.id] = LiveTable(self.context, table, asleep_since)
        if not table.ending:
            self._newest[table.channel_id] = live
        return live
