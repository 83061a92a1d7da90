"""Running the bot as a process, from its first log line to its last."""

import asyncio
import gc
import logging
import platform
import sys

import discord

from bot.app import EightsBot
from bot.operating.login import log_in_once, reaching_discord
from bot.operating.logs import start_logging
from bot.operating.monitor import Monitor
from bot.operating.report import VERSION
from bot.settings import Settings
from bot.signals import stop_signal
from bot.store.database import open_database
from bot.store.files import check_usable
from bot.transport.channels import invite_link

# uvloop takes less CPU than asyncio's own loop, but does not exist on Windows.
if sys.platform == "win32":
    run_loop = asyncio.run
else:
    import uvloop

    run_loop = uvloop.run

log = logging.getLogger(__name__)


async def run(settings: Settings) -> None:
    """Run the bot until it is asked to stop, or cannot go on."""
    token, path = settings.token(), settings.database_path
    last_fault = start_logging(token)
    if not check_usable(path, settings.shards):
        await log_in_once(token)  # so that a first start that fails leaves no database behind
    log.info(
        "Starting Crazy Eights %s, on Python %s and discord.py %s.",
        VERSION,
        platform.python_version(),
        discord.__version__,
    )
    async with open_database(path) as db, EightsBot(settings, db) as bot:
        monitor = Monitor(
            path, bot.services, bot.connection, bot.registration, bot.removals, last_fault
        )
        async with monitor.watching():
            await _serve_until_stopped(bot, token)
        await db.check_health()
        if db.file_lost:
            raise db.file_lost
    log.info("Stopped. Every game is saved.")


async def _serve_until_stopped(bot: EightsBot, token: str) -> None:
    stopping = stop_signal()
    serving = asyncio.create_task(_serve(bot, token))
    try:
        await asyncio.wait([serving, stopping], return_when=asyncio.FIRST_COMPLETED)
        if serving.done():
            serving.result()  # raises whatever ended it
    finally:
        await bot.finish()
        serving.cancel()


async def _serve(bot: EightsBot, token: str) -> None:
    with reaching_discord():
        await bot.login(token)
        log.info(
            "Restored %s tables. Invite the bot: %s", len(bot.services.tables), invite_link(bot)
        )
        # Hide what is loaded by now from the garbage collector. It all stays for good, and
        # skipping it keeps each collection's pause short.
        gc.freeze()
        # Collect rarely. Only a closed table makes cyclic garbage, but every collection has to
        # walk the objects of all recent moves.
        gc.set_threshold(10_000, 2, 5)
        await bot.connect()
