"""A table in memory. People, computers and the clock all change it through `change`."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from random import Random

from bot.engine.views import seat_view
from bot.players.levels import Level
from bot.players.thinker import Thinker
from bot.store import saved_tables
from bot.store.database import Database
from bot.store.schema import StoreError
from bot.tables import play
from bot.tables.chores import Chores, Timer
from bot.tables.clock import Due, alarm, fresh_clock, settle
from bot.tables.outcome import to_write
from bot.tables.seats import Ending
from bot.tables.table import Table
from bot.tables.views import TableView, table_view

log = logging.getLogger(__name__)

RETRY_SECONDS = 5

Step = Callable[[Table], Table]


@dataclass
class House:
    """What all tables share."""

    db: Database
    thinker: Thinker
    rng: Random
    now: Callable[[], float]
    computer_pause: float
    # Told of changes that no press made; a press publishes its own, after its answer.
    announce: Callable[["LiveTable"], None] = lambda live: None
    hears: Callable[[Table], bool] = lambda table: True  # whether its presses can arrive
    chores: Chores = field(default_factory=Chores)


class LiveTable:
    def __init__(self, house: House, table: Table) -> None:
        self.table = table
        self.rating_changes: dict[int, int] = {}
        self.lock = asyncio.Lock()
        self.awake = False
        self._house = house
        self._timer: Timer | None = None
        self._view: tuple[Table, TableView] | None = None

    @property
    def view(self) -> TableView:
        if not self._view or self._view[0] is not self.table:
            self._view = self.table, table_view(self.table, self.rating_changes)
        return self._view[1]

    def wake(self) -> None:
        if not self.awake:
            self.awake = True
            self._restart_clock()

    async def change(self, step: Step) -> Table:
        """Check, apply, commit, swap. If this raises, the change is in neither memory nor disk."""
        # A cancelled caller must not separate the commit from the swap.
        return await asyncio.shield(self._house.chores.watch(self._change(step)))

    async def _change(self, step: Step) -> Table:
        async with self.lock:
            return await self.change_while_locked(step)

    async def change_while_locked(self, step: Step) -> Table:
        self.wake()
        before, now = self.table, self._house.now()
        table = step(before)
        if table is not before:
            table = settle(before, table, now)
            try:
                changes = await saved_tables.save(self._house.db, to_write(before, table, now))
            except StoreError:
                self._restart_clock(at_least=RETRY_SECONDS)
                raise
            self.rating_changes |= changes
            self.table = table
            self._set_alarm()
        return table

    def _restart_clock(self, at_least: float = 0) -> None:
        """Nobody loses a turn to time in which the bot could not have taken their move."""
        self.table = fresh_clock(self.table, self._house.now())
        self._set_alarm(at_least)

    def _set_alarm(self, at_least: float = 0) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if coming := alarm(self.table, self._house.computer_pause):
            delay = max(coming.at - self._house.now(), at_least)
            self._timer = self._house.chores.later(delay, self._ring, self.table, coming.due)

    async def _ring(self, position: Table, due: Due) -> None:
        if due is Due.TIME_OUT and not self._house.hears(position):
            self._restart_clock()
            return
        try:
            step = await self._step_for(position, due)
            # Any change since has set its own alarm, so one for an old position is dropped.
            await self.change(lambda table: step(table) if table is position else table)
        except StoreError as error:
            log.warning("Table %s: could not save, will try again: %s", position.id, error)
        else:
            self._house.announce(self)

    async def _step_for(self, position: Table, due: Due) -> Step:
        rng = self._house.rng
        if due is Due.COMPUTER_MOVE and position.match:
            hand = position.match.hand
            level = position.seats[hand.turn].played_by or Level.NORMAL
            view = seat_view(hand, hand.turn)
            move = await self._house.thinker.choose(level, view, rng.getrandbits(32))
            return lambda table: play.computer_move(table, move)
        steps: dict[Due, Step] = {
            Due.CLOSE_LOBBY: lambda table: replace(table, ending=Ending.IDLE),
            Due.ABANDON: lambda table: replace(table, ending=Ending.ABANDONED),
            Due.DEAL: lambda table: play.deal_again(table, rng),
            Due.CATCH: play.computer_catch,
            Due.TIME_OUT: play.time_out,
        }
        return steps[due]
