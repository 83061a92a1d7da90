"""What all publishers share, including the limit on mentions."""

from collections.abc import Callable
from typing import NamedTuple

from bot.plumbing.rate_limit import RateLimit
from bot.plumbing.tasks import BackgroundTasks
from bot.publishing.lifecycle import Lifecycle
from bot.store.database import Database
from bot.transport.channels import Channel
from bot.transport.emoji import EmojiUploader

MENTION_GAP_SECONDS = 600


class MentionLimit:
    """Lets one person's actions mention another person once in ten minutes, across all tables."""

    def __init__(self) -> None:
        self._limit = RateLimit(most=1, seconds=MENTION_GAP_SECONDS)

    def allow(self, caused_by: int, user_ids: list[int]) -> list[int]:
        """Return which of these people `caused_by` may mention now, and count those mentions."""
        return [
            user_id
            for user_id in user_ids
            if user_id == caused_by or self._limit.allow((caused_by, user_id))
        ]


class PublishingContext(NamedTuple):
    db: Database
    tasks: BackgroundTasks
    emoji: EmojiUploader
    lifecycle: Lifecycle
    mention_limit: MentionLimit
    find_channel: Callable[[int], Channel]  # by its id. Its `place` says what is allowed there.
