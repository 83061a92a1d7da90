"""Slowing one person who floods the bot, so that they cost other tables nothing."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from bot.tables.refusals import Refused, Why

MOST_REQUESTS = 30
WINDOW_SECONDS = 10


class FloodGuard:
    """Counts each person's requests. All the counts start afresh every `WINDOW_SECONDS`."""

    def __init__(self) -> None:
        self._requests: Counter[int] = Counter()
        self._window_ends = 0.0

    def too_many(self, user_id: int) -> bool:
        """Count one more request, and return whether this person is now over the limit."""
        now = time.monotonic()
        if now >= self._window_ends:
            self._requests = Counter()
            self._window_ends = now + WINDOW_SECONDS
        self._requests[user_id] += 1
        return self._requests[user_id] > MOST_REQUESTS

    def forgive(self, user_id: int) -> None:
        """Clear a person's count. Someone who makes a valid move is playing, however fast."""
        self._requests.pop(user_id, None)


class OneAtATime:
    """Wraps slow work, and refuses a person who already has such work under way."""

    def __init__(self, refusal: Why) -> None:
        self._refusal = refusal
        self._busy: set[int] = set()

    @contextmanager
    def __call__(self, user_id: int) -> Iterator[None]:
        if user_id in self._busy:
            raise Refused(self._refusal)
        self._busy.add(user_id)
        try:
            yield
        finally:
            self._busy.remove(user_id)
