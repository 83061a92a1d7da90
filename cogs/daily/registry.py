"""Everyone's daily games. Each is read from the file for a press, so none stays in memory."""

import asyncio
from collections.abc import Callable
from weakref import WeakValueDictionary

from bot.store import servers
from bot.tables.live import TableContext
from bot.tables.refusals import Refused, Why
from bot.tables.seats import Person
from cogs.daily.days import Today, day_of, first_open_day
from cogs.daily.dealer import Dealer
from cogs.daily.game import Deal, Tries, dump_tries, load_tries, result_of
from cogs.daily.refusals import DailyWhy
from cogs.daily.store import games

Change = Callable[[Tries], Tries]


class DailyRegistry:
    def __init__(self, context: TableContext) -> None:
        self.dealer = Dealer(context)
        self._context = context
        self._db = context.db
        # A lock for each person who is making a move. It vanishes when nobody holds or awaits it.
        self._moving: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def today(self, guild_id: int) -> Today:
        zone, now = (await servers.load(self._db, guild_id)).time_zone, self._context.now()
        return Today(day_of(now, zone), zone, now)

    @property
    def first_open_day(self) -> int:
        return first_open_day(self._context.now())

    def is_over(self, day: int, tries: Tries) -> bool:
        """Whether no move is left to this person that day, anywhere, so nothing can spoil it."""
        return not tries.playing and (not tries.has_another or day < self.first_open_day)

    async def day_to_resume(self, today: int, user_id: int) -> int:
        """Today, unless the person is part way through a try of the latest deal that they opened.

        That may be tomorrow's, if they opened it in a zone that is ahead of this one.
        """
        for day in (today + 1, today, today - 1):
            if saved := await games.find_game(self._db, day, user_id):
                return day if saved.snapshot and load_tries(saved.snapshot).playing else today
        return today

    async def open(self, day: int, person: Person, guild_id: int) -> Tries:
        """Enter someone for a day in a server, and give their game as they left it anywhere."""
        await self.dealer.provide(day)
        await games.enter(self._db, guild_id, day, person.id, person.name)
        if not await games.find_game(self._db, day, person.id):
            raise Refused(DailyWhy.DAILY_ALREADY_SEEN)
        return await self.game(day, person.id)

    async def game(self, day: int, user_id: int) -> Tries:
        """Someone's game. It refuses if they never opened it, or it has been pruned or erased."""
        saved = await games.find_game(self._db, day, user_id)
        if not saved:
            raise Refused(DailyWhy.DAILY_GONE)
        if saved.snapshot:
            return load_tries(saved.snapshot)
        return Tries((await self.deal(day)).dealt)

    async def deal(self, day: int) -> Deal:
        deal = await self.dealer.find(day)
        if not deal:
            raise Refused(DailyWhy.DAILY_GONE)
        return deal

    async def commit(self, day: int, user_id: int, change: Change, move_number: int) -> Tries:
        """Change a game and save it. `move_number` is that of the position which offered this.

        So of two presses for one position, the second is refused.
        """
        # Shielded, so that cancelling the caller cannot free the lock in the middle of a save.
        return await asyncio.shield(
            self._context.tasks.watch(self._commit(day, user_id, change, move_number))
        )

    async def _commit(self, day: int, user_id: int, change: Change, move_number: int) -> Tries:
        async with self._moving.setdefault(user_id, asyncio.Lock()):
            tries = await self.game(day, user_id)
            if move_number != tries.hand.move_number:
                raise Refused(Why.OUTDATED)
            tries = change(tries)
            result = result_of(tries, await self.deal(day))
            await games.save_game(self._db, day, user_id, dump_tries(tries), result)
        return tries
