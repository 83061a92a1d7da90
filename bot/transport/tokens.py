"""An interaction's token, and the messages that it reaches."""

import time
from copy import copy
from typing import Any, NamedTuple

import discord

from bot.screens.layout import Layout, Mention
from bot.transport.api import Api, message_body
from bot.transport.errors import means_dead_token
from bot.transport.internals import Payload

TOKEN_SECONDS = 14.5 * 60  # Discord's 15 minutes, less time for a slow call

_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_WEBHOOK = "/webhooks/{webhook_id}/{webhook_token}"


def now() -> float:
    return discord.utils.utcnow().timestamp()


class Token:
    """What an interaction can do for a quarter of an hour. It lives in memory only."""

    __slots__ = ("_api", "_application_id", "_expires", "_interaction_id", "_secret")

    def __init__(self, api: Api, interaction: discord.Interaction) -> None:
        self._api = api
        self._application_id = interaction.application_id
        self._interaction_id = interaction.id
        self._secret = interaction.token
        self._expires = time.monotonic() + TOKEN_SECONDS

    @property
    def alive(self) -> bool:
        return time.monotonic() < self._expires

    def spent(self) -> "Token":
        """For the handle of a message that no token reaches."""
        token = copy(self)
        token._expires = 0
        return token

    async def answer(self, kind: discord.InteractionResponseType, data: Payload | None) -> int:
        """Gives the id of a new message, and 0 for any other answer."""
        body = {"type": kind.value, "data": data} if data else {"type": kind.value}
        if kind is not discord.InteractionResponseType.channel_message:
            await self._call("POST", _CALLBACK, self._interaction_id, body)
            return 0
        query = {"with_response": "1"}
        answer = await self._call("POST", _CALLBACK, self._interaction_id, body, query)
        return int(answer["interaction"].get("response_message_id") or 0)

    async def post(self, message: Layout | Mention, *, private: bool) -> "MessageHandle":
        body = message_body(message, private=private)
        posted = await self._call("POST", _WEBHOOK, self._application_id, body, {"wait": 1})
        return MessageHandle(self, int(posted["id"]), original=False)

    async def on_message(self, method: str, which: int | None, body: Payload | None = None) -> int:
        """`which` is a follow-up's id, or None for the first answer. Gives the message's id."""
        path = f"{_WEBHOOK}/messages/{which or '@original'}"
        message = await self._call(method, path, self._application_id, body)
        return int(message["id"]) if method != "DELETE" else 0

    async def _call(
        self, method: str, path: str, id_: int, body: Payload | None, query: Payload | None = None
    ) -> Any:  # noqa: ANN401 (whatever JSON the route gives)
        try:
            return await self._api.by_token(
                method, path, body, query, webhook_id=id_, webhook_token=self._secret
            )
        except discord.HTTPException as error:
            if means_dead_token(error):
                self._expires = 0
            raise


class MessageHandle(NamedTuple):
    """A message, and a token that reaches it."""

    token: Token
    message_id: int
    original: bool  # the one that was pressed or given as the answer, and not a follow-up

    async def edit(self, layout: Layout) -> None:
        await self.token.on_message("PATCH", self._which, message_body(layout))

    async def delete(self) -> None:
        await self.token.on_message("DELETE", self._which)

    @property
    def _which(self) -> int | None:
        return None if self.original else self.message_id
