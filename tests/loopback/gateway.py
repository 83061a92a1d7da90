"""Discord's gateway, as far as a bot with no intents but guilds needs it."""

import json
from collections import defaultdict
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

APP = 4242
BOT = {"id": str(APP), "username": "Eights", "discriminator": "0", "avatar": None, "bot": True}
BOT_MEMBER = {"user": BOT, "roles": [], "flags": 0, "joined_at": "2026-01-01T00:00:00+00:00"}
DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, HELLO, ACK = 0, 1, 2, 6, 7, 10, 11


@dataclass
class Session:
    socket: web.WebSocketResponse
    shard: int
    count: int
    sequence: int = 0
    missed: list = field(default_factory=list)  # while it reconnects
    resuming: bool = False

    def serves(self, guild_id):
        return (guild_id >> 22) % self.count == self.shard

    async def send(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        if self.resuming:
            self.missed.append(frame)
        else:
            await self.socket.send_str(frame)


class Gateway:
    def __init__(self):
        self.url = None
        self.sessions = {}  # by shard
        self.guilds = defaultdict(list)  # the bot's, each with the channels that it can see
        self.members = [BOT_MEMBER]  # of every server
        self.everyone_may = 0  # the permissions of every server's @everyone
        self.resumes = 0
        self.down = False
        self.silent = False  # it stays connected, and answers no heartbeat
        self.unavailable = set()  # servers in an outage of their own

    def show(self, channel):
        """Gives the event that tells of a new channel, or of the server that it is the first in."""
        channels = self.guilds[channel.guild_id]
        channels.append(channel)
        if len(channels) == 1:
            return "GUILD_CREATE", self._guild(channel.guild_id)
        return "THREAD_CREATE" if channel.is_thread else "CHANNEL_CREATE", channel.payload()

    async def send(self, guild_id, event, data):
        """One for a shard that is not connected is lost, as on Discord."""
        for session in list(self.sessions.values()):
            if session.serves(guild_id):
                try:
                    await session.send(event, data)
                except ConnectionError:
                    return False
                return True
        return False

    async def remove_bot(self, guild_id):
        """The server removes the bot. Returns its channels, for `invite_bot`."""
        channels = self.guilds.pop(guild_id)
        await self.send(guild_id, "GUILD_DELETE", {"id": str(guild_id)})
        return channels

    async def invite_bot(self, guild_id, channels):
        self.guilds[guild_id] = channels
        await self.send(guild_id, "GUILD_CREATE", self._guild(guild_id))

    async def lose_server(self, guild_id):
        self.unavailable.add(guild_id)
        await self.send(guild_id, "GUILD_DELETE", {"id": str(guild_id), "unavailable": True})

    async def regain_server(self, guild_id):
        self.unavailable.remove(guild_id)
        await self.send(guild_id, "GUILD_CREATE", self._guild(guild_id) | {"unavailable": False})

    async def ask_to_reconnect(self):
        for session in self.sessions.values():
            session.resuming = True
            await session.socket.send_json({"op": RECONNECT, "d": None})

    async def go_down(self):
        self.down = True
        for session in list(self.sessions.values()):
            await session.socket.close(code=4000)

    async def serve(self, request):
        if self.down:
            raise web.HTTPServiceUnavailable
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            if frame.type is WSMsgType.TEXT:
                message = json.loads(frame.data)
                if message["op"] == HEARTBEAT and not self.silent:
                    await socket.send_json({"op": ACK})
                elif message["op"] == IDENTIFY:
                    await self._identify(socket, *message["d"].get("shard", (0, 1)))
                elif message["op"] == RESUME:
                    await self._resume(socket, self.sessions[int(message["d"]["session_id"])])
        for shard, session in list(self.sessions.items()):
            if session.socket is socket and not session.resuming:
                del self.sessions[shard]
        return socket

    def _guild(self, guild_id):
        channels = self.guilds[guild_id]
        return {
            "id": str(guild_id),
            "name": "Friends",
            "members": self.members,
            "roles": [{"id": str(guild_id), "name": "@everyone", "permissions": self.everyone_may}],
            "channels": [each.payload() for each in channels if not each.is_thread],
            "threads": [each.payload() for each in channels if each.is_thread],
        }

    async def _identify(self, socket, shard, count):
        session = Session(socket, shard, count)
        guild_ids = list(filter(session.serves, self.guilds))
        ready = {
            "user": BOT,
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guild_ids],
            "session_id": str(shard),
            "resume_gateway_url": self.url,
            "shard": [shard, count],
            "application": {"id": str(APP), "flags": 0},
        }
        await session.send("READY", ready)
        for guild_id in guild_ids:
            if guild_id not in self.unavailable:
                await session.send("GUILD_CREATE", self._guild(guild_id) | {"unavailable": False})
        self.sessions[shard] = session

    async def _resume(self, socket, session):
        session.socket = socket
        while session.missed:
            await socket.send_str(session.missed.pop(0))
        session.resuming = False
        await session.send("RESUMED", {})
        self.resumes += 1
