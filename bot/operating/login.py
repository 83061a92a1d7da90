"""Logging in to Discord, and putting what can go wrong into words for the operator."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.operating.monitor import ENDPOINT_URL_SET
from bot.operating.registration import allows_user_install
from bot.settings import BadSettings
from bot.transport.channels import invite_link, user_install_link
from bot.transport.errors import FAILED, describe


@contextmanager
def reaching_discord() -> Iterator[None]:
    """Raise `BadSettings` for what a person must fix, and `ConnectionError` for what may pass."""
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


async def log_in_once(token: str) -> discord.Client:
    """Log in and out, with no gateway session. The client returned knows its application."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with reaching_discord():
            await client.login(token)
        return client


async def check_token(token: str) -> str:
    """Try the token. Returns what `check` prints: the bot's name, its link and any warning."""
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
