"""Posting and deleting the public messages of one table or tournament."""

from collections.abc import Iterable
from contextlib import suppress
from hashlib import blake2s
from typing import NamedTuple

import discord

from bot.plumbing.events import Listeners
from bot.publishing.retry import log_failure
from bot.screens.layout import Layout, Mention
from bot.transport.channels import Channel
from bot.transport.errors import FAILED, Code, ForcedPrivate, blocks_posting, code_of, is_temporary
from bot.transport.request import Request
from bot.transport.tokens import MessageHandle, Token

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


class Posted(NamedTuple):
    message_id: int
    handle: MessageHandle | None  # None if no token reaches it


class Poster:
    """Makes each call through the channel or by token, whichever suits it and works."""

    def __init__(self, owner: str, channel: Channel) -> None:
        self.channel = channel
        self.chat = Chat()
        self.may_attach = False  # whether files are allowed, as the newest request said
        self.shut_out: Listeners[()] = Listeners()  # neither the channel nor a token can post
        self._owner = owner  # such as "Table 12"
        self._newest_token: Token | None = None
        self._public_token: Token | None = None  # the newest whose first message everyone sees

    @property
    def can_post(self) -> bool:
        """Whether there is any way to try a post now."""
        return self.channel.place.channel_calls or self._token_for_posting() is not None

    def prefer(self, token: Token) -> None:
        """Use this token before any other. Its posts are replies to something that all can see."""
        self._public_token = token

    def keep_token_and_posts(self, request: Request) -> None:
        """Keep an answered request's token, and note what it posted and what it allows."""
        self.may_attach = request.may_attach
        self.chat.note_own_messages(request.posted)
        if request.answered and request.token.alive:
            self._newest_token = request.token

    def nonce(self, *occasion: object) -> str:
        """Make a nonce that is the same for the same occasion, even after a restart.

        With no occasion, it is the nonce of the owner's first message in this channel.
        """
        words = " ".join(map(str, (self._owner, self.channel.id, *occasion)))
        return blake2s(words.encode(), digest_size=12).hexdigest()

    async def post(self, message: Layout | Mention, nonce: str | None = None) -> Posted:
        """Post through the channel, or by token if the channel refuses.

        A token is the second choice because Discord shows its posts as replies to something.
        """
        try:
            message_id = await self.channel.post(message, nonce)
        except discord.HTTPException as error:
            token = self._token_for_posting()
            refused = not is_temporary(error) and error.code != Code.UNKNOWN_CHANNEL
            if not (refused and token):
                if blocks_posting(error):
                    self.shut_out.notify()
                raise
            self.log_failure("post, so will use a token", error)
            return await self._post_by_token(token, message)
        self.chat.note_own_messages([message_id])
        return Posted(message_id, None)

    async def mention(
        self, mention: Mention, nonce: str, reply_to: MessageHandle | None = None
    ) -> Posted:
        """Post a mention, as a reply to `reply_to` if that message's token allows it.

        A reply goes by token, and so does not count against Discord's global limit.
        """
        # Look for chat first. Once the mention is the last message, no press can reveal any.
        with suppress(*FAILED):
            self.chat.note_last_message(await self.channel.last_message_id())
        if reply_to and reply_to.original and _posts_in_public(reply_to.token):
            return await self._post_by_token(reply_to.token, mention)
        return await self.post(mention, nonce)

    async def delete(self, message_id: int, handle: MessageHandle | None) -> None:
        """Delete a message by token, or else through the channel. A failure is only logged.

        A message that is left behind does no harm, since presses on it are still checked.
        """
        if handle and handle.token.alive:
            try:
                await handle.delete()
                return
            except FAILED as error:
                if code_of(error) == Code.UNKNOWN_MESSAGE:
                    return
        try:
            await self.channel.delete(message_id)
        except FAILED as error:
            if code_of(error) != Code.UNKNOWN_MESSAGE:
                self.log_failure("delete a message", error)

    def log_failure(self, action: str, error: Exception) -> None:
        log_failure(self._owner, action, error)

    def _token_for_posting(self) -> Token | None:
        for token in (self._public_token, self._newest_token):
            if token and _posts_in_public(token):
                return token
        return None

    async def _post_by_token(self, token: Token, message: Layout | Mention) -> Posted:
        handle = await token.post(message, private=False)
        if token.forced_private:
            await handle.delete()
            raise ForcedPrivate
        self.chat.note_own_messages([handle.message_id])
        return Posted(handle.message_id, handle)


def _posts_in_public(token: Token) -> bool:
    return token.can_post and not token.forced_private
