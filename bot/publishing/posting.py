"""Posting and deleting public messages in one channel."""

import logging
from hashlib import blake2s
from secrets import token_hex

import discord

from bot.publishing.synced_message import RETRY_SECONDS
from bot.screens.layout import Layout, Mention
from bot.tasks import BackgroundTasks
from bot.transport.channels import Channel
from bot.transport.errors import FAILED, Code, code_of, describe, may_pass
from bot.transport.tokens import MessageHandle, Token

log = logging.getLogger(__name__)

Posted = tuple[int, MessageHandle | None]


class Poster:
    def __init__(self, owner: str, channel: Channel, tasks: BackgroundTasks) -> None:
        self.owner = owner  # for the log
        self.channel = channel
        self.token: Token | None = None  # the newest, from any press there
        self._tasks = tasks

    def nonce(self, *occasion: object) -> str:
        """The same after a restart. With no occasion, it is for its owner's first message here."""
        words = " ".join(map(str, (self.owner, self.channel.id, *occasion)))
        return blake2s(words.encode(), digest_size=12).hexdigest()

    async def post(self, message: Layout | Mention, nonce: str | None = None) -> Posted:
        """By token only if the channel refuses, as a follow-up is shown as a reply to something."""
        try:
            return await self.channel.post(message, nonce), None
        except discord.HTTPException as error:
            gone = error.code == Code.UNKNOWN_CHANNEL
            if gone or may_pass(error) or not (self.token and self.token.alive):
                raise
            self.note("post, so will use a token", error)
        handle = await self.token.post(message, private=False)
        return handle.message_id, handle

    async def mention(self, mention: Mention, nonce: str) -> Posted:
        return await self.post(mention, nonce)

    def announce(self, mention: Mention) -> None:
        """In the background, and again after a failure that may pass."""
        self._tasks.start(self._announce(mention, token_hex(8), 0))

    async def _announce(self, mention: Mention, nonce: str, failures: int) -> None:
        try:
            await self.mention(mention, nonce)
        except FAILED as error:
            self.note("mention someone", error)
            if may_pass(error) and failures < len(RETRY_SECONDS):
                self._tasks.later(
                    RETRY_SECONDS[failures], self._announce, mention, nonce, failures + 1
                )

    async def delete(self, message_id: int, handle: MessageHandle | None) -> None:
        """At best effort: a message left behind does no harm, as its buttons are still checked."""
        if handle and handle.token.alive:
            try:
                return await handle.delete()
            except FAILED as error:
                if code_of(error) == Code.UNKNOWN_MESSAGE:
                    return None
        try:
            await self.channel.delete(message_id)
        except FAILED as error:
            if code_of(error) != Code.UNKNOWN_MESSAGE:
                self.note("delete a message", error)
        return None

    def note(self, attempt: str, error: Exception) -> None:
        log.warning("%s: could not %s: %s", self.owner, attempt, describe(error))
