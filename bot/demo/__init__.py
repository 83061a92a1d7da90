"""The real bot and a temporary database, inside SimCord's browser preview."""

import asyncio
import os
import time
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractContextManager, AsyncExitStack, asynccontextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import click
import simcord
from discord import PermissionOverwrite, Permissions

from bot.app import EightsBot
from bot.demo.language import DemoLanguage
from bot.demo.patience import run_patiently
from bot.demo.preview import LivePreview
from bot.languages import N_
from bot.plumbing.signals import stop_signal
from bot.plumbing.tasks import BackgroundTasks, Timer
from bot.screens import refusals
from bot.screens.pictures import EMOJI_NAMES, Pictures
from bot.settings import load_settings
from bot.store.database import open_database
from bot.tables.refusals import Why
from bot.transport.emoji import picture

TICK_SECONDS = 0.25
LONGEST_TICK = 1
NO_THREADS = N_(
    "The demo has no threads, which a second table and a tournament need. Both work on Discord."
)


class TickedTasks(BackgroundTasks):
    """Timers that only the demo's tick fires. A click would wait for an ordinary one to run."""

    env: simcord.Env | None = None

    def call_later(self, delay: float, ring: Callable[[], None]) -> Timer:
        async def wait(env: simcord.Env) -> None:
            await env.external_wait(asyncio.sleep(delay), reason="the demo's tick")
            ring()

        if not self.env:
            return super().call_later(delay, ring)
        return asyncio.create_task(wait(self.env))


def assets(pictures: Pictures) -> dict[str, tuple[str, bytes]]:
    """Each card's picture, by Discord's address and by SimCord's. The preview fetches nothing."""
    found = {}
    for key, name in EMOJI_NAMES.items():
        if url := pictures.url(key):
            for address in (url, url.replace("cdn.discordapp.com", "cdn.simcord.invalid")):
                found[address] = (f"{name}.png", picture(name))
    return found


async def play_demo(*, browser: bool, seed: int | None, language: str, port: int) -> None:
    """Serve the demo until it is stopped. With a port of 0, any free one is used."""
    async with open_demo(seed, language, port) as preview:
        click.echo(f"Play at {preview.url}")
        click.echo("You are Ann. Press Start to play the computer, or first join as Bob too:")
        click.echo("switch with the viewer menu. Ctrl+C ends the demo, and nothing is kept.")
        click.echo("Type /eights daily for the daily deal.")
        if browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        await _keep_time(preview)


@asynccontextmanager
async def open_demo(seed: int | None, language: str, port: int = 0) -> AsyncIterator[LivePreview]:
    """Start the bot with a lobby that Ann hosts. Time passes only when the preview ticks."""
    settings = load_settings().model_copy(update={"shard_count": 1, "shard_ids": None})
    spoken = DemoLanguage(language)
    with TemporaryDirectory() as folder, spoken.in_interactions(), _explaining_threads():
        async with open_database(Path(folder, "demo.db")) as db:
            tasks = TickedTasks()
            rng = None
            if seed is not None:
                rng = Random(seed)
            bot = EightsBot(settings, db, rng, tasks)
            async with run_patiently(bot) as env:
                tasks.env = env
                try:
                    preview = await _open_lobby(env, bot, spoken, port)
                    async with _serving(preview, port):
                        yield preview
                finally:
                    await bot.finish()


def _explaining_threads() -> AbstractContextManager[object]:
    """Within the block, a missing permission is put down to the demo and not to an admin.

    The only one that the demo withholds is for threads, which its page cannot show.
    """
    return patch.dict(refusals.WORDS, {Why.MISSING_PERMISSIONS: NO_THREADS})


async def _open_lobby(
    env: simcord.Env, bot: EightsBot, spoken: DemoLanguage, port: int
) -> LivePreview:
    env.backend.bot_user.name = "Crazy Eights"
    guild = env.create_guild("Game night")
    no_threads = PermissionOverwrite(create_public_threads=False)
    channel = guild.create_text_channel("cards", overwrites={guild.default_role: no_threads})
    managers = guild.create_role("Managers", permissions=Permissions(manage_guild=True))
    ann = guild.add_member(env.create_user("Ann"), roles=[managers])
    bob = guild.add_member(env.create_user("Bob"))
    await ann.slash(channel, "eights start", computers=1)
    spoken.translate_commands(env)
    pictures = assets(bot.services.emoji.pictures)
    return LivePreview(env, channel, [ann, bob], spoken.locale, pictures, port)


@asynccontextmanager
async def _serving(preview: LivePreview, port: int) -> AsyncIterator[None]:
    """Run the preview's web server, or say in one line why its port cannot be used."""
    async with AsyncExitStack() as stack:
        try:
            await stack.enter_async_context(preview)
        except simcord.SetupError as error:
            if not isinstance(error.__cause__, OSError):
                raise
            cause = os.strerror(error.__cause__.errno or 0)
            raise click.ClickException(f"The demo cannot use port {port}: {cause}.") from None
        yield


async def _keep_time(preview: LivePreview) -> None:
    """Keep the simulated clock level with the real one, until the demo is closed or stopped."""
    endings = [asyncio.ensure_future(preview.wait_closed()), stop_signal()]
    started, opened = time.perf_counter(), preview.env.now()
    while True:
        ended, _ = await asyncio.wait(endings, timeout=TICK_SECONDS, return_when="FIRST_COMPLETED")
        if ended:
            return
        behind = time.perf_counter() - started - (preview.env.now() - opened).total_seconds()
        await preview.tick(min(max(behind, 0), LONGEST_TICK))
