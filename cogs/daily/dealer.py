"""Making sure that every day has its deal, and finding it the day before where possible."""

import asyncio
import logging

from bot.store.schema import StoreError
from bot.tables.live import TableContext
from cogs.daily import search
from cogs.daily.days import day_of, start_of
from cogs.daily.game import Deal, dump_daily_deal, load_daily_deal
from cogs.daily.store import games

log = logging.getLogger(__name__)

# The pause before each shuffle is tested. It spreads a search over several minutes.
REST_SECONDS = 10


class Dealer:
    """Searches ahead from the day that someone first opens a daily deal.

    Until then it does nothing, so a bot whose players never use it spends no time on it.
    """

    def __init__(self, context: TableContext) -> None:
        self._context = context
        self._hurrying = asyncio.Lock()
        self._searching_ahead = False

    async def restore(self) -> None:
        if await games.has_any_deal(self._context.db):
            self._search_ahead()

    async def find(self, day: int) -> Deal | None:
        """A day's deal, or None if it has none yet or it has been pruned."""
        snapshot = await games.find_deal(self._context.db, day)
        if snapshot is None:
            return None
        return load_daily_deal(snapshot)

    async def provide(self, day: int) -> None:
        """Give a day a deal at once, if none was found for it ahead of time."""
        context = self._context
        if await self._has_deal(day):
            return
        async with self._hurrying:
            if not await self._has_deal(day):
                await self._keep(day, await search.in_a_hurry(context.thinker, context.rng))
        self._search_ahead()

    def _search_ahead(self) -> None:
        if not self._searching_ahead:
            self._searching_ahead = True
            self._context.tasks.later(REST_SECONDS, self._search_a_little)

    async def _search_a_little(self) -> None:
        """Try one deal for the first day that lacks one, or else sleep until midnight."""
        context, rest = self._context, float(REST_SECONDS)
        today = day_of(context.now())
        try:
            lacking = [day for day in (today, today + 1) if not await self._has_deal(day)]
            if not lacking:
                rest += start_of(today + 1) - context.now()
            elif found := await search.try_one(context.thinker, context.rng):
                await self._keep(lacking[0], found)
        except StoreError as error:
            log.warning("Could not search for a daily deal, and will try again: %s", error)
        finally:
            context.tasks.later(rest, self._search_a_little)

    async def _has_deal(self, day: int) -> bool:
        return await games.find_deal(self._context.db, day) is not None

    async def _keep(self, day: int, deal: Deal) -> None:
        await games.add_deal(self._context.db, day, dump_daily_deal(deal))
