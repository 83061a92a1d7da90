"""The two ways to reach a message: an interaction's token, and the channel."""

import asyncio
from collections.abc import Awaitable
from typing import NamedTuple, TypeVar

import discord

from bot.delivery.errors import kills_token
from bot.screens.layout import Layout

T = TypeVar("T")

# Every call names its mentions: discord.py leaves the client's default off a channel edit.
NO_PINGS = discord.AllowedMentions.none()
TOKEN_SECONDS = 14.5 * 60  # Discord's 15 minutes, less time for a slow call
CALL_SECONDS = 30  # longer than discord.py's own retries
CHANNEL_CALLS_A_SECOND = 35  # with the burst, under Discord's 50
CHANNEL_BURST = 10


def now() -> float:
    return discord.utils.utcnow().timestamp()


def pings(user_id: int | None) -> discord.AllowedMentions:
    if user_id is None:
        return NO_PINGS
    return discord.AllowedMentions(
        everyone=False, roles=False, replied_user=False, users=[discord.Object(user_id)]
    )


class Drawn(discord.ui.LayoutView):
    """A layout in the form that discord.py sends. Stopped, so that it is never stored."""

    def __init__(self, layout: Layout) -> None:
        super().__init__(timeout=None)
        self._layout = layout
        self.stop()

    def to_components(self) -> Layout:
        return self._layout

    def has_components_v2(self) -> bool:
        return True


class Token:
    """What an answered interaction can still do. It lives in memory only."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.expires = now() + TOKEN_SECONDS

    @property
    def alive(self) -> bool:
        return now() < self.expires

    async def use(self, call: Awaitable[T]) -> T:
        try:
            async with asyncio.timeout(CALL_SECONDS):
                return await call
        except discord.HTTPException as error:
            if kills_token(error):
                self.expires = 0
            raise

    async def post(self, layout: Layout, *, private: bool, ping: int | None = None) -> "Reach":
        message = await self.use(
            self.interaction.followup.send(
                view=Drawn(layout), ephemeral=private, allowed_mentions=pings(ping), wait=True
            )
        )
        return Reach(self, message.id, original=False)


class Reach(NamedTuple):
    """A message, and a token that reaches it."""

    token: Token
    message_id: int
    original: bool  # the one that was pressed or given as the answer, and not a follow-up

    async def edit(self, layout: Layout) -> None:
        interaction, view = self.token.interaction, Drawn(layout)
        await self.token.use(
            interaction.edit_original_response(view=view, allowed_mentions=NO_PINGS)
            if self.original
            else interaction.followup.edit_message(
                self.message_id, view=view, allowed_mentions=NO_PINGS
            )
        )

    async def delete(self) -> None:
        interaction = self.token.interaction
        await self.token.use(
            interaction.delete_original_response()
            if self.original
            else interaction.followup.delete_message(self.message_id)
        )


class Channels:
    """Calls as the bot itself. Unlike tokens, they share one limit across all tables."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._next_turn = 0.0

    async def turn(self, channel_id: int) -> "Channel":
        """Wait until one more call is within the limit."""
        clock, gap = asyncio.get_running_loop().time(), 1 / CHANNEL_CALLS_A_SECOND
        self._next_turn = max(self._next_turn, clock - CHANNEL_BURST * gap) + gap
        if self._next_turn > clock:
            await asyncio.sleep(self._next_turn - clock)
        return Channel(self._client.get_partial_messageable(channel_id))


class Channel(NamedTuple):
    place: discord.PartialMessageable

    async def post(self, layout: Layout, ping: int | None = None) -> int:
        async with asyncio.timeout(CALL_SECONDS):
            return (await self.place.send(view=Drawn(layout), allowed_mentions=pings(ping))).id

    async def edit(self, message_id: int, layout: Layout) -> None:
        message = self.place.get_partial_message(message_id)
        async with asyncio.timeout(CALL_SECONDS):
            await message.edit(view=Drawn(layout), allowed_mentions=NO_PINGS)

    async def delete(self, message_id: int) -> None:
        async with asyncio.timeout(CALL_SECONDS):
            await self.place.get_partial_message(message_id).delete()
