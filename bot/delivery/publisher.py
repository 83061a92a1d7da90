"""All of one table's messages. Each is updated on its own, so a slow one holds up no other."""

from collections.abc import Callable

from bot.delivery.deck import Deck
from bot.delivery.hand_message import HandMessage
from bot.delivery.nudger import Nudger
from bot.delivery.spot import Spot
from bot.delivery.table_message import TableMessage
from bot.delivery.wire import Channels
from bot.tables.chores import Chores
from bot.tables.live import LiveTable


class Publisher:
    def __init__(
        self,
        live: LiveTable,
        deck: Deck,
        chores: Chores,
        channels: Channels,
        finished: Callable[[LiveTable], None],
    ) -> None:
        self.live = live
        self.spot = Spot(live, channels)
        self.table = TableMessage(live, deck, chores, self.spot, self._let_go_if_closed)
        self._nudger = Nudger(live, chores, self.spot, self._can_reach, self._let_go_if_closed)
        self._hands: dict[int, HandMessage] = {}
        self._deck = deck
        self._chores = chores
        self._finished = finished
        self._hand_number = self._current_hand()

    def hand(self, user_id: int) -> HandMessage:
        if user_id not in self._hands:
            self._hands[user_id] = HandMessage(
                self.live, self._deck, self._chores, user_id, lost=self._nudger.refresh
            )
        return self._hands[user_id]

    def refresh(self) -> None:
        if self._hand_number != self._current_hand():
            self._hand_number = self._current_hand()
            self.table.move_down_if_buried()
        self.table.refresh()
        for hand in self._hands.values():
            hand.refresh()
        self._nudger.refresh()
        self._let_go_if_closed()

    def _current_hand(self) -> int:
        return self.live.table.match.hand_number if self.live.table.match else 0

    def _can_reach(self, user_id: int) -> bool:
        return user_id in self._hands and self._hands[user_id].reachable

    def _let_go_if_closed(self) -> None:
        if self.live.table.ending:
            # The table may have closed while its last press is still to be answered.
            self.table.refresh()
            self._nudger.refresh()
            if not self.table.busy and not self._nudger.busy:
                self._finished(self.live)
