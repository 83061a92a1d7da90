"""The two ways to call Discord, and the body of a message."""

import asyncio
from typing import Any

import discord

from bot.screens.layout import Layout, Mention
from bot.tables.downtime import Downtime
from bot.tasks import BackgroundTasks
from bot.transport import internals
from bot.transport.internals import Payload
from bot.transport.outages import OutageMonitor

TOKEN_CALL_SECONDS = 30  # longer than discord.py's own retries
BOT_CALLS_A_SECOND = 35  # with the burst, under Discord's 50
BOT_CALL_BURST = 10

EPHEMERAL = discord.MessageFlags(ephemeral=True).value
_COMPONENTS_V2 = discord.MessageFlags(components_v2=True).value


def message_body(message: Layout | Mention, *, private: bool = False) -> Payload:
    """Every body says whom it may ping, so that no name or text can."""
    if isinstance(message, Mention):
        pings = {"parse": [], "users": [str(user_id) for user_id in message.user_ids]}
        return {"content": message.words, "components": message.rows, "allowed_mentions": pings}
    flags = _COMPONENTS_V2 | (EPHEMERAL if private else 0)
    return {"components": message, "flags": flags, "allowed_mentions": {"parse": []}}


class Api:
    def __init__(self, client: discord.Client, tasks: BackgroundTasks, downtime: Downtime) -> None:
        self.client = client
        self.outages = OutageMonitor(tasks, downtime, client.application_info)
        self._next_slot = 0.0

    async def by_token(
        self, method: str, path: str, body: Payload | None, query: Payload | None, **ids: object
    ) -> Any:  # noqa: ANN401 (whatever JSON the route gives)
        async with asyncio.timeout(TOKEN_CALL_SECONDS):
            call = internals.call_by_token(self.client, method, path, body, query, ids)
            return await self.outages.watch(call)

    async def as_bot(
        self, method: str, path: str, body: Payload | None = None, **ids: object
    ) -> Any:  # noqa: ANN401
        """Unlike tokens, these calls share one limit across all tables.

        They have no timeout but aiohttp's: cancelled while it waits out a global rate limit,
        discord.py would never make another.
        """
        clock, gap = asyncio.get_running_loop().time(), 1 / BOT_CALLS_A_SECOND
        self._next_slot = max(self._next_slot, clock - BOT_CALL_BURST * gap) + gap
        if self._next_slot > clock:
            await asyncio.sleep(self._next_slot - clock)
        return await self.outages.watch(internals.call_as_bot(self.client, method, path, body, ids))
