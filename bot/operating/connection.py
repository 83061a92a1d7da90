"""Which of the bot's shards are connected to Discord's gateway, and since when."""

from discord.ext import commands

from bot.events import Listeners
from bot.store.files import shard_of
from bot.transport.tokens import now


class GatewayConnection:
    def __init__(self, client: commands.AutoShardedBot) -> None:
        self.changed: Listeners[()] = Listeners()
        self._client = client
        self._connected_at: dict[int, float] = {}  # by shard
        client.add_listener(self._on_connect, "on_shard_connect")
        client.add_listener(self._on_connect, "on_shard_resumed")
        client.add_listener(self._on_disconnect, "on_shard_disconnect")

    @property
    def connected_since(self) -> float | None:
        """When the last of this process's shards connected, or None while any is disconnected."""
        shards = self._client.shard_ids or range(self._client.shard_count or 1)
        if any(shard not in self._connected_at for shard in shards):
            return None
        return max(self._connected_at.values())

    def covers(self, guild_id: int) -> bool:
        """Whether this server's shard is connected, so that the list of servers can be trusted."""
        return shard_of(guild_id, self._client.shard_count or 1) in self._connected_at

    async def _on_connect(self, shard_id: int) -> None:
        self._connected_at[shard_id] = now()
        self.changed.notify()

    async def _on_disconnect(self, shard_id: int) -> None:
        self._connected_at.pop(shard_id, None)
        self.changed.notify()
