"""All the tables of this process."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack
from dataclasses import replace
from functools import partial

from bot.store import boards, erasure, saved_tables
from bot.store.schema import StoreError
from bot.tables import seating
from bot.tables.live import House, LiveTable
from bot.tables.outcome import to_write
from bot.tables.refusals import Refused, Why
from bot.tables.seats import Ending
from bot.tables.snapshot import Unreadable, load_table
from bot.tables.table import Table

log = logging.getLogger(__name__)

SCRUB_SECONDS = 60


class Room:
    def __init__(self, house: House) -> None:
        self.house = house
        self._tables: dict[int, LiveTable] = {}
        self._newest: dict[int, LiveTable] = {}  # by channel
        self._opening = asyncio.Lock()
        self._scrub_wanted = self._scrub_resting = False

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
        db = self.house.db
        self._scrub_wanted = bool(await erasure.scrub_due(db))
        await self._scrub(playing=False)
        for table_id, snapshot in await saved_tables.load_all(db):
            try:
                table = load_table(snapshot)
            except Unreadable as error:
                log.error("Table %s: set aside, because it cannot be read: %s", table_id, error)
                await saved_tables.set_aside(db, table_id, str(error))
                continue
            live = self._admit(table)
            if table.ending and (match := await boards.find_match(db, table.guild_id, table.id)):
                live.rating_changes = {
                    placing.user_id: placing.rating_change
                    for placing in match.placings
                    if placing.user_id and placing.rating_change is not None
                }

    async def open(self, table: Table) -> LiveTable:
        return await asyncio.shield(self.house.chores.watch(self._open(table)))

    async def _open(self, table: Table) -> LiveTable:
        async with self._opening:
            if other := self.in_channel(table.channel_id):
                path = (table.guild_id, table.channel_id, other.table.message_id)
                raise Refused(Why.TABLE_EXISTS, path="/".join(str(id_) for id_ in path if id_))
            change = to_write(table, table, self.house.now())
            await saved_tables.create(self.house.db, change, table.channel_id)
            live = self._admit(table)
            live.wake()
            return live

    async def discard(self, live: LiveTable) -> None:
        """Let go of a closed table, once its last screen has been shown."""
        table = live.table
        self._tables.pop(table.id, None)
        if self._newest.get(table.channel_id) is live:
            del self._newest[table.channel_id]
        try:
            await saved_tables.discard(self.house.db, table.id)
        except StoreError as error:
            log.warning("Table %s: closed, but stays until the next start: %s", table.id, error)

    async def vacate(self, gone: Callable[[Table], bool]) -> None:
        """Close the tables whose channel is no more."""
        for live in self:
            if gone(live.table):
                await live.change(lambda t: replace(t, ending=t.ending or Ending.CHANNEL_GONE))
                self.house.announce(live)

    async def forget(self, user_id: int) -> None:
        placeholder = -1 - self.house.rng.getrandbits(62)
        step = partial(seating.forget, user_id=user_id, placeholder=placeholder)
        theirs = [live for live in self if seating.mentions(live.table, user_id)]
        # Under all the locks, so that no match can record their name between the two steps.
        async with AsyncExitStack() as locks:
            for live in theirs:
                await locks.enter_async_context(live.lock)
            await erasure.erase(self.house.db, user_id, placeholder)
            for live in theirs:
                await live.change_while_locked(step)
                self.house.announce(live)
        self._scrub_wanted = True
        if not self._scrub_resting:
            await self._scrub()

    async def _scrub(self, playing: bool = True) -> None:
        """At most once a minute, so that asking to be forgotten cannot be used to stall moves."""
        self._scrub_resting, self._scrub_wanted = self._scrub_wanted, False
        if self._scrub_resting:
            try:
                await erasure.scrub(self.house.db, playing=playing)
            except StoreError as error:
                log.warning("Could not clear erased data from unused space yet: %s", error)
                self._scrub_wanted = True
            self.house.chores.later(SCRUB_SECONDS, self._scrub)

    def _admit(self, table: Table) -> LiveTable:
        live = self._tables[table.id] = LiveTable(self.house, table)
        if not table.ending:
            self._newest[table.channel_id] = live
        return live
