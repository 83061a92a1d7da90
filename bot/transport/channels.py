"""Calls that the bot makes in a channel as itself. They need permissions, but never expire."""

from contextlib import suppress
from typing import Any, NamedTuple

import discord

from bot.screens.layout import Layout, Mention
from bot.transport.api import Api, edit_body, message_body
from bot.transport.errors import NotAllowedHere
from bot.transport.internals import Body
from bot.transport.places import Place, place_of

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    attach_files=True,  # only for graphs, so play does not need it
    create_events=True,  # only to list tournaments in the server's Events
)

# Making a thread takes longer than this only under its rate limit, which can last for minutes.
SLOW_THREAD_SECONDS = 3

_THREAD_NAME_LENGTH = 100


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=PERMISSIONS)


def user_install_link(client: discord.Client) -> str:
    """Return the link with which a person adds the app to their own account."""
    link = discord.utils.oauth_url(client.application_id or 0, scopes=["applications.commands"])
    return f"{link}&integration_type=1"


def find_channel(api: Api, channel_id: int) -> "Channel":
    """Return the channel with this id, along with what its kind of place allows."""
    return Channel(api, channel_id, place_of(api.client.get_channel(channel_id)))


class Channel(NamedTuple):
    """A call that `place` does not allow raises `NotAllowedHere`, and never reaches Discord."""

    api: Api
    id: int
    place: Place

    async def post(self, message: Layout | Mention, nonce: str | None = None) -> int:
        """Post a message and return its id. Discord drops a repeated nonce, so a retry is safe."""
        body = message_body(message)
        if nonce:
            body |= {"nonce": nonce, "enforce_nonce": True}
        posted = await self._call("POST", "/messages", body)
        return int(posted["id"])

    async def edit(self, message_id: int, layout: Layout, png: bytes | None = None) -> None:
        body = edit_body(layout, png)
        await self._call("PATCH", "/messages/{message_id}", body, message_id=message_id)

    async def delete(self, message_id: int) -> None:
        await self._call("DELETE", "/messages/{message_id}", message_id=message_id)

    async def last_message_id(self) -> int:
        """Ask Discord for the id of the channel's last message, which is 0 if it has none."""
        channel = await self._call("GET", "")
        return int(channel.get("last_message_id") or 0)

    async def is_locked(self) -> bool:
        """Ask Discord whether this is a locked thread, in which nobody can press a button."""
        channel = await self._call("GET", "")
        return bool(channel.get("thread_metadata", {}).get("locked"))

    async def empty_threads(self, name: str) -> list[int]:
        """Return the unlocked threads of this name that the bot made here and left empty."""
        client = self.api.client
        empty = []
        for thread in getattr(client.get_channel(self.id), "threads", ()):
            made_by_the_bot = client.user is not None and thread.owner_id == client.user.id
            if thread.name == name and made_by_the_bot and not thread.locked:
                # Discord is asked, as the bot hears of no messages and its cache would say "empty".
                with suppress(discord.NotFound):
                    if not await find_channel(self.api, thread.id).last_message_id():
                        empty.append(thread.id)
        return empty

    async def create_thread(self, name: str) -> int:
        """Open a public thread and return its id."""
        if not self.place.threads:
            raise NotAllowedHere("threads")
        body = {"name": name[:_THREAD_NAME_LENGTH], "type": discord.ChannelType.public_thread.value}
        thread = await self._call("POST", "/threads", body)
        return int(thread["id"])

    async def delete_thread(self) -> None:
        """Delete this thread. Even for its maker, that takes Manage Threads."""
        await self._call("DELETE", "")

    async def close_thread(self) -> None:
        """Archive this thread, which its maker may always do."""
        await self._call("PATCH", "", {"archived": True})

    async def _call(self, method: str, path: str, body: Body | None = None, **ids: int) -> Any:  # noqa: ANN401 (whatever JSON the route gives)
        if not self.place.channel_calls:
            raise NotAllowedHere("channel calls")
        route = "/channels/{channel_id}" + path
        return await self.api.as_bot(method, route, body, channel_id=self.id, **ids)
