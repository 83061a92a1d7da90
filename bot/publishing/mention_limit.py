"""Stopping one person from using the bot to mention another over and over."""

from bot.rate_limit import RateLimit

MENTION_GAP_SECONDS = 600


class MentionLimit:
    """Lets one person's actions mention another person once in ten minutes, across all tables."""

    def __init__(self) -> None:
        self._limit = RateLimit(most=1, seconds=MENTION_GAP_SECONDS)

    def allow(self, caused_by: int, user_ids: list[int]) -> list[int]:
        """Return which of these people `caused_by` may mention now, and count those mentions."""
        allowed = []
        for user_id in user_ids:
            pair = caused_by, user_id
            if user_id == caused_by or not self._limit.seconds_to_wait(pair):
                self._limit.record(pair)
                allowed.append(user_id)
        return allowed
