"""One person's daily game in memory, for as long as it takes to commit a move."""

from bot.daily.game import result_of
from bot.daily.snapshot import dump_game
from bot.engine.hand import Hand
from bot.live.state import Live, Transition
from bot.store import daily_games
from bot.tables.live import TableContext


class LiveGame(Live[Hand]):
    """It has no clock, so nothing is ever due. Only its player's own presses show it."""

    def __init__(self, context: TableContext, day: int, user_id: int, hand: Hand) -> None:
        no_server = 0  # a game belongs to no one server
        super().__init__(hand, no_server, context.downtime, context.tasks, context.now())
        self._db = context.db
        self._day = day
        self._user_id = user_id

    async def _settled(self, before: Hand, state: Hand, now: float) -> Hand:
        return state

    async def _save(self, before: Hand, state: Hand, now: float) -> None:
        result = None
        if state.outcome:
            result = result_of(state)
        await daily_games.save_game(self._db, self._day, self._user_id, dump_game(state), result)

    def _changed(self, before: Hand) -> None:
        pass

    def _due_at(self) -> float | None:
        return None

    async def _transition_when_due(self) -> Transition[Hand]:
        return lambda hand: hand

    def _postponed(self, seconds: float, now: float) -> Hand:
        return self.state
