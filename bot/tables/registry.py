"""All the tables of this process."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import AsyncExitStack
from dataclasses import replace
from functools import partial

from bot.store import erasure, history, saved_tables, server_erasure
from bot.store.chats import guild_id_of_own_dm
from bot.store.erasure import Scrubber
from bot.store.schema import StoreError
from bot.tables import seating
from bot.tables.clock import fresh_clock, with_thread_lock
from bot.tables.live import LiveTable, TableContext, with_records
from bot.tables.refusals import Refused, Why
from bot.tables.saving import first_write
from bot.tables.snapshot import Unreadable, load_table
from bot.tables.table import Table

log = logging.getLogger(__name__)

MOST_HOSTED = 3  # open tables, by one person in one server


class TableRegistry:
    def __init__(self, context: TableContext) -> None:
        self.context = context
        self.scrubber = Scrubber(context.db, context.tasks, context.now)
        self._tables: dict[int, LiveTable] = {}
        self._open_by_channel: dict[int, LiveTable] = {}
        self._opening = asyncio.Lock()
        context.changed.add(self._follow_channel)

    def __iter__(self) -> Iterator[LiveTable]:
        return iter(list(self._tables.values()))

    def __len__(self) -> int:
        return len(self._tables)

    def get(self, table_id: int) -> LiveTable | None:
        return self._tables.get(table_id)

    def in_channel(self, channel_id: int) -> LiveTable | None:
        """The open table in a channel."""
        return self._open_by_channel.get(channel_id)

    async def restore(self) -> None:
        """Load every saved table.

        Each one's clock stays stopped until its shard has connected or someone presses on it.
        """
        db = self.context.db
        await self.scrubber.finish_earlier_erasures()
        for saved in await saved_tables.load_all(db):
            try:
                table = load_table(saved.snapshot)
            except Unreadable as error:
                log.error("Table %s: set aside, because it cannot be read: %s", saved.id, error)
                await saved_tables.set_aside(db, saved.id, str(error))
                continue
            live = self._admit(table, self.context.downtime.clock_stopped_at(saved.saved_at))
            if table.ending and (match := await history.find_match(db, table.guild_id, table.id)):
                live.placings = match.placings
                if table.policy.hosted:
                    live.tally = await history.tally(db, table.guild_id, match)

    async def open(self, table: Table) -> LiveTable:
        """Save a new table and start its clock, or refuse if its channel or its host is busy."""
        # Shielded, so that cancelling the caller cannot leave the file ahead of memory.
        return await asyncio.shield(self.context.tasks.watch(self._open(table)))

    def require_free_host(self, guild_id: int, user_id: int) -> None:
        """Refuse someone who hosts too many tables in this server to open another."""
        tables = (live.table for live in self._open_by_channel.values())
        hosted = [t for t in tables if t.host_id == user_id and t.guild_id == guild_id]
        if len(hosted) >= MOST_HOSTED:
            raise Refused(Why.HOSTING_TOO_MANY, most=MOST_HOSTED)

    async def discard(self, live: LiveTable) -> None:
        """Let go of a closed table, once its last screen has been shown."""
        table = live.table
        self._tables.pop(table.id, None)
        try:
            await saved_tables.discard(self.context.db, table.id)
        except StoreError as error:
            log.warning("Table %s: closed, but stays until the next start: %s", table.id, error)

    async def vacate(self, is_affected: Callable[[Table], bool]) -> None:
        """Tell these tables that their channel has been deleted, or can no longer be played in."""
        for live in self:
            if is_affected(live.table):
                try:
                    await live.change(seating.lose_channel)
                except StoreError as error:
                    log.warning("Table %s: could not be closed: %s", live.table.id, error)

    async def note_thread_lock(self, thread_id: int, *, locked: bool) -> None:
        """Hold or restart the clock of a thread's table. Nobody can press a button in a locked one.

        A table that others wait for moves to a new thread instead. Any other stays, because
        closing it would let a moderator end a match at will.
        """
        live = self.in_channel(thread_id)
        if not live or live.table.thread_locked == locked:
            return
        if live.table.policy.needs_result:
            await self.vacate(lambda table: table.channel_id == thread_id)
            return
        try:
            await live.change(lambda t: with_thread_lock(t, self.context.now(), locked=locked))
        except StoreError as error:
            log.warning("Table %s: could not note its thread's lock: %s", live.table.id, error)

    async def forget(
        self, user_id: int, anonymous_id: int, more_steps: Iterable[erasure.Step] = ()
    ) -> None:
        """Erase a person from the records and from every table, and their DM with the bot."""
        forget = partial(seating.forget, user_id=user_id, anonymous_id=anonymous_id)
        their_tables = [live for live in self if seating.knows(live.table, user_id)]
        # All the locks are held, so that no match can record their name between the two steps.
        async with AsyncExitStack() as locks:
            for live in their_tables:
                await locks.enter_async_context(live.lock)
            await erasure.erase(
                self.context.db, user_id, anonymous_id, self.context.now(), more_steps
            )
            for live in their_tables:
                await live.change_while_locked(forget)
        await server_erasure.erase(self.context.db, guild_id_of_own_dm(user_id))
        await self.scrubber.scrub_soon()

    async def _open(self, table: Table) -> LiveTable:
        db = self.context.db
        async with self._opening:
            if self.in_channel(table.channel_id):
                raise Refused(Why.TABLE_EXISTS)
            if table.policy.hosted:
                self.require_free_host(table.guild_id, table.host_id)
            now = self.context.now()
            table = fresh_clock(replace(table, opened_at=now), now)
            table = await with_records(db, table, now)
            await saved_tables.create(db, first_write(table, now))
            live = self._admit(table, self.context.now())
            live.wake()
            return live

    def _admit(self, table: Table, clock_stopped_at: float) -> LiveTable:
        live = self._tables[table.id] = LiveTable(self.context, table, clock_stopped_at)
        if not table.ending:
            self._open_by_channel[table.channel_id] = live
        return live

    def _follow_channel(self, live: LiveTable, before: Table) -> None:
        """Keep the index by channel true when a table closes or moves."""
        table = live.table
        if before.ending:
            return
        del self._open_by_channel[before.channel_id]
        if not table.ending:
            self._open_by_channel[table.channel_id] = live
