"""Keeping a table within reach of a token, in a place where nothing else can edit or post.

A token lasts 15 minutes and posts five follow-ups. So before the table's own runs out, the next
request is answered with the table, whatever was pressed, and its own answer follows that. The
table is then that token's first message, and neither it nor its mentions show as a reply to
something private.
"""

from contextlib import suppress

from bot.publishing.public_message import PublicMessage
from bot.publishing.retry import LoopGroup
from bot.publishing.table_message import TableContent
from bot.tasks import Timer
from bot.transport.errors import ForcedPrivate
from bot.transport.request import Request
from bot.transport.tokens import Token

RENEW_SECONDS = 5 * 60  # A token is replaced this early, while it can still delete its table.
LAST_EDIT_SECONDS = 15  # With this much of the token left, the table says that it is asleep.


class TableToken:
    def __init__(self, message: PublicMessage, content: TableContent, loops: LoopGroup) -> None:
        self._message = message
        self._content = content
        self._loops = loops
        self._timer: Timer | None = None

    def renew_with(self, request: Request) -> None:
        """Have this request's first answer be the table, if the table needs that by then."""
        self._content.asleep = False
        request.before_answer = self._renew_if_needed

    def watch(self) -> None:
        """Have the table say whether it is asleep, and look again when its token is nearly dead."""
        if self._timer:
            self._timer.cancel()
            self._timer = None
        token = self._token()
        seconds_awake = 0.0
        if token and token.can_post:
            seconds_awake = token.seconds_left - LAST_EDIT_SECONDS
        self._content.asleep = seconds_awake <= 0
        if seconds_awake > 0 and not self._content.is_closed:
            self._timer = self._loops.tasks.later(seconds_awake, self._fall_asleep)

    async def _fall_asleep(self) -> None:
        self._content.asleep = True
        self._loops.refresh()

    async def _renew_if_needed(self, request: Request) -> None:
        if not self._needs_renewing():
            return
        is_buried = self._message.synced.should_repost
        if request.message_id == self._message.message_id and not is_buried:
            await self._message.answer_press(request)
            return
        # If this person may not post in public here, the table waits for someone who may.
        with suppress(ForcedPrivate):
            await self._message.reply_with(request)

    def _needs_renewing(self) -> bool:
        handle = self._message.synced.handle
        if not handle or not handle.original or self._message.synced.should_repost:
            return True
        return not handle.token.can_post or handle.token.seconds_left < RENEW_SECONDS

    def _token(self) -> Token | None:
        if handle := self._message.synced.handle:
            return handle.token
        return None
