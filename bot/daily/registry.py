"""Everyone's daily games. Each is read from the file for a press, so none stays in memory."""

import asyncio
from weakref import WeakValueDictionary

from bot.daily import game
from bot.daily.days import day_of
from bot.daily.dealer import Dealer
from bot.daily.game import Deal
from bot.daily.live import LiveGame
from bot.daily.snapshot import load_game
from bot.engine.hand import Hand
from bot.engine.moves import TurnMove
from bot.store import daily_games
from bot.tables.live import TableContext
from bot.tables.refusals import Refused, Why
from bot.tables.seats import Person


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
        if not await daily_games.is_under_way(self._db, today - 1, user_id):
            return today
        if await daily_games.find_game(self._db, today, user_id):
            return today
        return today - 1

    async def open(self, day: int, person: Person, guild_id: int) -> Hand:
        """Enter someone for a day in a server, and give their game as they left it anywhere."""
        await self.dealer.provide(day)
        await daily_games.enter(self._db, guild_id, day, person.id, person.name)
        if not await daily_games.find_game(self._db, day, person.id):
            raise Refused(Why.DAILY_ALREADY_SEEN)
        return await self.game(day, person.id)

    async def game(self, day: int, user_id: int) -> Hand:
        """Someone's game. It refuses if they never opened it, or it has been pruned or erased."""
        saved = await daily_games.find_game(self._db, day, user_id)
        if not saved:
            raise Refused(Why.DAILY_GONE)
        if saved.snapshot:
            return load_game(saved.snapshot)
        return (await self.deal(day)).dealt

    async def deal(self, day: int) -> Deal:
        deal = await self.dealer.find(day)
        if not deal:
            raise Refused(Why.DAILY_GONE)
        return deal

    async def move(self, day: int, user_id: int, move: TurnMove, move_number: int) -> Hand:
        """Make and commit a move. Of two presses for one position, the second is refused."""
        async with self._moving.setdefault(user_id, asyncio.Lock()):
            live = LiveGame(self._context, day, user_id, await self.game(day, user_id))
            return await live.change(lambda hand: game.press(hand, move, move_number))
