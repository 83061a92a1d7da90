"""All of one table's messages. Each is updated on its own, so a slow one holds up no other."""

from collections.abc import Callable

from bot.languages import speaking
from bot.publishing.announcements import Announcement, announcements
from bot.publishing.hand_message import HandMessage, retire
from bot.publishing.table_channel import TableChannel
from bot.publishing.table_message import TableMessage
from bot.publishing.turn_mention import TurnMention
from bot.screens import mentions
from bot.tables.live import LiveTable
from bot.tables.table import Table
from bot.tasks import BackgroundTasks
from bot.transport.emoji import EmojiUploader
from bot.transport.request import Request
from bot.transport.tokens import MessageHandle


class Publisher:
    def __init__(
        self,
        live: LiveTable,
        channel: TableChannel,
        emoji: EmojiUploader,
        tasks: BackgroundTasks,
        finished: Callable[[LiveTable], None],
    ) -> None:
        self.live = live
        self.channel = channel
        self.table = TableMessage(live, channel, emoji, tasks, self._message_at_rest)
        self.panels: dict[int, MessageHandle] = {}  # the host's options, by message
        self._mention = TurnMention(
            live, tasks, channel, self.table, self.can_reach, self._message_at_rest
        )
        self._hands: dict[int, HandMessage] = {}
        self._to_announce: list[Announcement] = []
        self._emoji = emoji
        self._tasks = tasks
        self._finished = finished
        if live.table.refereed and not self.table.message_id:
            self.announce((mentions.dealt, live.table.present))

    def hand(self, user_id: int) -> HandMessage:
        if user_id not in self._hands:
            self._hands[user_id] = HandMessage(
                self.live, user_id, self.channel, self._emoji, self._tasks, self._message_at_rest
            )
        return self._hands[user_id]

    def can_reach(self, user_id: int) -> bool:
        return user_id in self._hands and self._hands[user_id].reachable

    def announce(self, *announcements: Announcement) -> None:
        """At the next refresh."""
        self._to_announce += [each for each in announcements if each[1]]

    def changed(self, before: Table) -> None:
        """Note what a change calls for. Nothing is sent until the next refresh."""
        table = self.live.table
        self.announce(*announcements(before, table))
        new_turn = table.turn_number != before.turn_number
        hand_over = new_turn and bool(table.match and table.match.hand.outcome)
        self.table.follow_chat(result=hand_over or bool(table.ending and not before.ending))
        if new_turn and (seat := table.on_turn) and seat.attended and seat.user_id in self._hands:
            self._hands[seat.user_id].follow_chat()

    def answered(self, request: Request) -> None:
        self.channel.claim(request.posted)
        if request.answered and request.token.alive:
            self.channel.token = request.token

    def refresh(self) -> None:
        table = self.live.table
        self.table.refresh()
        for hand in self._hands.values():
            hand.refresh()
        while self.panels and (table.match or table.ending):
            self._tasks.start(retire(self.panels.popitem()[1]))
        while self._to_announce and not table.channel_lost:
            words, user_ids = self._to_announce.pop(0)
            with speaking(table.language):
                self.channel.announce(words(self.live.view, user_ids))
        self._message_at_rest()

    def try_again(self) -> None:
        self._mention.forget_failures()
        self.table.forget_failures()
        for hand in self._hands.values():
            hand.forget_failures()
        self.refresh()

    def _message_at_rest(self) -> None:
        if closed := self.live.table.ending:
            self.table.refresh()  # it may have closed while its last press is still to be answered
        self._mention.refresh()
        hands = self._hands.values()
        if closed and not (self.table.busy or self._mention.busy or any(h.busy for h in hands)):
            self._finished(self.live)
