"""Making sure that every day has its deal, and finding it the day before where possible."""

import asyncio
import logging
from functools import partial

from bot.store.schema import StoreError
from bot.tables.live import TableContext
from cogs.daily import search
from cogs.daily.days import day_of
from cogs.daily.game import Deal, dump_daily_deal, load_daily_deal
from cogs.daily.store import games, streaks

log = logging.getLogger(__name__)

# The pause before each shuffle is tested. It spreads a search over several minutes.
REST_SECONDS = 10
IDLE_SECONDS = 3600
# An unsolved deal cannot be turned down for another, so its search may be longer.
MOST_POSITIONS_UNSOLVED = 20_000


class Dealer:
    """Searches ahead, and notes the bot's uptime, once someone has opened a daily deal.

    Until then it does nothing, so a bot whose players never use it spends no time on it.
    """

    def __init__(self, context: TableContext) -> None:
        self._context = context
        self._someone_waits = asyncio.Lock()
        self._at_work = False

    async def restore(self) -> None:
        if days := await games.days_with_deals(self._context.db):
            self._start_work()
            self._context.tasks.later(REST_SECONDS, self._solve_old_deals, days)

    async def find(self, day: int) -> Deal | None:
        """A day's deal, or None if it has none yet or it has been pruned."""
        context = self._context
        snapshot = await games.find_deal(context.db, day)
        if snapshot is None:
            return None
        deal = load_daily_deal(snapshot)
        if not deal.solved:
            job = partial(search.solved, deal.dealt, MOST_POSITIONS_UNSOLVED)
            deal = await context.thinker.in_spare_time(job)
            await games.set_par(context.db, day, dump_daily_deal(deal), deal.par)
        return deal

    async def provide(self, day: int) -> None:
        """Give a day a deal at once, if none was found for it ahead of time."""
        if await self._has_deal(day):
            return
        async with self._someone_waits:
            while not await self._has_deal(day):
                await self._try_one(day)
        self._start_work()

    async def _solve_old_deals(self, days: list[int]) -> None:
        """Read every deal, so that results from before an upgrade get their stars for par."""
        for day in days:
            await self.find(day)

    def _start_work(self) -> None:
        if not self._at_work:
            self._at_work = True
            self._context.tasks.later(REST_SECONDS, self._work_a_little)

    async def _work_a_little(self) -> None:
        """Try one deal for the first day that lacks one, or else note the time and sleep.

        Tomorrow's is found early in the UTC day, and no zone begins that date before 10:00 UTC.
        """
        context, rest = self._context, REST_SECONDS
        today = day_of(context.now())
        try:
            if lacking := [day for day in (today, today + 1) if not await self._has_deal(day)]:
                await self._try_one(lacking[0])
            else:
                rest = IDLE_SECONDS
                if not context.downtime.holds(guild_id=0):
                    await streaks.note_uptime(context.db, context.now())
        except StoreError as error:
            log.warning("Could not search for a daily deal, and will try again: %s", error)
        finally:
            context.tasks.later(rest, self._work_a_little)

    async def _has_deal(self, day: int) -> bool:
        return await games.find_deal(self._context.db, day) is not None

    async def _try_one(self, day: int) -> None:
        if deal := await search.try_one(self._context.thinker, self._context.rng):
            await games.add_deal(self._context.db, day, dump_daily_deal(deal))
