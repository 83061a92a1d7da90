"""The one mention that a turn may get, since edits notify nobody."""

from collections.abc import Callable

from bot.languages import speaking
from bot.publishing.synced_message import RETRY_SECONDS
from bot.publishing.table_channel import TableChannel
from bot.publishing.table_message import TableMessage
from bot.screens.mentions import your_turn
from bot.tables.clock import MENTION_SECONDS
from bot.tables.live import LiveTable
from bot.tasks import BackgroundTasks, Timer
from bot.transport.errors import FAILED, may_pass
from bot.transport.tokens import MessageHandle, now


class TurnMention:
    def __init__(
        self,
        live: LiveTable,
        tasks: BackgroundTasks,
        channel: TableChannel,
        table: TableMessage,
        can_reach: Callable[[int], bool],
        at_rest: Callable[[], None],
    ) -> None:
        self.busy = False
        self._live = live
        self._tasks = tasks
        self._channel = channel
        self._table = table
        self._can_reach = can_reach
        self._at_rest = at_rest
        self._handle: MessageHandle | None = None
        self._timer: Timer | None = None
        self._due = 0.0
        self._failures, self._retry_at = 0, 0.0
        # A restart loses every token, but the hand on turn was lit before it.
        self._lit_earlier = live.table.turn_number

    def forget_failures(self) -> None:
        self._failures, self._retry_at = 0, 0.0

    def refresh(self) -> None:
        table, posts = self._live.table, self._channel.posts
        if self._timer and not table.on_turn:
            self._timer.cancel()
            self._timer = None
        if self.busy or not table.match or not self._table.in_its_channel:
            return
        hand, seat = table.match.hand, table.on_turn
        user_id = seat.user_id if seat and seat.attended else None
        if posts.mention_id and (not user_id or posts.mention_move != hand.move_number):
            self.busy = True
            self._tasks.start(self._remove(posts.mention_id))
        elif user_id and posts.mention_turn != hand.turn_number:
            lit = self._can_reach(user_id) or hand.turn_number == self._lit_earlier
            due = max(table.moved_at + MENTION_SECONDS if lit else 0, self._retry_at)
            if due > now():
                self._look_again_at(due)
            else:
                self.busy = True
                self._tasks.start(self._post(user_id, hand.turn_number, hand.move_number))

    def _look_again_at(self, due: float) -> None:
        """Every edit ends in a refresh, so a timer that is still right is left alone."""
        if self._timer and self._due != due:
            self._timer.cancel()
        elif self._timer:
            return
        self._due, self._timer = due, self._tasks.later(due - now(), self._ring)

    async def _ring(self) -> None:
        self._timer = None
        self.refresh()

    async def _post(self, user_id: int, turn: int, move: int) -> None:
        table, message_id = self._live.table, None
        with speaking(table.language):
            mention = your_turn(self._live.view, user_id)
        # A table that is being updated may be about to move, or to be found deleted.
        reply_to = None if self._failures or self._table.busy else self._table.handle
        try:
            nonce = f"{table.id:x}t{turn}"
            message_id, self._handle = await self._channel.mention(mention, nonce, reply_to)
        except FAILED as error:
            self._channel.note("mention a player", error)
            if not self._failures or (may_pass(error) and self._failures < len(RETRY_SECONDS)):
                self._retry_at = now() + RETRY_SECONDS[self._failures]
                self._failures += 1
                return self._rest()
        self.forget_failures()
        self._channel.record(mention_id=message_id, mention_turn=turn, mention_move=move)
        await self._channel.save()
        return self._rest()

    async def _remove(self, message_id: int) -> None:
        await self._channel.delete(message_id, self._handle)
        self._handle = None
        self._channel.record(mention_id=None)
        await self._channel.save()
        self._rest()

    def _rest(self) -> None:
        self.busy = False
        self._at_rest()
