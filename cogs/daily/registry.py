"""Everyone's daily games. Each is read from the file for a press, so none stays in memory."""

import asyncio
from weakref import WeakValueDictionary

from bot.engine.hand import Hand
from bot.engine.moves import TurnMove
from bot.tables.live import TableContext
from bot.tables.refusals import Refused
from bot.tables.seats import Person
from cogs.daily import game
from cogs.daily.days import day_of
from cogs.daily.dealer import Dealer
from cogs.daily.game import Deal, dump_game, load_game
from cogs.daily.refusals import DailyWhy
from cogs.daily.store import games


class DailyRegistry:
    def __init__(self, context: TableContext) -> None:
        self.dealer = Dealer(context)
        self._context = context
        self._db = context.db
        # A lock for each person who is making a move. It vanishes when nobody holds or awaits it.
        self._moving: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @property
    def today(self) -> int:
        return day_of(self._context.now())

    async def day_to_resume(self, user_id: int) -> int:
        """Today, unless the person is part way through yesterday's game and has not moved on."""
        today = self.today
        if not await games.is_under_way(self._db, today - 1, user_id):
            return today
        if await games.find_game(self._db, today, user_id):
            return today
        return today - 1

    async def open(self, day: int, person: Person, guild_id: int) -> Hand:
        """Enter someone for a day in a server, and give their game as they left it anywhere."""
        await self.dealer.provide(day)
        await games.enter(self._db, guild_id, day, person.id, person.name)
        if not await games.find_game(self._db, day, person.id):
            raise Refused(DailyWhy.DAILY_ALREADY_SEEN)
        return await self.game(day, person.id)

    async def game(self, day: int, user_id: int) -> Hand:
        """Someone's game. It refuses if they never opened it, or it has been pruned or erased."""
        saved = await games.find_game(self._db, day, user_id)
        if not saved:
            raise Refused(DailyWhy.DAILY_GONE)
        if saved.snapshot:
            return load_game(saved.snapshot)
        return (await self.deal(day)).dealt

    async def deal(self, day: int) -> Deal:
        deal = await self.dealer.find(day)
        if not deal:
            raise Refused(DailyWhy.DAILY_GONE)
        return deal

    async def move(self, day: int, user_id: int, move: TurnMove, move_number: int) -> Hand:
        """Make and commit a move. Of two presses for one position, the second is refused."""
        # Shielded, so that cancelling the caller cannot free the lock in the middle of a save.
        return await asyncio.shield(
            self._context.tasks.watch(self._move(day, user_id, move, move_number))
        )

    async def _move(self, day: int, user_id: int, move: TurnMove, move_number: int) -> Hand:
        async with self._moving.setdefault(user_id, asyncio.Lock()):
            hand = game.press(await self.game(day, user_id), move, move_number)
            result = game.result_of(hand) if hand.outcome else None
            await games.save_game(self._db, day, user_id, dump_game(hand), result)
        return hand
