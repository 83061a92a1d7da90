"""Logging in to Discord, and putting what can go wrong into words for the operator."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import aiohttp
import click
import discord
from pydantic import SecretStr

from bot.operating.monitor import ENDPOINT_URL_SET
from bot.operating.registration import allows_user_install
from bot.settings import BadSettings, Settings, checked_token, save_token
from bot.transport.channels import invite_link, user_install_link
from bot.transport.errors import FAILED, describe
from bot.transport.internals import end_http_session

log = logging.getLogger(__name__)

FIRST_WAIT_SECONDS, LONGEST_WAIT_SECONDS = 5, 60
SPARE_LOGINS = 20  # left for other processes with the same token

WHERE_TO_GET_ONE = """The bot needs a token from Discord.
1. Open https://discord.com/developers/applications and press New Application.
2. Under Bot, press Reset Token and copy the token."""

T = TypeVar("T")


class TokenRejected(BadSettings):
    def __init__(self) -> None:
        super().__init__(
            "Discord rejected DISCORD_TOKEN. In the developer portal, press Bot > Reset Token, "
            "and put the new one in .env."
        )


@contextmanager
def reaching_discord() -> Iterator[None]:
    """Raise `BadSettings` for what a person must fix, and `ConnectionError` for what may pass."""
    try:
        yield
    except discord.LoginFailure:
        raise TokenRejected from None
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
        cause = error.__cause__ if isinstance(error, discord.GatewayNotFound) else error
        if isinstance(cause, discord.HTTPException) and cause.status == 401:
            raise TokenRejected from None
        raise ConnectionError(
            f"Cannot reach Discord ({describe(error)}). Check the network."
        ) from None


async def once_reachable(call: Callable[[], Awaitable[T]]) -> T:
    """Make a call to Discord, and make it again for as long as Discord cannot be reached."""
    wait = FIRST_WAIT_SECONDS
    while True:
        try:
            with reaching_discord():
                return await call()
        except ConnectionError as error:
            if wait == FIRST_WAIT_SECONDS:
                log.warning("%s The bot keeps trying by itself.", error)
        await asyncio.sleep(wait)
        wait = min(2 * wait, LONGEST_WAIT_SECONDS)


class LoginLimit:
    """Keeps within the day's gateway logins. Discord resets the token of a bot that uses them up.

    Discord does the counting, so this holds across restarts. Once half are gone, the rest are
    spread over what is left of the day: a crash loop slows down, and a mended bot is soon back.
    """

    def __init__(self, client: discord.AutoShardedClient) -> None:
        self._client = client
        self._next_at: float | None = None  # kept, since discord.py cancels a slow try to connect

    async def wait_for_turn(self) -> None:
        if self._next_at is None:
            limits = await once_reachable(self._client.fetch_session_start_limits)
            if limits.remaining > limits.total / 2:
                return
            seconds = limits.reset_after / 1000 / max(1, limits.remaining - SPARE_LOGINS)
            self._next_at = time.monotonic() + seconds
            log.warning(
                "Discord allows only %s more logins today, so the bot waits %.0f s to connect.",
                limits.remaining,
                seconds,
            )
        await asyncio.sleep(self._next_at - time.monotonic())
        self._next_at = None


async def log_in_once(token: str) -> discord.Client:
    """Log in and out, with no gateway session. The client returned knows its application."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await client.login(token)
        return client


async def log_in_when_welcome(bot: discord.Client, token: str) -> None:
    """Log in, once Discord can be reached and has a gateway login to spare."""

    async def log_in() -> None:
        # Another client asks, because the bot's login also restores its games.
        async with discord.AutoShardedClient(intents=discord.Intents(guilds=True)) as client:
            await client.login(token)
            await LoginLimit(client).wait_for_turn()
        await end_http_session(bot)  # that of an earlier try, if there was one
        await bot.login(token)

    await once_reachable(log_in)


async def check_token(token: str) -> str:
    """Try the token. Returns what `check` prints: the bot's name, its link and any warning."""
    with reaching_discord():
        client = await log_in_once(token)
    if client.application and client.application.interactions_endpoint_url:
        raise BadSettings(ENDPOINT_URL_SET)
    report = f"ok, it is {client.user}'s. Invite the bot: {invite_link(client)}"
    if client.application and _installs_without_bot(client.application):
        report += (
            '\nWarning: the "Add App" link adds the commands but no bot user. In the developer '
            "portal, add the bot scope under Installation > Guild Install, or hand out this link "
            f"instead: {invite_link(client)}"
        )
    if allows_user_install(client.application):
        report += (
            f"\nTo play in DMs, one friend adds it to their account: {user_install_link(client)}"
        )
    else:
        report += (
            "\nUser Install is off. Turn it on under Installation in the developer portal and "
            "restart, and friends can also play in DMs, group DMs and servers without the bot."
        )
    return report


def _installs_without_bot(application: discord.AppInfo) -> bool:
    """Whether the application's own "Add App" link would add the commands but no bot user."""
    if application.custom_install_url:
        return False
    install = application.install_params
    config = application.guild_integration_config
    if config and config.oauth2_install_params:
        install = config.oauth2_install_params
    return install is not None and "bot" not in install.scopes


def ask_for_token(settings: Settings) -> None:
    """Ask until Discord accepts a token, and put it in the settings and in `.env`."""
    click.echo(WHERE_TO_GET_ONE)
    while True:
        pasted = click.prompt("Paste it here and press Enter (it stays unseen)", hide_input=True)
        try:
            token = checked_token(pasted)
            with reaching_discord():
                client = asyncio.run(log_in_once(token))
            break
        except TokenRejected:
            click.echo("Discord rejected that. The token is on the Bot page, under Reset Token.")
        except (BadSettings, ConnectionError) as error:
            click.echo(error)
    settings.discord_token = SecretStr(token)
    try:
        save_token(token)
        click.echo(f"That is {client.user}'s token. It is saved in .env, which only you can read.")
    except OSError as error:
        click.echo(f"Cannot write .env ({error.strerror}), so the token is used for this run only.")
