"""Stopping one person from filling a channel with threads."""

from bot.rate_limit import RateLimit
from bot.screens.words import relative
from bot.tables.refusals import Refused, Why
from bot.transport.tokens import now

MOST_THREADS = 3
PERIOD_SECONDS = 600


class ThreadLimit:
    """Lets each person open three threads in ten minutes."""

    def __init__(self) -> None:
        self._limit = RateLimit(MOST_THREADS, PERIOD_SECONDS)

    def require_allowed(self, user_id: int) -> None:
        """Refuse someone who is at the limit, and tell them when they can open another."""
        wait = self._limit.seconds_to_wait(user_id)
        if wait:
            raise Refused(Why.TOO_MANY_THREADS, when=relative(now() + wait))

    def record(self, user_id: int) -> None:
        """Count a thread that this person has opened."""
        self._limit.record(user_id)
