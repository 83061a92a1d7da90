"""The private parts of discord.py are still there, and only one file uses them."""

import ast
import asyncio
from pathlib import Path

import discord
import pytest

from bot.transport import internals
from tests.loopback.gateway import APP
from tests.loopback.process import ROOT
from tests.loopback.server import TOKEN, serve_discord

PUBLIC_MODULES = {"discord", "discord.app_commands", "discord.ext"}
SIMCORDS = set((ROOT / "bot/demo").glob("*.py"))  # they use its private parts
NOT_DISCORDS = {"_asdict", "_fields", "_replace", "_exit", "_processes"}


@pytest.fixture
async def served(monkeypatch):
    async with serve_discord() as served:
        monkeypatch.setattr(discord.http.Route, "BASE", served.url)
        served.add_channel(1, 2)
        yield served


@pytest.fixture
async def client(served):
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await client.login(TOKEN)
        yield client


@pytest.fixture
async def press(served, client):
    """Hands a button press to the client as its gateway connection would."""

    async def to_the_client(guild_id, event, data):
        client._connection.parsers[event](data)
        return True

    async def press():
        message = served.post(1, None, {"components": [{"type": 10, "content": "A table"}]})
        heard = asyncio.create_task(client.wait_for("interaction"))
        await asyncio.sleep(0)
        await served.interact(1, 7, {"custom_id": "press", "component_type": 2}, message)
        return await heard

    served.gateway.send = to_the_client
    return press


async def test_a_call_as_the_bot_sends_plain_data_and_gives_it_back(client):
    path, body = "/channels/{channel_id}/messages", {"content": "Hello"}
    posted = await internals.call_as_bot(client, "POST", path, body, {"channel_id": 1})
    assert (posted["channel_id"], posted["content"]) == ("1", "Hello")


async def test_a_call_by_token_sends_plain_data_and_gives_it_back(client, press):
    interaction = await press()
    await interaction.response.defer()
    path, body = "/webhooks/{webhook_id}/{webhook_token}", {"content": "Hello"}
    ids = {"webhook_id": APP, "webhook_token": interaction.token}
    posted = await internals.call_by_token(client, "POST", path, body, {"wait": 1}, ids)
    assert posted["content"] == "Hello"


async def test_a_press_tells_its_channels_last_message_and_its_own_is_not_parsed(client, press):
    seen = []
    internals.watch_last_messages(client, lambda *ids: seen.append(ids))
    interaction = await press()
    assert seen == [(1, interaction.message.id)]
    assert not interaction.message.components


def test_no_other_file_uses_a_private_part():
    nodes = [
        (path, node)
        for folder in ("bot", "cogs")
        for path in (ROOT / folder).rglob("*.py")
        if path not in SIMCORDS
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
    ]
    ours = NOT_DISCORDS | {name for _, node in nodes if (name := defined_by(node))}
    users = {path for path, node in nodes if is_private(node, ours)}
    assert users == {Path(internals.__file__)}


def defined_by(node):
    match node:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
            return name
        case ast.Attribute(attr=name, ctx=ast.Store()) | ast.Name(id=name, ctx=ast.Store()):
            return name
    return None


def is_private(node, ours):
    match node:
        case ast.Attribute(attr=name):
            return name == "http" or (name[0] == "_" and name[-1] != "_" and name not in ours)
        case ast.Import(names):
            return any(each.name.startswith("discord.") for each in names)
        case ast.ImportFrom(module, names) if module.split(".")[0] == "discord":
            hidden = any(each.name == "http" or each.name[0] == "_" for each in names)
            return hidden or module not in PUBLIC_MODULES
    return False
