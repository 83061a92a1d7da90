"""The real bot and a temporary database, inside SimCord's browser preview."""

import asyncio
import webbrowser
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click
import simcord
from discord import Permissions
from simcord.preview import Preview

from bot.app import EightsBot
from bot.delivery.deck import picture
from bot.screens.pictures import EMOJI_NAMES, Pictures
from bot.settings import load_settings
from bot.signals import stop_signal
from bot.store.database import open_database

# A click waits for any timer due within this, so it is under the computers' usual pause.
SETTLE_SECONDS = 0.9
LOOK_SECONDS = 0.1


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
            bot = EightsBot(settings, db, None if seed is None else Random(seed))
            async with simcord.run(bot) as env:
                preview = await _open_lobby(env, bot)
                env.settle_timeout = SETTLE_SECONDS
                async with preview:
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
    pictures = assets(bot.venue.deck.pictures)
    return env.preview(channel, viewers=[ann, bob], layout="channel", assets=pictures)


async def _serve(env: simcord.Env, preview: Preview, *, browser: bool) -> None:
    click.echo(f"Play at {preview.url}")
    click.echo("You are Ann. Press Start to play the computer, or first join as Bob too:")
    click.echo("switch with the viewer menu. Ctrl+C ends the demo, and nothing is kept.")
    if browser:
        await asyncio.to_thread(webbrowser.open, preview.url)
    endings = [asyncio.ensure_future(preview.wait_closed()), stop_signal()]
    shown = len(env.http_requests)
    while not (await asyncio.wait(endings, timeout=LOOK_SECONDS, return_when="FIRST_COMPLETED"))[0]:
        # The page shows what timers did only after a refresh. One with no news would cost a click.
        if (calls := len(env.http_requests)) != shown:
            with suppress(simcord.SetupError, TimeoutError):  # a click is in progress
                await preview.refresh()
                shown = calls
