"""A small Discord on 127.0.0.1: the REST routes that the bot uses, with a hook for faults."""

import asyncio
import json
import time
from collections import defaultdict
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import count

from aiohttp import web

from tests import reading
from tests.loopback.gateway import APP, BOT, Gateway

TOKEN = "bot-secret.abc.def"
EPHEMERAL, V2 = 1 << 6, 1 << 15
MAY_PLAY = str(1 << 10 | 1 << 11 | 1 << 35 | 1 << 38)


class Refusal(Exception):
    def __init__(self, status, code=0, **more):
        self.status, self.body = status, {"code": code, "message": "refused", **more}


@dataclass
class Message:
    id: int
    channel_id: int
    viewer: int | None  # of an ephemeral message
    components: list
    content: str = ""

    @property
    def words(self):
        return self.content or reading.words(self.components)

    @property
    def enabled(self):
        return reading.buttons(self.components, enabled=True)

    def payload(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel_id),
            "author": BOT,
            "content": self.content,
            "timestamp": "2026-01-01T00:00:00+00:00",
            "edited_timestamp": None,
            "tts": False,
            "mention_everyone": False,
            "mentions": [],
            "mention_roles": [],
            "attachments": [],
            "embeds": [],
            "pinned": False,
            "type": 0,
            "flags": (0 if self.content else V2) | (EPHEMERAL if self.viewer else 0),
            "components": self.components,
        }


@dataclass
class Interaction:
    id: int
    channel_id: int
    user_id: int
    original: int | None
    sent: float = field(default_factory=time.perf_counter)
    seconds: float | None = None  # until its answer
    said: list = field(default_factory=list)  # the components of its answer and follow-ups
    spoke: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def token(self):
        return f"interaction-secret-{self.id}"

    @property
    def words(self):
        return reading.words(self.said[0]) if self.said else ""

    def say(self, components):
        if len(self.said) < 2:
            self.said.append(components)
        self.spoke.set()


@dataclass
class Call:
    method: str
    path: str
    at: float
    request: web.Request | None

    @property
    def kind(self):
        """interactions, webhooks or channels, for the calls of a game."""
        return self.path.split("/")[1]


class Discord:
    def __init__(self):
        self.gateway = Gateway()
        self.url = None
        self.messages = defaultdict(dict)  # by channel
        self.interactions = {}
        self.emoji = []
        self.commands = []
        self.calls = []
        self.fault = None  # async (call, carry_out) -> the response's body
        self.changed = defaultdict(asyncio.Event)  # by channel
        self._ids = count(1 << 60)

    def skip_ids(self, gap):
        """Past those of an earlier run."""
        self._ids = count(next(self._ids) + gap)

    async def interact(self, guild_id, channel_id, user_id, data, message=None):
        """None if the bot is not connected."""
        one = Interaction(next(self._ids), channel_id, user_id, message and message.id)
        self.interactions[one.token] = one
        user = {"id": str(user_id), "username": f"P{user_id}", "discriminator": "0", "avatar": None}
        channel = {"id": str(channel_id), "type": 0, "name": "cards", "position": 0}
        public = (m.id for m in reversed(self.messages[channel_id].values()) if not m.viewer)
        channel["last_message_id"] = str(next(public, "")) or None
        payload = {
            "id": str(one.id),
            "application_id": str(APP),
            "type": 3 if message else 2,
            "token": one.token,
            "version": 1,
            "data": data,
            "guild_id": str(guild_id),
            "channel": channel,
            "member": {"user": user, "roles": [], "flags": 0, "permissions": MAY_PLAY},
            "app_permissions": MAY_PLAY,
            "attachment_size_limit": 1 << 20,
            **({"message": message.payload()} if message else {}),
        }
        return one if await self.gateway.interact(guild_id, payload) else None

    async def rest(self, request):
        body = await request.read()
        call = Call(request.method, f"/{request.match_info['path']}", time.perf_counter(), request)
        self.calls.append(call)

        def carry_out():
            return self._route(call, request, json.loads(body) if body else {})

        try:
            status, answer = 200, await self.fault(call, carry_out) if self.fault else carry_out()
        except Refusal as refusal:
            status, answer = refusal.status, refusal.body
        call.request = None
        # discord.py wants this exact content type, and takes a 429 without Via for a ban.
        headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
        return web.Response(status=status, body=json.dumps(answer).encode(), headers=headers)

    def _route(self, call, request, body):
        match call.path.split("/")[1:]:
            case ["interactions", _, token, "callback"]:
                return self._callback(self.interactions[token], body["type"], body.get("data"))
            case ["webhooks", _, token, *rest]:
                return self._webhook(self.interactions[token], call.method, rest, body)
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            raise Refusal(401)
        match call.path.split("/")[1:]:
            case ["channels", channel_id, "messages"]:
                return self._post(int(channel_id), None, body).payload()
            case ["channels", channel_id, "messages", message_id]:
                return self._change(int(channel_id), int(message_id), call.method, body)
        return self._about_the_bot(call, body)

    def _about_the_bot(self, call, body):
        match call.method, *call.path.split("/")[1:]:
            case "GET", "users", "@me":
                return BOT
            case "GET", "oauth2", "applications", "@me":
                about = {"name": "Eights", "description": "", "icon": None, "verify_key": ""}
                flags = {"bot_public": True, "bot_require_code_grant": False}
                return {"id": str(APP), "owner": BOT, **about, **flags}
            case "GET", "gateway", "bot":
                limit = {"total": 1000, "remaining": 999, "reset_after": 1, "max_concurrency": 1}
                return {"url": self.gateway.url, "shards": 1, "session_start_limit": limit}
            case "PUT", "applications", _, "commands":
                self.commands = body
                return [{**command, "id": "1", "application_id": str(APP)} for command in body]
            case "GET", "applications", _, "emojis":
                return {"items": self.emoji}
            case "POST", "applications", _, "emojis":
                self.emoji.append({"id": str(next(self._ids)), "name": body["name"]})
                return self.emoji[-1]
        raise Refusal(404)

    def _callback(self, one, kind, data):
        if one.seconds is not None:
            raise Refusal(400, 40060)
        if time.perf_counter() - one.sent > 3:
            raise Refusal(404, 10062)
        resource = {"type": kind}
        if kind in (4, 5):
            message = self._post(one.channel_id, one.user_id, data or {})
            one.original, resource["message"] = message.id, message.payload()
        elif kind == 7:
            resource["message"] = self._change(one.channel_id, one.original, "PATCH", data)
        one.seconds = time.perf_counter() - one.sent
        if kind in (4, 7):
            one.say(data["components"])
        about = {"id": str(one.id), "type": 3, "response_message_id": str(one.original)}
        return {"interaction": about, "resource": resource}

    def _webhook(self, one, method, rest, body):
        if one.seconds is None:
            raise Refusal(404, 10015)
        if "components" in body:
            one.say(body["components"])
        if not rest:
            return self._post(one.channel_id, one.user_id, body).payload()
        message_id = one.original if rest[1] == "@original" else int(rest[1])
        return self._change(one.channel_id, message_id, method, body)

    def _post(self, channel_id, user_id, body):
        viewer = user_id if body.get("flags", 0) & EPHEMERAL else None
        message = Message(next(self._ids), channel_id, viewer, body.get("components", []))
        message.content = body.get("content", "")
        self.messages[channel_id][message.id] = message
        self.changed[channel_id].set()
        return message

    def _change(self, channel_id, message_id, method, body):
        if not (message := self.messages[channel_id].get(message_id)):
            raise Refusal(404, 10008)
        if method == "DELETE":
            del self.messages[channel_id][message_id]
        elif method == "PATCH":
            message.components = body["components"]
        self.changed[channel_id].set()
        return message.payload()


@asynccontextmanager
async def serve_discord():
    discord = Discord()
    app = web.Application()
    app.router.add_get("/", discord.gateway.serve)
    app.router.add_route("*", "/api/{path:.*}", discord.rest)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    address = f"127.0.0.1:{runner.addresses[0][1]}"
    discord.url, discord.gateway.url = f"http://{address}/api", f"ws://{address}/"
    try:
        yield discord
    finally:
        await runner.cleanup()
