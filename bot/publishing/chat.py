"""Telling whether people's chat has pushed one of the bot's messages up the channel."""

from collections.abc import Iterable

OWN_REMEMBERED = 12
CHAT_REMEMBERED = 3


class Chat:
    """The ids of a channel's newest messages. A later message always has a higher id.

    The bot does not read messages. It only learns the id of the last one, from each press.
    """

    def __init__(self) -> None:
        self._own: list[int] = []
        self._others: list[int] = []

    def note_last_message(self, message_id: int) -> None:
        if message_id not in self._own:
            self._others = sorted({*self._others, message_id})[-CHAT_REMEMBERED:]

    def note_own_messages(self, message_ids: Iterable[int]) -> None:
        """Record that the bot posted these, so that they do not count as chat.

        One may have been taken for chat already, as a press can report it before its post returns.
        """
        for message_id in message_ids:
            self._own = [*self._own, message_id][-OWN_REMEMBERED:]
            self._others = [other for other in self._others if other != message_id]

    def has_buried(self, message_id: int) -> bool:
        """Whether somebody has written in the channel since this message was posted."""
        return max(self._others, default=0) > message_id
