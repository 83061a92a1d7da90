"""Every use of a private part of discord.py.

Its public calls build views on the way out and parse whole messages on the way back, which cost
more than the game does. These send plain data through the same rate limiting and retries.
"""

from collections.abc import Callable
from typing import Any

import discord
from discord.http import Route
from discord.webhook.async_ import async_context

Payload = dict[str, Any]


async def call_as_bot(
    client: discord.Client, method: str, path: str, body: Payload | None, ids: dict[str, Any]
) -> Any:  # noqa: ANN401 (whatever JSON the route gives)
    content: dict[str, Any] = {"json": body} if body else {}
    return await client.http.request(Route(method, path, **ids), **content)


async def call_by_token(
    client: discord.Client,
    method: str,
    path: str,
    body: Payload | None,
    query: Payload | None,
    ids: dict[str, Any],
) -> Any:  # noqa: ANN401
    session = client.http._HTTPClient__session  # type: ignore[attr-defined]
    route = Route(method, path, **ids)
    return await async_context.get().request(route, session, payload=body, params=query)


def watch_last_messages(client: discord.Client, saw: Callable[[int, int], None]) -> None:
    """Pass on each interaction's channel and `last_message_id`, which discord.py drops."""
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def parse_interaction(data: Payload) -> None:
        channel = data.get("channel", {})
        if last := channel.get("last_message_id"):
            # Outside this call, where an error would end the gateway connection.
            client.loop.call_soon(saw, int(channel["id"]), int(last))
        if data.get("data", {}).get("component_type") == discord.ComponentType.button.value:
            # A button's id says all that is needed, so the rest is not worth parsing.
            data["message"] = {**data["message"], "components": []}
        parse(data)

    parsers["INTERACTION_CREATE"] = parse_interaction
