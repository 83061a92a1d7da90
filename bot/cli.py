"""The `crazy-eights` program.

Imports wait inside the commands, because every search process imports this module too.
"""

import asyncio
import io
import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import click

from bot.arena import arena

log = logging.getLogger(__name__)

# Exit code 1 waits for a person. A restart may cure these two, which are sysexits.h's.
CRASHED = 70
UNREACHABLE = 75


class _Unreachable(click.ClickException):
    exit_code = UNREACHABLE


@contextmanager
def _in_one_line() -> Iterator[None]:
    from bot.settings import BadSettings
    from bot.store.schema import StoreError

    try:
        yield
    except (BadSettings, StoreError) as error:
        raise click.ClickException(str(error)) from None
    except ConnectionError as error:
        raise _Unreachable(str(error)) from None


@click.group(invoke_without_command=True)
@click.version_option(package_name="crazy-eights-bot")
@click.pass_context
def main(context: click.Context) -> None:
    """Crazy Eights for Discord. With no command, it runs the bot.

    Settings come from the environment or ./.env.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A bot's name or a path can hold characters that the console lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    if not context.invoked_subcommand:
        context.invoke(run)


main.add_command(arena)


@main.command()
def run() -> None:
    """Run the bot on Discord."""
    from bot import running
    from bot.settings import load_settings

    try:
        with _in_one_line():
            asyncio.run(running.run(load_settings()))
    except click.ClickException:
        raise
    except Exception:
        log.exception("The bot crashed")  # through the log, which takes tokens out
        raise SystemExit(CRASHED) from None


@main.command()
@click.option("--browser/--no-browser", default=True, help="Open the address as well as print it.")
@click.option("--seed", type=int, help="The same seed deals the same cards.")
@click.option("--language", default="en", metavar="CODE", help="What the bot speaks, such as de.")
def demo(browser: bool, seed: int | None, language: str) -> None:
    """Play in your browser, against a simulated Discord, with no token."""
    from bot.languages import LANGUAGES

    if language not in LANGUAGES:
        raise click.BadParameter(f"choose from {', '.join(LANGUAGES)}.", param_hint="--language")
    if not find_spec("simcord"):
        raise click.ClickException("The demo needs an extra. In a clone: pip install '.[demo]'")
    from bot.demo import play_demo

    with _in_one_line():
        asyncio.run(play_demo(browser=browser, seed=seed, language=language))


@main.command()
def check() -> None:
    """Test the settings, database and token, and say what to fix."""
    from bot.running import check_token
    from bot.settings import load_settings
    from bot.store.files import check_file

    with _in_one_line():
        settings = load_settings()
    click.echo("Settings: ok")
    passed = [
        _report("Database", lambda: check_file(settings.database_path, settings.shards)),
        _report("Token", lambda: asyncio.run(check_token(settings.token()))),
    ]
    if not all(passed):
        raise SystemExit(1)


def _report(subject: str, test: Callable[[], str]) -> bool:
    try:
        with _in_one_line():
            click.echo(f"{subject}: ok, {test()}")
    except click.ClickException as error:
        click.echo(f"{subject}: {error.message}", err=True)
        return False
    return True


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--only-my-shards", is_flag=True, help="Keep only the servers of SHARD_IDS.")
def backup(file: Path, only_my_shards: bool) -> None:
    """Copy the database to FILE. Safe while the bot runs."""
    from bot.settings import load_settings
    from bot.store.files import back_up

    with _in_one_line():
        settings = load_settings()
        if only_my_shards and not settings.shards:
            raise click.ClickException("--only-my-shards needs SHARD_IDS and SHARD_COUNT.")
        back_up(settings.database_path, file, settings.shards if only_my_shards else None)
    click.echo(f"Backed up {settings.database_path} to {file}.")


@main.command("rebuild-ratings")
def rebuild_ratings() -> None:
    """Work out all ratings and totals again from the stored results. Stop the bot first."""
    from bot.settings import load_settings
    from bot.store.database import open_database
    from bot.store.files import check_integrity
    from bot.store.results import rebuild_standings

    async def rebuild(path: Path) -> int:
        async with open_database(path) as db:
            return await rebuild_standings(db)

    with _in_one_line():
        path = load_settings().database_path
        check_integrity(path)
        click.echo(f"Rebuilt the ratings. Matches counted: {asyncio.run(rebuild(path)):,}.")
