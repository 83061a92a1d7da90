"""What the bot does in a channel as itself, which needs permissions but never expires."""

from contextlib import suppress
from typing import NamedTuple

import discord

from bot.screens.layout import Layout, Mention
from bot.transport.api import Api, message_body

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, create_public_threads=True
)

_CHANNEL = "/channels/{channel_id}"
_MESSAGE = _CHANNEL + "/messages/{message_id}"
_THREAD_NAME_LENGTH = 100


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=PERMISSIONS)


class Channel(NamedTuple):
    api: Api
    id: int

    async def post(self, message: Layout | Mention, nonce: str | None = None) -> int:
        """Discord drops a repeat that has the same nonce, which makes a retry safe."""
        body = message_body(message) | ({"nonce": nonce, "enforce_nonce": True} if nonce else {})
        posted = await self.api.as_bot("POST", f"{_CHANNEL}/messages", body, channel_id=self.id)
        return int(posted["id"])

    async def edit(self, message_id: int, layout: Layout) -> None:
        body = message_body(layout)
        await self.api.as_bot("PATCH", _MESSAGE, body, channel_id=self.id, message_id=message_id)

    async def delete(self, message_id: int) -> None:
        await self.api.as_bot("DELETE", _MESSAGE, channel_id=self.id, message_id=message_id)

    async def last_message_id(self) -> int:
        channel = await self.api.as_bot("GET", _CHANNEL, channel_id=self.id)
        return int(channel.get("last_message_id") or 0)

    async def empty_threads(self, name: str) -> list[int]:
        """Those of this name that the bot made here, and in which nothing was posted."""
        client, empty = self.api.client, []
        for thread in getattr(client.get_channel(self.id), "threads", ()):
            if (thread.name, thread.owner_id) == (name, client.user and client.user.id):
                # The bot hears of no messages, so to its cache every new thread stays empty.
                with suppress(discord.NotFound):
                    if not await Channel(self.api, thread.id).last_message_id():
                        empty.append(thread.id)
        return empty

    async def create_thread(self, name: str) -> int:
        body = {"name": name[:_THREAD_NAME_LENGTH], "type": discord.ChannelType.public_thread.value}
        thread = await self.api.as_bot("POST", f"{_CHANNEL}/threads", body, channel_id=self.id)
        return int(thread["id"])
