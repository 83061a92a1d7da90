"""What all publishers share."""

from collections.abc import Callable
from typing import NamedTuple

from bot.publishing.lifecycle import Lifecycle
from bot.publishing.mention_limit import MentionLimit
from bot.store.database import Database
from bot.tasks import BackgroundTasks
from bot.transport.channels import Channel
from bot.transport.emoji import EmojiUploader


class PublishingContext(NamedTuple):
    db: Database
    tasks: BackgroundTasks
    emoji: EmojiUploader
    lifecycle: Lifecycle
    mention_limit: MentionLimit
    find_channel: Callable[[int], Channel]  # by its id. Its `place` says what is allowed there.
