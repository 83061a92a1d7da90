"""Every use of a private part of discord.py.

Its public calls build views on the way out and parse whole messages on the way back, which costs
more than the game does. The calls here send plain data, through the same rate limits and retries.
"""

import asyncio
import time
from collections.abc import Callable
from io import BytesIO
from math import inf
from typing import Any, NamedTuple

import discord
import orjson
from discord.http import Route
from discord.webhook.async_ import async_context

Payload = dict[str, Any]


class Upload(NamedTuple):
    """A message's JSON, and one picture to send with it."""

    payload: Payload
    name: str
    png: bytes


Body = Payload | Upload


def _as_form(upload: Upload) -> tuple[list[Payload], list[discord.File]]:
    """Return an upload's form fields, and its file, which discord.py rewinds for each retry."""
    file = discord.File(BytesIO(upload.png), upload.name)
    payload = {**upload.payload, "attachments": [{"id": 0, "filename": upload.name}]}
    fields: list[Payload] = [
        {"name": "payload_json", "value": orjson.dumps(payload).decode()},
        {
            "name": "files[0]",
            "value": file.fp,
            "filename": upload.name,
            "content_type": "image/png",
        },
    ]
    return fields, [file]


async def call_as_bot(
    client: discord.Client, method: str, path: str, body: Body | None, ids: dict[str, Any]
) -> Any:  # noqa: ANN401 (whatever JSON the route gives)
    """Make a call with the bot's own token. `ids` fill in the fields of `path`."""
    route = Route(method, path, **ids)
    if isinstance(body, Upload):
        fields, files = _as_form(body)
        return await client.http.request(route, form=fields, files=files)
    if body:
        return await client.http.request(route, json=body)
    return await client.http.request(route)


async def call_by_token(
    client: discord.Client,
    method: str,
    path: str,
    body: Body | None,
    query: Payload | None,
    ids: dict[str, Any],
) -> Any:  # noqa: ANN401
    """Make a call with an interaction's token, which is one of the `ids` that fill in `path`."""
    session = client.http._HTTPClient__session  # type: ignore[attr-defined]
    route = Route(method, path, **ids)
    adapter = async_context.get()
    if isinstance(body, Upload):
        fields, files = _as_form(body)
        return await adapter.request(route, session, multipart=fields, files=files, params=query)
    return await adapter.request(route, session, payload=body, params=query)


class Heartbeat:
    """The heartbeat of a shard's present connection. It can still be read once that has closed."""

    def __init__(self, shard: discord.ShardInfo, on_answer: Callable[[], None]) -> None:
        # A simulated gateway has no heartbeat.
        self._socket = shard._parent.ws
        self._keep_alive = getattr(self._socket, "_keep_alive", None)
        self._answered = asyncio.Event()
        self._asked = False
        if self._keep_alive:
            note_answer = self._keep_alive.ack

            def ack() -> None:
                note_answer()
                self._asked = False
                self._answered.set()
                on_answer()

            self._keep_alive.ack = ack

    def seconds_quiet(self) -> float:
        """How long ago the gateway last sent anything."""
        if not self._keep_alive:
            return 0
        return float(time.perf_counter() - self._keep_alive._last_recv)

    def seconds_silent(self) -> float:
        """How long ago the gateway was last heard, or 0 if no heartbeat has gone unanswered."""
        quiet = self.seconds_quiet()
        if self._keep_alive and quiet > (self._keep_alive.interval or inf):
            return quiet
        return 0

    async def ask(self) -> None:
        """Send a heartbeat now, and wait for its answer. Callers share one that is unanswered."""
        if self._keep_alive and not self._asked:
            self._asked = True
            self._answered.clear()
            await self._socket.send_as_json(self._keep_alive.beat())
        await self._answered.wait()


def installations(interaction: discord.Interaction) -> set[int]:
    """Return the kinds of install that an interaction came through: 0 a server's, 1 a user's.

    discord.py's `is_user_integration` is false when anyone but the installer presses a button.
    """
    return set(interaction._integration_owners)


def watch_last_messages(client: discord.Client, report: Callable[[int, int], None]) -> None:
    """Call `report` with each interaction's channel id and that channel's last message id.

    Discord sends the last message's id with every interaction, but discord.py drops it.
    """
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def parse_interaction(data: Payload) -> None:
        channel = data.get("channel", {})
        if last := channel.get("last_message_id"):
            # It is called later, because an error raised here would end the gateway connection.
            client.loop.call_soon(report, int(channel["id"]), int(last))
        if data.get("data", {}).get("component_type") == discord.ComponentType.button.value:
            # Skip parsing the pressed message's components: a button's id says all we need.
            data["message"] = {**data["message"], "components": []}
        parse(data)

    parsers["INTERACTION_CREATE"] = parse_interaction


async def end_http_session(client: discord.Client) -> None:
    """Let a client try to log in again. discord.py would leave the last try's session open."""
    await client.http.close()
    client.http.connector = discord.utils.MISSING
