"""Running the bot as a process, and checking that it could run."""

import asyncio
import gc
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.app import EightsBot
from bot.settings import BadSettings, Settings
from bot.signals import stop_signal
from bot.store.database import open_database
from bot.store.files import check_usable
from bot.transport.channels import invite_link
from bot.transport.errors import FAILED, describe

log = logging.getLogger(__name__)

_TOKEN_IN_ADDRESS = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s'\"?]+")


class Discreet(logging.Formatter):
    """A bug's traceback can quote anything, so tokens are taken out of every line."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        # discord.py logs a lost gateway connection with a traceback, though it is no bug.
        error = record.exc_info[1] if record.exc_info else None
        if record.name.startswith("discord") and isinstance(error, FAILED):
            record.msg, record.exc_info = f"{record.msg}: {type(error).__name__}", None
        line = super().format(record).replace(self._token, "[token]")
        return _TOKEN_IN_ADDRESS.sub(r"\1[token]", line)


def start_logging(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet(token))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    # These warn that voice is not installed, which a card game does not need.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    logging.getLogger("discord.client").setLevel(logging.WARNING)


@contextmanager
def _reaching_discord() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise BadSettings(
            "Discord rejected DISCORD_TOKEN. In the developer portal, press Bot > Reset Token, "
            "and put the new one in .env."
        ) from None
    except discord.ConnectionClosed as error:
        raise BadSettings(
            f"Discord closed the connection for good (code {error.code}). "
            "Check DISCORD_TOKEN, SHARD_IDS and SHARD_COUNT."
        ) from None
    except aiohttp.ClientConnectorCertificateError:
        raise BadSettings(
            "Python does not trust Discord's certificate. On macOS, run Install "
            "Certificates.command in Python's folder under Applications. Elsewhere, check the "
            "clock and install ca-certificates, or point SSL_CERT_FILE at your proxy's certificate."
        ) from None
    except (*FAILED, discord.GatewayNotFound) as error:
        raise ConnectionError(
            f"Cannot reach Discord ({describe(error)}). Check the network and try again."
        ) from None


async def run(settings: Settings) -> None:
    token = settings.token()
    start_logging(token)
    if not check_usable(settings.database_path, settings.shards):
        await _log_in_once(token)  # a first start that fails must leave no database behind
    async with open_database(settings.database_path) as db, EightsBot(settings, db) as bot:
        stopping = stop_signal()
        serving = asyncio.create_task(_serve(bot, token))
        try:
            await asyncio.wait([serving, stopping], return_when=asyncio.FIRST_COMPLETED)
            if serving.done():
                serving.result()
        finally:
            await bot.finish()
            serving.cancel()
    log.info("Stopped. Every game is saved.")


async def _serve(bot: EightsBot, token: str) -> None:
    with _reaching_discord():
        await bot.login(token)
        log.info(
            "Restored %s tables. Invite the bot: %s", len(bot.services.tables), invite_link(bot)
        )
        # What is loaded by now stays, and leaving it out keeps each collection's pause short.
        gc.freeze()
        # Only a closed table makes cyclic garbage, and any collection walks every recent move.
        gc.set_threshold(10_000, 2, 5)
        await bot.connect()


async def _log_in_once(token: str) -> discord.Client:
    """Gives a closed client that knows its user and application. It opens no gateway session."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with _reaching_discord():
            await client.login(token)
        return client


async def check_token(token: str) -> str:
    """Gives the bot's name, its invite link and any warning."""
    client = await _log_in_once(token)
    if client.application and client.application.interactions_endpoint_url:
        raise BadSettings(
            "The application has an Interactions Endpoint URL, so presses would never reach "
            "the bot. Clear it in the developer portal, under General Information."
        )
    report = f"it is {client.user}'s. Invite the bot: {invite_link(client)}"
    if client.application and _installs_without_bot(client.application):
        report += (
            '\nWarning: the "Add App" link adds the commands but no bot user. In the developer '
            "portal, add the bot scope under Installation > Guild Install, or hand out this link "
            f"instead: {invite_link(client)}"
        )
    return report


def _installs_without_bot(application: discord.AppInfo) -> bool:
    config = application.guild_integration_config
    install = (config and config.oauth2_install_params) or application.install_params
    return bool(install and "bot" not in install.scopes and not application.custom_install_url)
