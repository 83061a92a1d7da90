"""The program, with a `forget-server` that does not wait a minute for the bot."""

from bot import cli
from bot.operating import forgetting


def main():
    forgetting.PATIENCE_SECONDS = 0
    cli.main()
