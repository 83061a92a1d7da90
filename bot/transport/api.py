"""The two ways to call Discord: with an interaction's token, or as the bot itself."""

import asyncio
from typing import Any

import discord
from discord.ext import commands

from bot.live.downtime import Downtime
from bot.plumbing.tasks import BackgroundTasks
from bot.screens.figures import FILE_NAME
from bot.screens.layout import Layout, Mention
from bot.transport import internals
from bot.transport.internals import Body, Payload, Upload
from bot.transport.outages import OutageMonitor
from bot.transport.refused_answers import RefusedAnswers

TOKEN_CALL_SECONDS = 30  # longer than discord.py's own retries
BOT_CALLS_A_SECOND = 35  # together with the burst, this stays under Discord's limit of 50
BOT_CALL_BURST = 10

EPHEMERAL = discord.MessageFlags(ephemeral=True).value
_COMPONENTS_V2 = discord.MessageFlags(components_v2=True).value


def message_body(message: Layout | Mention, *, private: bool = False) -> Payload:
    """Return the JSON that sends a message.

    It always lists the people who may be notified, so that no name or other text notifies anyone.
    It also lists the files to keep, which is none, so that an edit removes an earlier page's graph.
    """
    if isinstance(message, Mention):
        allowed = {"parse": [], "users": [str(user_id) for user_id in message.user_ids]}
        if message.role_id:
            allowed["roles"] = [str(message.role_id)]
        return {"content": message.words, "components": message.rows, "allowed_mentions": allowed}
    flags = _COMPONENTS_V2
    if private:
        flags |= EPHEMERAL
    nobody: Payload = {"parse": []}
    return {"components": message, "flags": flags, "allowed_mentions": nobody, "attachments": []}


def edit_body(layout: Layout, png: bytes | None) -> Body:
    """Return what an edit sends. `png` is the picture of the layout's figure, if it has one."""
    body = message_body(layout)
    if png is None:
        return body
    return Upload(body, FILE_NAME, png)


class Api:
    def __init__(
        self, client: commands.AutoShardedBot, tasks: BackgroundTasks, downtime: Downtime
    ) -> None:
        self.client = client
        self.outages = OutageMonitor(tasks, downtime, client.application_info)
        self.refused_answers = RefusedAnswers()
        self._next_slot = 0.0  # the loop's time at which the latest call as the bot may go out

    async def by_token(
        self, method: str, path: str, body: Body | None, query: Payload | None, **ids: object
    ) -> Any:  # noqa: ANN401 (whatever JSON the route gives)
        """Make a call with an interaction's token. Discord's global limit does not apply."""
        async with asyncio.timeout(TOKEN_CALL_SECONDS):
            call = internals.call_by_token(self.client, method, path, body, query, ids)
            return await self.outages.monitor(call)

    async def as_bot(self, method: str, path: str, body: Body | None = None, **ids: object) -> Any:  # noqa: ANN401
        """Make a call as the bot, within the global limit that all tables share.

        It has no timeout but aiohttp's. If a call were cancelled while discord.py waits out a
        global rate limit, discord.py would never make another.
        """
        await self._wait_for_slot()
        call = internals.call_as_bot(self.client, method, path, body, ids)
        return await self.outages.monitor(call)

    async def _wait_for_slot(self) -> None:
        """Space calls evenly. After a quiet spell, a short burst may use the missed slots."""
        now = asyncio.get_running_loop().time()
        gap = 1 / BOT_CALLS_A_SECOND
        oldest_usable_slot = now - BOT_CALL_BURST * gap
        self._next_slot = max(self._next_slot, oldest_usable_slot) + gap
        if self._next_slot > now:
            await asyncio.sleep(self._next_slot - now)
