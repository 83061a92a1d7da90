"""Asking for the token at a terminal, so that the first run needs no editor."""

import asyncio

import click
from pydantic import SecretStr

from bot.operating.login import TokenRejected, log_in_once, reaching_discord
from bot.settings import BadSettings, Settings, checked_token, save_token

WHERE_TO_GET_ONE = """The bot needs a token from Discord.
1. Open https://discord.com/developers/applications and press New Application.
2. Under Bot, press Reset Token and copy the token."""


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
