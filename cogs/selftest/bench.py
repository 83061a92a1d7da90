"""What the steps of one self-test work with, and the removal of everything that they make."""

from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from typing import NamedTuple

from bot.plumbing.tasks import BackgroundTasks
from bot.publishing.poster import Posted, Poster
from bot.transport.channels import Channel, find_channel
from bot.transport.emoji import EmojiUploader
from bot.transport.errors import FAILED
from bot.transport.request import Request
from bot.transport.tokens import MessageHandle

OWNER = "Self-test"  # for the log


class Tools(NamedTuple):
    """The parts of the bot that the checks put to the test, beside the plain calls to Discord."""

    tasks: BackgroundTasks
    emoji: EmojiUploader
    # These two raise `Refused`, just as they would for someone who opens a table.
    require_playable: Callable[[], Awaitable[None]]
    create_thread: Callable[[Channel, str], Awaitable[int]]
    # Tells a table in the channel that this message is not chat, so that the table stays put.
    note_own_message: Callable[[int], None]


class Bench:
    def __init__(self, request: Request, panel: MessageHandle, tools: Tools) -> None:
        """`request` started the test, and `panel` is the private message that answered it."""
        self.request = request
        self.tools = tools
        self.channel = request.channel
        self.poster = Poster(OWNER, self.channel)
        self.poster.keep_token_and_posts(request)
        self.first_answer = panel
        self.panel = panel  # where the manager follows the test
        self.message_id = 0  # of the first message that was posted through the channel
        self.thread_id = 0
        self.thread_remains = False  # because the bot may not delete threads
        self.last_message_id = 0  # of the channel, according to the latest press there
        self.finished = False
        self._clean_up = AsyncExitStack()

    @property
    def thread(self) -> Channel:
        return find_channel(self.channel.api, self.thread_id)

    def delete_later(self, posted: Posted) -> None:
        """Have `clean_up` delete this public message."""
        self.tools.note_own_message(posted.message_id)
        self._clean_up.push_async_callback(self.poster.delete, *posted)

    def remove_thread_later(self, thread_id: int) -> None:
        """Have `clean_up` remove this thread, and Discord's line about it, which has its id."""
        self.thread_id = thread_id
        self.delete_later(Posted(thread_id, None))
        self._clean_up.push_async_callback(self._remove_thread)

    def cancel_later(self, cancel: Callable[[], object]) -> None:
        """Have `clean_up` call this, to cancel something that is yet to happen."""
        self._clean_up.callback(cancel)

    async def clean_up(self) -> None:
        """Remove what has been made so far, newest first."""
        await self._clean_up.pop_all().aclose()

    async def _remove_thread(self) -> None:
        """Delete the thread. That takes Manage Threads, so without it the thread is closed."""
        try:
            await self.thread.delete_thread()
        except FAILED:
            self.thread_remains = True
            with suppress(*FAILED):
                await self.thread.close_thread()
