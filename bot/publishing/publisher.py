"""All of one table's messages. Each is updated on its own, so a slow one holds up no other."""

from collections.abc import Callable

from bot.publishing.hand_message import HandMessage
from bot.publishing.table_channel import TableChannel
from bot.publishing.table_message import TableMessage
from bot.publishing.turn_mention import TurnMention
from bot.tables.live import LiveTable
from bot.tables.table import Table
from bot.tasks import BackgroundTasks
from bot.transport.emoji import EmojiUploader
from bot.transport.request import Request


class Publisher:
    def __init__(
        self,
        live: LiveTable,
        emoji: EmojiUploader,
        tasks: BackgroundTasks,
        channel: TableChannel,
        finished: Callable[[LiveTable], None],
    ) -> None:
        self.live = live
        self.channel = channel
        self.table = TableMessage(live, emoji, tasks, channel, self._let_go_if_closed)
        self._mention = TurnMention(
            live, tasks, channel, self.table, self._can_reach, self._review_mention
        )
        self._hands: dict[int, HandMessage] = {}
        self._emoji = emoji
        self._tasks = tasks
        self._finished = finished

    def hand(self, user_id: int) -> HandMessage:
        if user_id not in self._hands:
            self._hands[user_id] = HandMessage(
                self.live, self._emoji, self._tasks, user_id, self._review_mention
            )
        return self._hands[user_id]

    def changed(self, before: Table) -> None:
        """Note what a change calls for. Nothing is sent until the next refresh."""
        was, match = before.match, self.live.table.match
        if match and (not was or was.hand_number != match.hand_number):
            self.table.follow_chat(at_once=True)

    def answered(self, request: Request) -> None:
        self.channel.claim(request.posted)
        if request.answered and request.token.alive:
            self.channel.token = request.token
        self.refresh()

    def refresh(self) -> None:
        self.table.refresh()
        for hand in self._hands.values():
            hand.refresh()
        self._review_mention()

    def try_again(self) -> None:
        self._mention.forget_failures()
        self.table.forget_failures()
        for hand in self._hands.values():
            hand.forget_failures()
        self.refresh()

    def _can_reach(self, user_id: int) -> bool:
        return user_id in self._hands and self._hands[user_id].reachable

    def _review_mention(self) -> None:
        self._mention.refresh()
        self._let_go_if_closed()

    def _let_go_if_closed(self) -> None:
        if self.live.table.ending:
            # The table may have closed while its last press is still to be answered.
            self.table.refresh()
            self._mention.refresh()
            if not self.table.busy and not self._mention.busy:
                self._finished(self.live)
