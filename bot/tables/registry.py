"""All the tables of this process."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack
from dataclasses import replace
from functools import partial

from bot.store import boards, erasure, runs, saved_tables
from bot.store.schema import StoreError
from bot.tables import seating
from bot.tables.live import LiveTable, TableContext
from bot.tables.refusals import Refused, Why
from bot.tables.saving import to_write
from bot.tables.snapshot import Unreadable, load_table
from bot.tables.sweeper import AFTER_A_CHANGE, AFTER_A_STALL, Sweeper
from bot.tables.table import Table

log = logging.getLogger(__name__)

MOST_HOSTED = 3  # open tables, by one person in one server
SCRUB_SECONDS = 60


class TableRegistry:
    def __init__(self, context: TableContext) -> None:
        self.context = context
        self._tables: dict[int, LiveTable] = {}
        self._open_in: dict[int, LiveTable] = {}  # by channel
        self._opening = asyncio.Lock()
        self._scrub_wanted = self._scrub_resting = False
        self._started_at = 0.0
        self._sweeper = Sweeper(context.tasks, self._sweep)
        context.changed.add(self._changed)
        context.stalled.add(lambda _: self._sweeper.within(AFTER_A_STALL))
        context.downtime.ended.add(self._rearm)

    def __iter__(self) -> Iterator[LiveTable]:
        return iter(list(self._tables.values()))

    def __len__(self) -> int:
        return len(self._tables)

    def get(self, table_id: int) -> LiveTable | None:
        return self._tables.get(table_id)

    def in_channel(self, channel_id: int) -> LiveTable | None:
        return self._open_in.get(channel_id)

    async def restore(self) -> None:
        """Load every saved table, asleep: its clock starts when it is woken."""
        db, self._started_at = self.context.db, self.context.now()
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
                live.placings = match.placings
        await runs.prune(db)
        if self._tables:
            self._sweeper.within(AFTER_A_CHANGE)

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

    def require_free_host(self, guild_id: int, user_id: int) -> None:
        tables = (live.table for live in self._open_in.values())
        if sum(t.host_id == user_id and t.guild_id == guild_id for t in tables) >= MOST_HOSTED:
            raise Refused(Why.HOSTING_TOO_MANY, most=MOST_HOSTED)

    async def _open(self, table: Table) -> LiveTable:
        async with self._opening:
            if self.in_channel(table.channel_id):
                raise Refused(Why.TABLE_EXISTS)
            if not table.refereed:
                self.require_free_host(table.guild_id, table.host_id)
            now = self.context.now()
            table = replace(table, opened_at=now)
            await saved_tables.create(self.context.db, to_write(None, table, now))
            live = self._admit(table, now)
            live.wake()
            self._sweeper.within(AFTER_A_CHANGE)
            return live

    def _changed(self, live: LiveTable, before: Table) -> None:
        table = live.table
        if not before.ending and (table.ending or table.channel_id != before.channel_id):
            del self._open_in[before.channel_id]
            if not table.ending:
                self._open_in[table.channel_id] = live
        self._sweeper.within(AFTER_A_CHANGE)

    async def discard(self, live: LiveTable) -> None:
        """Let go of a closed table, once its last screen has been shown."""
        table = live.table
        self._tables.pop(table.id, None)
        try:
            await saved_tables.discard(self.context.db, table.id)
        except StoreError as error:
            log.warning("Table %s: closed, but stays until the next start: %s", table.id, error)

    async def vacate(self, gone: Callable[[Table], bool]) -> None:
        """Tell the tables whose channel is no more."""
        for live in self:
            if gone(live.table):
                try:
                    await live.change(seating.lose_channel)
                except StoreError as error:
                    log.warning("Table %s: could not be closed: %s", live.table.id, error)

    async def forget(self, user_id: int, placeholder: int) -> None:
        step = partial(seating.forget, user_id=user_id, placeholder=placeholder)
        theirs = [live for live in self if seating.knows(live.table, user_id)]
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
            self._open_in[table.channel_id] = live
        return live
