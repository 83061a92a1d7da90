"""The real bot and a temporary database, inside SimCord's browser preview."""

import asyncio
import time
import webbrowser
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import click
import simcord
from discord import Permissions
from simcord.preview import Preview

from bot.app import EightsBot
from bot.screens.pictures import EMOJI_NAMES, Pictures
from bot.settings import load_settings
from bot.signals import stop_signal
from bot.store.database import open_database
from bot.tasks import BackgroundTasks, Timer
from bot.transport.emoji import picture

TICK_SECONDS = 0.25
LONGEST_TICK = 1
PATIENCE_SECONDS = 60


class TickedTasks(BackgroundTasks):
    """Timers that only the demo's tick fires. A click would wait for an ordinary one to run."""

    env: simcord.Env | None = None

    def call_later(self, delay: float, ring: Callable[[], None]) -> Timer:
        async def wait(env: simcord.Env) -> None:
            await env.external_wait(asyncio.sleep(delay), reason="the demo's tick")
            ring()

        return asyncio.create_task(wait(self.env)) if self.env else super().call_later(delay, ring)


def assets(pictures: Pictures) -> dict[str, tuple[str, bytes]]:
    """The preview fetches nothing, so it is handed each picture under both its addresses."""
    found = {}
    for key, name in EMOJI_NAMES.items():
        if url := pictures.url(key):
            for address in (url, url.replace("cdn.discordapp.com", "cdn.simcord.invalid")):
                found[address] = (f"{name}.png", picture(name))
    return found


async def play_demo(*, browser: bool, seed: int | None) -> None:
    settings = load_settings().model_copy(update={"shard_count": 1, "shard_ids": None})
    with TemporaryDirectory() as folder:
        async with open_database(Path(folder, "demo.db")) as db:
            tasks = TickedTasks()
            bot = EightsBot(settings, db, None if seed is None else Random(seed), tasks)
            async with simcord.run(bot, settle_timeout=PATIENCE_SECONDS) as env:
                tasks.env = env
                async with await _open_lobby(env, bot) as preview:
                    await _serve(env, preview, browser=browser)
                await bot.finish()


async def _open_lobby(env: simcord.Env, bot: EightsBot) -> Preview:
    env.backend.bot_user.name = "Crazy Eights"
    guild = env.create_guild("Game night")
    channel = guild.create_text_channel("cards")
    managers = guild.create_role("Managers", permissions=Permissions(manage_guild=True))
    ann = guild.add_member(env.create_user("Ann"), roles=[managers])
    bob = guild.add_member(env.create_user("Bob"))
    await ann.slash(channel, "eights start", computers=1)
    pictures = assets(bot.services.emoji.pictures)
    return env.preview(channel, viewers=[ann, bob], layout="channel", assets=pictures)


def _queue_clicks(preview: Preview) -> asyncio.Lock:
    """SimCord fails a click that overlaps a tick, and its page then takes no more. So they wait."""
    turn, act = asyncio.Lock(), preview._action

    async def act_in_turn(context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with turn:
            return await act(context_id, body)

    preview._action = act_in_turn  # type: ignore[method-assign]
    return turn


async def _serve(env: simcord.Env, preview: Preview, *, browser: bool) -> None:
    turn = _queue_clicks(preview)
    click.echo(f"Play at {preview.url}")
    click.echo("You are Ann. Press Start to play the computer, or first join as Bob too:")
    click.echo("switch with the viewer menu. Ctrl+C ends the demo, and nothing is kept.")
    if browser:
        await asyncio.to_thread(webbrowser.open, preview.url)
    endings = [asyncio.ensure_future(preview.wait_closed()), stop_signal()]
    started, opened = time.perf_counter(), env.now()
    while not (await asyncio.wait(endings, timeout=TICK_SECONDS, return_when="FIRST_COMPLETED"))[0]:
        async with turn:
            behind = time.perf_counter() - started - (env.now() - opened).total_seconds()
            calls = len(env.http_requests)
            await env.advance_time(min(max(behind, 0), LONGEST_TICK))
            # A click redraws the page itself, and a needless refresh would outdate the next click.
            if len(env.http_requests) > calls:
                with suppress(simcord.SetupError):  # the page has just ended the demo
                    await preview.refresh()
