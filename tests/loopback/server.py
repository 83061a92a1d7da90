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
from tests.loopback import channels, user_installs
from tests.loopback.channels import Channel
from tests.loopback.gateway import APP, BOT, Gateway
from tests.loopback.messages import EPHEMERAL, Message

TOKEN = "bot-secret.abc.def"
LOCALES = "en-US", "en-GB"  # the simulated people read only English


class Refusal(Exception):
    def __init__(self, status, code=0, **more):
        self.status, self.body = status, {"code": code, "message": "refused", **more}


@dataclass
class Interaction:
    id: int
    channel_id: int
    user_id: int
    original: int | None
    made_at: float  # by the bot's own clock
    follow_ups: int = 0
    sent: float = field(default_factory=time.perf_counter)
    seconds: float | None = None  # until its answer
    edits_seconds: float | None = None  # until its channel's last edit before the next press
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
    body: dict | None = None

    @property
    def kind(self):
        """interactions, webhooks or channels, for the calls of a game."""
        return self.path.split("/")[1]

    @property
    def as_bot(self):
        """Only these count towards the global rate limit."""
        return self.kind not in ("interactions", "webhooks")


class Discord:
    def __init__(self):
        self.gateway = Gateway()
        self.url = None
        self.channels = {}
        self.messages = defaultdict(dict)  # by channel
        self.without_bot = set()  # servers that have only its commands
        self.managers = set()
        self.user_install = True  # in the developer portal
        self.kept_private = set()  # people whom their server denies Use External Apps
        self.breaches = []  # of a user install's limits
        self.deadline = 3  # for an answer, in real seconds
        self.now = time.time  # a held bot puts its own clock here
        self.thread_notices = set()  # the lines that say "started a thread", by the thread's id
        self.interactions = {}
        self.logins = {"total": 1000, "remaining": 999, "reset_after": 1, "max_concurrency": 1}
        self.emoji = []
        self.scheduled_events = {}  # by id
        self.commands = []
        self.calls = []
        self.banned = False  # by Cloudflare, which then answers every call itself
        self.fault = None  # async (call, carry_out) -> the response's body
        self.changed = defaultdict(asyncio.Event)  # by channel
        self._ids = count(1 << 60)
        self.nonces = {}
        self._last_press = {}  # by channel
        self._follow_ups = []  # each with the id of its interaction's first message
        self._events = []  # for the gateway to send

    @property
    def stray_replies(self):
        """Public follow-ups that show as replies to a message that is private or has gone."""

        def seen(channel_id, message_id):
            return (message := self.messages[channel_id].get(message_id)) and not message.viewer

        replies = ((m, first) for m, first in self._follow_ups if seen(m.channel_id, m.id))
        return [message for message, first in replies if not seen(message.channel_id, first)]

    def skip_ids(self, gap):
        """Past those of an earlier run."""
        self._ids = count(next(self._ids) + gap)

    def add_channel(self, channel_id, guild_id, **details):
        channel = self.channels[channel_id] = Channel(channel_id, guild_id, **details)
        has_bot = guild_id and guild_id not in self.without_bot and not channel.installer
        if channel.visible and has_bot:
            self._events.append((guild_id, *self.gateway.show(channel)))
        return channel

    async def delete_thread(self, thread):
        self._remove_thread(thread)
        await self._send_events()

    async def lock_thread(self, thread, locked=True):
        thread.locked = locked
        await self.gateway.send(thread.guild_id, "THREAD_UPDATE", thread.payload())

    def toggle_permission(self, channel_id, permission):
        """Give or take one of the bot's permissions, in a channel and in its threads."""
        for channel in [self.channels[channel_id], *self.threads(channel_id)]:
            channel.permissions ^= permission

    def threads(self, channel_id):
        return [each for each in self.channels.values() if each.parent_id == channel_id]

    def chat(self, channel_id):
        """The bot cannot read messages, so all that it can notice is the id."""
        self.channels[channel_id].last_message_id = next(self._ids)

    async def interact(self, channel_id, user_id, data, message=None):
        """None if the bot is not connected."""
        await self._send_events()
        channel = self.channels[channel_id]
        one = Interaction(next(self._ids), channel_id, user_id, message and message.id, self.now())
        self.interactions[one.token] = self._last_press[channel_id] = one
        user = {"id": str(user_id), "username": f"P{user_id}", "discriminator": "0", "avatar": None}
        allowed = channels.MAY_PLAY | channels.MANAGE_SERVER * (user_id in self.managers)
        payload = {
            "id": str(one.id),
            "application_id": str(APP),
            "type": 5 if "components" in data else 3 if message else 2,
            "token": one.token,
            "version": 1,
            "data": data,
            "channel": channel.payload(),
            **user_installs.where(channel, user, allowed),
            "locale": LOCALES[user_id % len(LOCALES)],
            "guild_locale": LOCALES[0],
            "app_permissions": str(channel.permissions),
            "attachment_size_limit": 1 << 20,
            **({"message": message.payload()} if message else {}),
        }
        routed_as = 0 if channel.on_shard_0 else channel.guild_id
        sent = await self.gateway.send(routed_as, "INTERACTION_CREATE", payload)
        return one if sent else None

    async def _send_events(self):
        while self._events:
            await self.gateway.send(*self._events.pop(0))

    async def rest(self, request):
        body = await read_body(request)
        call = Call(request.method, f"/{request.match_info['path']}", time.perf_counter(), request)
        call.body = body
        self.calls.append(call)
        if self.banned:
            return web.Response(status=429, text="error code: 1015")

        def carry_out():
            try:
                return self._route(call, request, body)
            except user_installs.Breach as breach:
                self.breaches.append(f"{breach}: {call.method} {call.kind}")
                raise Refusal(breach.status, breach.code) from None

        try:
            status, answer = 200, await self.fault(call, carry_out) if self.fault else carry_out()
        except Refusal as refusal:
            status, answer = refusal.status, refusal.body
        call.request = call.body = None
        await self._send_events()
        # discord.py wants this exact content type, and takes a 429 without Via for a ban.
        headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
        return web.Response(status=status, body=json.dumps(answer).encode(), headers=headers)

    def _route(self, call, request, body):
        match call.path.split("/")[1:]:
            case ["interactions", _, token, "callback"]:
                return self._callback(self.interactions[token], body["type"], body.get("data"))
            case ["webhooks", _, token, *rest]:
                one = self.interactions[token]
                if channel := self.channels.get(one.channel_id):
                    now = float(request.headers.get("Held-Time", self.now()))
                    user_installs.check_token_call(channel, one, now, follow_up=not rest)
                return self._webhook(one, call.method, rest, body)
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            raise Refusal(401)
        if call.kind == "channels":
            channel_id, *rest = call.path.split("/")[2:]
            return self._in_channel(self._reach(int(channel_id)), call.method, rest, body)
        if call.kind == "guilds" and "/scheduled-events" in call.path:
            return self._scheduled_events(call, body)
        return self._about_the_bot(call, body)

    def _scheduled_events(self, call, body):
        guild_id, _, *event_id = call.path.split("/")[2:]
        if call.method == "GET":
            return [e for e in self.scheduled_events.values() if e["guild_id"] == guild_id]
        if not self.gateway.everyone_may & channels.CREATE_EVENTS:
            raise Refusal(403, 50013)
        if call.method == "POST":
            has_place = 0 < len(body["entity_metadata"]["location"]) <= 100
            if not (has_place and body["scheduled_end_time"] and body["privacy_level"] == 2):
                raise Refusal(400, 50035)
            event_id = [str(next(self._ids))]
            made = {"id": event_id[0], "guild_id": guild_id, "creator_id": str(APP), "status": 1}
            self.scheduled_events[event_id[0]] = made
        if call.method == "DELETE":
            return self.scheduled_events.pop(event_id[0])
        self.scheduled_events[event_id[0]] |= body
        return self.scheduled_events[event_id[0]]

    def _reach(self, channel_id):
        if not (channel := self.channels.get(channel_id)):
            raise Refusal(404, 10003)
        user_installs.check_channel_call(channel)
        if not channel.visible or channel.guild_id in self.without_bot:
            raise Refusal(403, 50001)
        return channel

    def _in_channel(self, channel, method, rest, body):
        if method == "GET":
            return channel.payload()
        if channel.locked and not channel.permissions & channels.MANAGE_THREADS:
            raise Refusal(403, 160005)
        if not rest:
            return self._change_thread(channel, method, body)
        if method == "DELETE" and int(rest[1]) in self.thread_notices:
            return self.thread_notices.remove(int(rest[1]))
        if rest[1:]:
            return self._change(channel.id, int(rest[1]), method, body)
        sending = channels.SEND_IN_THREADS if channel.is_thread else channels.SEND
        if not channel.permissions & (sending if rest == ["messages"] else channels.CREATE_THREADS):
            raise Refusal(403, 50013)
        if rest == ["messages"]:
            return self._post_once(channel.id, body).payload()
        made = {"type": body["type"], "name": body["name"], "owner_id": APP}
        made["permissions"] = channel.permissions
        thread = self.add_channel(next(self._ids), channel.guild_id, parent_id=channel.id, **made)
        self.thread_notices.add(thread.id)
        channel.last_message_id = thread.id
        return thread.payload()

    def _change_thread(self, thread, method, body):
        if method == "PATCH":
            thread.archived = body["archived"]
        elif thread.permissions & channels.MANAGE_THREADS:
            self._remove_thread(thread)
        else:
            raise Refusal(403, 50013)
        return thread.payload()

    def _remove_thread(self, thread):
        del self.channels[thread.id]
        self.messages.pop(thread.id, None)
        self.gateway.guilds[thread.guild_id].remove(thread)
        self._events.append((thread.guild_id, "THREAD_DELETE", thread.payload()))

    def _post_once(self, channel_id, body):
        if not body.get("enforce_nonce"):
            return self.post(channel_id, None, body)
        if len(body["nonce"]) > 25:
            raise Refusal(400, 50035)
        if body["nonce"] not in self.nonces:
            self.nonces[body["nonce"]] = self.post(channel_id, None, body)
        return self.nonces[body["nonce"]]

    def _about_the_bot(self, call, body):
        match call.method, *call.path.split("/")[1:]:
            case "GET", "users", "@me":
                return BOT
            case "GET", "oauth2", "applications", "@me":
                about = {"name": "Eights", "description": "", "icon": None, "verify_key": ""}
                flags = {"bot_public": True, "bot_require_code_grant": False}
                about["integration_types_config"] = {"0": {}}
                if self.user_install:
                    about["integration_types_config"]["1"] = {}
                return {"id": str(APP), "owner": BOT, **about, **flags}
            case "GET", "gateway", "bot":
                return {"url": self.gateway.url, "shards": 1, "session_start_limit": self.logins}
            case "PUT", "applications", _, "commands":
                by_users = any(1 in (each.get("integration_types") or ()) for each in body)
                if by_users and not self.user_install:
                    raise Refusal(400, 50035)
                self.commands = body
                return registered(body)
            case "GET", "applications", _, "commands":
                return registered(self.commands)
            case "GET", "applications", _, "emojis":
                return {"items": self.emoji}
            case "POST", "applications", _, "emojis":
                self.emoji.append({"id": str(next(self._ids)), "name": body["name"]})
                return self.emoji[-1]
        raise Refusal(404)

    def _callback(self, one, kind, data):
        if one.seconds is not None:
            raise Refusal(400, 40060)
        if time.perf_counter() - one.sent > self.deadline:
            raise Refusal(404, 10062)
        resource = {"type": kind}
        if kind in (4, 5):
            message = self.post(one.channel_id, one.user_id, data or {})
            one.original, resource["message"] = message.id, message.payload()
        elif kind == 7:
            resource["message"] = self._change(one.channel_id, one.original, "PATCH", data)
        one.seconds = time.perf_counter() - one.sent
        if kind in (4, 7):
            one.say(data["components"])
        elif kind == 9:
            one.say([data])
        about = {"id": str(one.id), "type": 3, "response_message_id": str(one.original)}
        if kind in (4, 5):
            about["response_message_ephemeral"] = message.viewer is not None
        return {"interaction": about, "resource": resource}

    def _webhook(self, one, method, rest, body):
        if one.seconds is None:
            raise Refusal(404, 10015)
        if "components" in body:
            one.say(body["components"])
        if not rest:
            message = self.post(one.channel_id, one.user_id, body)
            self._follow_ups.append((message, one.original))
            return message.payload()
        message_id = one.original if rest[1] == "@original" else int(rest[1])
        return self._change(one.channel_id, message_id, method, body)

    def post(self, channel_id, user_id, body):
        private = body.get("flags", 0) & EPHEMERAL or user_id in self.kept_private
        viewer = user_id if private else None
        message = Message(next(self._ids), channel_id, viewer, body.get("components", []))
        message.content = body.get("content", "")
        self.messages[channel_id][message.id] = message
        if not viewer:
            self.channels[channel_id].last_message_id = message.id
        self.changed[channel_id].set()
        return message

    def _change(self, channel_id, message_id, method, body):
        if channel_id not in self.channels:
            raise Refusal(404, 10003)
        if not (message := self.messages[channel_id].get(message_id)):
            raise Refusal(404, 10008)
        if method == "DELETE":
            del self.messages[channel_id][message_id]
        elif method == "PATCH":
            if press := self._last_press.get(channel_id):
                press.edits_seconds = time.perf_counter() - press.sent
            message.edit(body["components"])
            if "attachments" in body:
                message.files = body.get("files", [])
        self.changed[channel_id].set()
        return message.payload()


def registered(commands):
    """As Discord gives them back. A command on a person has an empty description."""
    return [{"description": "", **each, "id": "1", "application_id": str(APP)} for each in commands]


async def read_body(request):
    """A call's JSON. The bytes of any uploads that it declares are added under "files"."""
    if request.content_type != "multipart/form-data":
        return json.loads(await request.read() or "{}")
    form = await request.post()
    body = json.loads(form["payload_json"])
    files = [form[f"files[{each['id']}]"].file.read() for each in body["attachments"]]
    return {**body, "files": files}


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
    assert not discord.breaches, discord.breaches
