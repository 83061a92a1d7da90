"""An interaction's token, and the messages that it can edit."""

import math
import time
from copy import copy
from typing import Any, NamedTuple

import discord

from bot.screens.layout import Layout, Mention
from bot.transport.api import EPHEMERAL, Api, edit_body, message_body
from bot.transport.errors import NotAllowedHere, means_dead_token
from bot.transport.internals import Body, Payload, installations
from bot.transport.places import BY_USER, Place

TOKEN_SECONDS = 14.5 * 60  # Discord's 15 minutes, less time for a slow call
FOLLOW_UPS_WITHOUT_THE_BOT = 5  # Discord sets no limit where the bot is a member
ORIGINAL = "@original"  # Discord's name for the message that was pressed, or was the answer

_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_WEBHOOK = "/webhooks/{webhook_id}/{webhook_token}"


def now() -> float:
    """Return the Unix time, by the clock that discord.py uses."""
    return discord.utils.utcnow().timestamp()


class Token:
    """Answers an interaction, and posts and edits for it for 15 minutes. It is never stored."""

    __slots__ = (
        "_api",
        "_application_id",
        "_expires",
        "_follow_ups_left",
        "_interaction_id",
        "_secret",
        "forced_private",
    )

    def __init__(self, api: Api, interaction: discord.Interaction, place: Place) -> None:
        self.forced_private = False  # whether Discord has made one of its public messages private
        self._follow_ups_left = math.inf
        # The limit also holds in the bot's own DM with someone who only added the app.
        if not place.channel_calls or installations(interaction) == {BY_USER}:
            self._follow_ups_left = FOLLOW_UPS_WITHOUT_THE_BOT
        self._api = api
        self._application_id = interaction.application_id
        self._interaction_id = interaction.id
        self._secret = interaction.token
        self._expires = time.monotonic() + TOKEN_SECONDS

    @property
    def alive(self) -> bool:
        return self.seconds_left > 0

    @property
    def seconds_left(self) -> float:
        return self._expires - time.monotonic()

    @property
    def can_post(self) -> bool:
        """Whether it is alive, and has a follow-up left."""
        return self.alive and self._follow_ups_left > 0

    def expired_copy(self) -> "Token":
        """Return a token that is not alive, for the handle of a message that no token can edit."""
        token = copy(self)
        token._expires = 0
        return token

    async def answer(self, kind: discord.InteractionResponseType, data: Payload | None) -> int:
        """Send the interaction's one answer. Return its id if it is a new message, or else 0."""
        body: Payload = {"type": kind.value}
        if data:
            body["data"] = data
        if kind is not discord.InteractionResponseType.channel_message:
            await self._call("POST", _CALLBACK, self._interaction_id, body)
            return 0
        query = {"with_response": "1"}
        answer = await self._call("POST", _CALLBACK, self._interaction_id, body, query)
        if answer["interaction"].get("response_message_ephemeral") and _is_public(data):
            self.forced_private = True
        return int(answer["interaction"].get("response_message_id") or 0)

    async def post(self, message: Layout | Mention, *, private: bool) -> "MessageHandle":
        """Post a follow-up, which is any message after the interaction's answer."""
        if not self.can_post:
            raise NotAllowedHere("more follow-ups from this token")
        # It is counted first, since a call that seems to fail may still have arrived.
        self._follow_ups_left -= 1
        body = message_body(message, private=private)
        posted = await self._call("POST", _WEBHOOK, self._application_id, body, {"wait": 1})
        if not private and not _is_public(posted):
            self.forced_private = True
        return MessageHandle(self, int(posted["id"]), original=False)

    async def original_id(self) -> int:
        """Ask Discord for the id of the message that answered the interaction."""
        return int((await self.fetch(ORIGINAL))["id"])

    async def fetch(self, which: str) -> Payload:
        """Ask Discord for a message. `which` is `ORIGINAL`, or a follow-up's id."""
        path = f"{_WEBHOOK}/messages/{which}"
        message: Payload = await self._call("GET", path, self._application_id)
        return message

    async def edit(self, which: str, layout: Layout, png: bytes | None = None) -> int:
        """Edit a message and return its id. `which` is `ORIGINAL`, or a follow-up's id."""
        path = f"{_WEBHOOK}/messages/{which}"
        message = await self._call("PATCH", path, self._application_id, edit_body(layout, png))
        return int(message["id"])

    async def delete(self, which: str) -> None:
        """Delete a message. `which` is `ORIGINAL`, or a follow-up's id."""
        await self._call("DELETE", f"{_WEBHOOK}/messages/{which}", self._application_id)

    async def _call(
        self,
        method: str,
        path: str,
        id_: int,
        body: Body | None = None,
        query: Payload | None = None,
    ) -> Any:  # noqa: ANN401 (whatever JSON the route gives)
        """Make a call. If Discord says that the token is dead, it stops being `alive`."""
        try:
            return await self._api.by_token(
                method, path, body, query, webhook_id=id_, webhook_token=self._secret
            )
        except discord.HTTPException as error:
            if means_dead_token(error):
                self._expires = 0
            raise


def _is_public(message: Payload | None) -> bool:
    return message is not None and not message.get("flags", 0) & EPHEMERAL


class MessageHandle(NamedTuple):
    """A message, and the token with which to edit or delete it."""

    token: Token
    message_id: int
    original: bool  # whether it is the token's `ORIGINAL` message, and not a follow-up

    async def edit(self, layout: Layout, png: bytes | None = None) -> None:
        await self.token.edit(self._which, layout, png)

    async def fetch(self) -> Payload:
        return await self.token.fetch(self._which)

    async def delete(self) -> None:
        await self.token.delete(self._which)

    @property
    def _which(self) -> str:
        if self.original:
            return ORIGINAL
        return str(self.message_id)
