"""Slowing one person who floods the bot, so that they cost other tables nothing."""

from collections import Counter

from bot.tasks import BackgroundTasks

MOST_REQUESTS = 30
WINDOW_SECONDS = 10


class FloodGuard:
    def __init__(self, tasks: BackgroundTasks) -> None:
        self._tasks = tasks
        self._requests: Counter[int] | None = None

    def too_many(self, user_id: int) -> bool:
        """Count one more request."""
        if self._requests is None:
            self._requests = Counter()
            self._tasks.call_later(WINDOW_SECONDS, self._end_window)
        self._requests[user_id] += 1
        return self._requests[user_id] > MOST_REQUESTS

    def forgive(self, user_id: int) -> None:
        """Someone who makes a valid move is playing, however fast."""
        if self._requests:
            self._requests.pop(user_id, None)

    def _end_window(self) -> None:
        self._requests = None
