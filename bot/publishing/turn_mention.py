"""The one mention that a turn may get. It is needed because an edit notifies nobody."""

from collections.abc import Callable
from typing import NamedTuple

from bot.languages import speaking
from bot.plumbing.tasks import Timer
from bot.publishing.poster import Poster
from bot.publishing.public_message import PublicMessage
from bot.publishing.retry import RETRY_SECONDS, Job, LoopGroup
from bot.publishing.table_message import SavedPosts
from bot.screens.mentions import your_turn
from bot.tables import auto_play
from bot.tables.clock import MENTION_SECONDS, told
from bot.tables.live import LiveTable
from bot.tables.table import Table
from bot.transport.tokens import MessageHandle, now


class PostMention(NamedTuple):
    user_id: int
    turn_number: int


class DeleteMention(NamedTuple):
    message_id: int


class RecordTold(NamedTuple):
    turn_number: int


Work = PostMention | DeleteMention | RecordTold


class TurnMention(Job[Work]):
    """Mentions whoever is on turn, and deletes the mention when they have moved.

    Someone whose hand shows that it is their turn gets a while to move first. Someone whose hand
    the bot cannot reach is mentioned at once. A table whose clock waits for that is then told.
    """

    action = "mention a player"

    def __init__(
        self,
        live: LiveTable,
        table_message: PublicMessage,
        poster: Poster,
        posts: SavedPosts,
        loops: LoopGroup,
        can_reach: Callable[[int], bool],
    ) -> None:
        self.loop = loops.add(self)
        self._live = live
        self._table_message = table_message
        self._poster = poster
        self._posts = posts
        self._tasks = loops.tasks
        self._can_reach = can_reach
        self._handle: MessageHandle | None = None
        self._timer: Timer | None = None
        self._timer_due_at: float | None = None
        # A restart loses every token, but the hand on turn had been updated before it.
        self._turn_at_start = live.table.turn_number

    def next_work(self) -> Work | None:
        """Return what is to be done now. For a mention that is not due yet, set the timer."""
        table, posts = self._live.table, self._posts.current
        user_id = person_on_turn(table)
        if not user_id:
            self._set_timer(None)
        if not table.match or not self._table_message.is_in_channel():
            return None
        if posts.mention_turn == table.turn_number and table.turn_untold:
            return RecordTold(table.turn_number)
        if posts.mention_id and (not user_id or posts.mention_move != _move_number(table)):
            return DeleteMention(posts.mention_id)
        if not user_id or posts.mention_turn == table.turn_number:
            return None
        hand_shows_turn = self._can_reach(user_id) or table.turn_number == self._turn_at_start
        due_at = table.moved_at + MENTION_SECONDS
        if hand_shows_turn and due_at > now():
            self._set_timer(due_at)
            return None
        if not self._poster.can_post:
            return None  # the next request brings a token, and a refresh
        return PostMention(user_id, table.turn_number)

    def _set_timer(self, due_at: float | None) -> None:
        """Look again at this time, or never. This runs after every edit, mostly with no change."""
        if due_at == self._timer_due_at:
            return
        if self._timer:
            self._timer.cancel()
            self._timer = None
        self._timer_due_at = due_at
        if due_at is not None:
            self._timer = self._tasks.later(due_at - now(), self._on_timer)

    async def _on_timer(self) -> None:
        self._timer_due_at = None
        self.loop.refresh()

    async def attempt(self, work: Work) -> None:
        if isinstance(work, PostMention):
            await self._post(work.user_id, work.turn_number)
        elif isinstance(work, RecordTold):
            await self._live.change(lambda table: told(table, work.turn_number, now()))
        else:
            await self._poster.delete(work.message_id, self._handle)
            self._handle = None
            self._posts.update(mention_id=None)

    def seconds_to_retry(self, error: Exception, earlier_failures: int) -> float | None:
        """Retry even a refusal once, since the first try may go by token and the second won't."""
        if earlier_failures == 0:
            return RETRY_SECONDS[0]
        return super().seconds_to_retry(error, earlier_failures)

    async def _post(self, user_id: int, turn_number: int) -> None:
        table = self._live.table
        with speaking(table.language):
            mention = your_turn(self._live.view, user_id)
        nonce = f"{table.id:x}t{turn_number}"
        posted = await self._poster.mention(mention, nonce, self._message_to_reply_to())
        self._handle = posted.handle
        self._posts.update(
            mention_id=posted.message_id, mention_turn=turn_number, mention_move=_move_number(table)
        )

    def _message_to_reply_to(self) -> MessageHandle | None:
        """Return the table's message, unless a reply to it has failed or it is being updated.

        A table that is being updated may be about to be reposted, or turn out to be deleted.
        """
        if self.loop.failures or self._table_message.busy:
            return None
        return self._table_message.handle


def person_on_turn(table: Table) -> int | None:
    """Return who is on turn and can move, unless a computer or Auto-play will do it for them."""
    seat = table.on_turn
    if seat and seat.attended and not table.thread_locked and not auto_play.due_move(table):
        return seat.user_id
    return None


def _move_number(table: Table) -> int:
    if not table.match:
        return 0
    return table.match.hand.move_number
