"""Which shards and servers the gateway can reach. Clocks are held wherever it cannot."""

import asyncio
from collections.abc import Sequence
from functools import partial

import discord
from discord.ext import commands

from bot.live.downtime import Cause, Downtime
from bot.plumbing.events import Listeners
from bot.store.files import shard_of
from bot.transport.internals import Heartbeat
from bot.transport.tokens import now

QUIET_SECONDS = 2  # a gateway that was heard this recently is taken to be there
ANSWER_SECONDS = 3


class GatewayConnection:
    def __init__(self, client: commands.AutoShardedBot, downtime: Downtime) -> None:
        self.changed: Listeners[()] = Listeners()
        self._client = client
        self._downtime = downtime
        self._connected_at: dict[int, float] = {}  # by shard
        self._heartbeats: dict[int, Heartbeat] = {}  # by shard
        downtime.check_gateway = self._check
        client.add_listener(self._on_connect, "on_shard_connect")
        client.add_listener(self._on_connect, "on_shard_resumed")
        client.add_listener(self._on_disconnect, "on_shard_disconnect")
        client.add_listener(self._on_server_down, "on_guild_unavailable")
        for event in ("on_guild_available", "on_guild_join", "on_guild_remove"):
            client.add_listener(self._on_server_answering, event)

    @property
    def connected_since(self) -> float | None:
        """When the last of this process's shards connected, or None while any is disconnected."""
        if any(shard not in self._connected_at for shard in self._shards):
            return None
        return max(self._connected_at.values())

    @property
    def _shards(self) -> Sequence[int]:
        return self._client.shard_ids or range(self._client.shard_count or 1)

    def is_stray(self, guild_id: int) -> bool:
        """Whether a server's id is another process's. Without the bot, it may reach shard 0."""
        return shard_of(guild_id, self._client.shard_count or 1) not in self._shards

    def shard_serving(self, guild_id: int) -> int:
        if self.is_stray(guild_id):
            return 0
        return shard_of(guild_id, self._client.shard_count or 1)

    def hold_until_connected(self) -> None:
        """Count the time until each shard first connects as an outage, since it may be hours."""
        for shard in self._shards:
            self._downtime.begin(Cause("shard", shard))

    def covers(self, guild_id: int) -> bool:
        """Whether this server's shard is connected, so that the list of servers can be trusted."""
        return self.shard_serving(guild_id) in self._connected_at

    def hold_unavailable_servers(self) -> None:
        """Hold the servers that were down already when a shard connected. No event names those."""
        for guild in self._client.guilds:
            if guild.unavailable:
                self._downtime.begin(Cause("server", guild.id))

    async def _check(self, shard_id: int) -> None:
        """Ask a quiet gateway whether it is there, and begin an outage unless it says so.

        discord.py takes a minute to notice a silence, which is long enough to miss two turns.
        """
        heartbeat = self._heartbeats.get(shard_id)
        if not heartbeat or heartbeat.seconds_quiet() < QUIET_SECONDS:
            return
        try:
            await asyncio.wait_for(heartbeat.ask(), ANSWER_SECONDS)
        except (OSError, discord.ConnectionClosed):  # a time-out is an OSError
            # If it has reconnected meanwhile, nothing would end this outage.
            if self._heartbeats.get(shard_id) is heartbeat:
                self._downtime.begin(Cause("shard", shard_id), ago=heartbeat.seconds_quiet())

    async def _on_connect(self, shard_id: int) -> None:
        self._connected_at[shard_id] = now()
        end_outage = partial(self._downtime.end, Cause("shard", shard_id))
        if shard := self._client.get_shard(shard_id):
            self._heartbeats[shard_id] = Heartbeat(shard, on_answer=end_outage)
        end_outage()
        self.changed.notify()

    async def _on_disconnect(self, shard_id: int) -> None:
        """Begin an outage. If the gateway had fallen silent, it began when that was last heard."""
        self._connected_at.pop(shard_id, None)
        silence = 0.0
        if heartbeat := self._heartbeats.pop(shard_id, None):
            silence = heartbeat.seconds_silent()
        self._downtime.begin(Cause("shard", shard_id), ago=silence)
        self.changed.notify()

    async def _on_server_down(self, guild: discord.Guild) -> None:
        self._downtime.begin(Cause("server", guild.id))

    async def _on_server_answering(self, guild: discord.Guild) -> None:
        self._downtime.end(Cause("server", guild.id))
        self.changed.notify()
