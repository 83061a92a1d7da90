"""Discord's gateway, as far as a bot with no intents but guilds needs it."""

import asyncio
import json
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

APP = 4242
BOT = {"id": str(APP), "username": "Eights", "discriminator": "0", "avatar": None, "bot": True}
DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, HELLO, ACK = 0, 1, 2, 6, 7, 10, 11


@dataclass
class Session:
    socket: web.WebSocketResponse
    count: int
    sequence: int = 0
    missed: list = field(default_factory=list)  # while it reconnects
    resuming: bool = False
    guilds: set = field(default_factory=set)

    async def introduce(self, guild_id, channel):
        """A server joins the bot's cache just before its first interaction."""
        if guild_id not in self.guilds:
            self.guilds.add(guild_id)
            me = {"user": BOT, "roles": [], "flags": 0}
            guild = {"id": str(guild_id), "name": "Friends", "members": [me], "channels": [channel]}
            await self.send("GUILD_CREATE", guild)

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
        self.resumes = 0
        self.changed = asyncio.Event()

    async def interact(self, guild_id, data):
        """One for a shard that is not connected is lost, as on Discord."""
        for shard, session in list(self.sessions.items()):
            if (guild_id >> 22) % session.count == shard:
                try:
                    await session.introduce(guild_id, data["channel"])
                    await session.send("INTERACTION_CREATE", data)
                except ConnectionError:
                    return False
                return True
        return False

    async def ask_to_reconnect(self):
        for session in self.sessions.values():
            session.resuming = True
            await session.socket.send_json({"op": RECONNECT, "d": None})

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            if frame.type is WSMsgType.TEXT:
                message = json.loads(frame.data)
                if message["op"] == HEARTBEAT:
                    await socket.send_json({"op": ACK})
                elif message["op"] == IDENTIFY:
                    await self._identify(socket, *message["d"].get("shard", (0, 1)))
                elif message["op"] == RESUME:
                    await self._resume(socket, self.sessions[int(message["d"]["session_id"])])
        for shard, session in list(self.sessions.items()):
            if session.socket is socket and not session.resuming:
                del self.sessions[shard]
        return socket

    async def _identify(self, socket, shard, count):
        session = Session(socket, count)
        ready = {
            "user": BOT,
            "guilds": [],
            "session_id": str(shard),
            "resume_gateway_url": self.url,
            "shard": [shard, count],
            "application": {"id": str(APP), "flags": 0},
        }
        await session.send("READY", ready)
        self.sessions[shard] = session
        self.changed.set()

    async def _resume(self, socket, session):
        session.socket = socket
        while session.missed:
            await socket.send_str(session.missed.pop(0))
        session.resuming = False
        await session.send("RESUMED", {})
        self.resumes += 1
