"""The one mention that a turn may get, since edits notify nobody."""

from collections.abc import Callable
from dataclasses import replace

from bot.delivery.errors import FAILED
from bot.delivery.spot import Spot
from bot.delivery.wire import Reach, now
from bot.screens.table import nudge_screen
from bot.tables.chores import Chores, Timer
from bot.tables.clock import NUDGE_SECONDS
from bot.tables.live import LiveTable
from bot.tables.seats import Ending
from bot.tables.table import Nudge


class Nudger:
    def __init__(
        self,
        live: LiveTable,
        chores: Chores,
        spot: Spot,
        can_reach: Callable[[int], bool],
        at_rest: Callable[[], None],
    ) -> None:
        self.busy = False
        self._live = live
        self._chores = chores
        self._spot = spot
        self._can_reach = can_reach
        self._at_rest = at_rest
        self._nudge = live.table.nudge
        self._reach: Reach | None = None
        self._timer: Timer | None = None
        # A restart loses every token, but the hand on turn was lit before it.
        self._lit_earlier = live.table.match.hand.turn_number if live.table.match else None
        if self._nudge and self._nudge.message_id:
            spot.own_posts.append(self._nudge.message_id)

    def refresh(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        table, nudge = self._live.table, self._nudge
        if self.busy or not table.match or table.ending is Ending.CHANNEL_GONE:
            return
        hand, seat = table.match.hand, table.on_turn
        user_id = seat.user_id if seat and seat.attended else None
        if nudge and nudge.message_id and (not user_id or nudge.move_number != hand.move_number):
            self.busy = True
            self._chores.start(self._remove(nudge, nudge.message_id))
        elif user_id and not (nudge and nudge.turn_number == hand.turn_number):
            wait = table.moved_at + NUDGE_SECONDS - now()
            if wait > 0 and (self._can_reach(user_id) or hand.turn_number == self._lit_earlier):
                self._timer = self._chores.later(wait, self._ring)
            else:
                self.busy = True
                fresh = Nudge(hand.turn_number, hand.move_number, None)
                self._chores.start(self._post(fresh, user_id))

    async def _ring(self) -> None:
        self.refresh()

    async def _post(self, nudge: Nudge, user_id: int) -> None:
        try:
            layout = nudge_screen(self._live.table.id, user_id)
            message_id, self._reach = await self._spot.post(layout, ping=user_id)
            nudge = replace(nudge, message_id=message_id)
        except FAILED as error:
            self._spot.note("nudge", error)
        await self._finish(nudge)

    async def _remove(self, nudge: Nudge, message_id: int) -> None:
        await self._spot.delete(message_id, self._reach)
        self._reach = None
        await self._finish(replace(nudge, message_id=None))

    async def _finish(self, nudge: Nudge) -> None:
        self._nudge = nudge
        await self._spot.remember(nudge=nudge)
        self.busy = False
        self.refresh()
        self._at_rest()
