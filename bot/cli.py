"""The `crazy-eights` program.

Each command imports what it needs only when it runs. Every search process imports this module too,
and would otherwise load the whole bot.
"""

import asyncio
import io
import json
import logging
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import click

from bot.players.arena import arena

log = logging.getLogger(__name__)

# Exit code 1 means that a person must fix something. A restart may cure these two, whose numbers
# are from sysexits.h.
CRASHED = 70
TRY_AGAIN = 75


class _PassingTrouble(click.ClickException):
    exit_code = TRY_AGAIN


@contextmanager
def _in_one_line() -> Iterator[None]:
    """Turn an expected failure into one line and an exit code, with no traceback."""
    from bot.settings import BadSettings
    from bot.store.schema import StoreError

    try:
        yield
    except StoreError as error:
        if error.advice:
            raise _PassingTrouble(f"Trouble with the database: {error}. {error.advice}") from None
        raise click.ClickException(str(error)) from None
    except BadSettings as error:
        raise click.ClickException(str(error)) from None
    except ConnectionError as error:
        raise _PassingTrouble(str(error)) from None


@click.group(invoke_without_command=True)
@click.version_option(package_name="crazy-eights-bot")
@click.pass_context
def main(context: click.Context) -> None:
    """Crazy Eights for Discord. With no command, it runs the bot.

    Settings come from the environment or ./.env.
    """
    os.umask(0o077)  # the database and its copies have people's names and cards in them
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A bot's name or a path can hold characters that the console lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    if not context.invoked_subcommand:
        context.invoke(run)


main.add_command(arena)


@main.command()
def run() -> None:
    """Run the bot on Discord. At a terminal, it asks for a token if it has none."""
    from bot import app
    from bot.operating.login import ask_for_token
    from bot.settings import load_settings

    try:
        with _in_one_line():
            settings = load_settings()
            if not settings.has_token and sys.stdin and sys.stdin.isatty():
                ask_for_token(settings)
            app.run_loop(app.run(settings))
    except (click.ClickException, click.Abort):
        raise
    except Exception:
        log.exception("The bot crashed")  # through the log, which takes tokens out
        raise SystemExit(CRASHED) from None


@main.command()
@click.option("--browser/--no-browser", default=True, help="Open the address as well as print it.")
@click.option("--seed", type=int, help="The same seed deals the same cards.")
@click.option("--language", default="en", metavar="CODE", help="What the bot speaks, such as de.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, help="The port to use, if not any free one."
)
def demo(browser: bool, seed: int | None, language: str, port: int) -> None:
    """Play in your browser, against a simulated Discord, with no token."""
    from bot.languages import LANGUAGES

    if language not in LANGUAGES:
        raise click.BadParameter(f"choose from {', '.join(LANGUAGES)}.", param_hint="--language")
    if not find_spec("simcord"):
        raise click.ClickException("The demo needs an extra. In a clone: pip install '.[demo]'")
    from bot.demo import play_demo

    with _in_one_line():
        asyncio.run(play_demo(browser=browser, seed=seed, language=language, port=port))


@main.command()
def check() -> None:
    """Test the settings, database and token, and say what to fix."""
    from bot.operating.login import check_token
    from bot.settings import load_settings
    from bot.store.backups import require_folder
    from bot.store.files import check_file, check_usable, is_in_use
    from bot.store.restoring import refuse_if_lost

    def check_database() -> str:
        if not check_usable(settings.database_path):
            refuse_if_lost(settings.database_path, settings.backups)
        return check_file(settings.database_path, settings.shards)

    def check_backups() -> str:
        if not settings.backups:
            return "off"
        if settings.backup_folder:
            require_folder(settings.backups)
        return f"daily, in {settings.backups}"

    def check_running() -> str:
        return "running on this database" if is_in_use(settings.database_path) else "not running"

    with _in_one_line():
        settings = load_settings()
    click.echo("Settings: ok")
    passed = [
        _report("Database", check_database),
        _report("Backups", check_backups),
        _report("Token", lambda: asyncio.run(check_token(settings.token()))),
    ]
    if not all(passed):
        raise SystemExit(1)
    _report("Bot", check_running)
    click.echo(
        "Not tried: connecting to the gateway, commands, card pictures and replies. "
        "While the bot runs, `crazy-eights status` says whether people can play."
    )


def _report(subject: str, test: Callable[[], str]) -> bool:
    """Run one of `check`'s tests and print how it went. Returns whether it passed."""
    try:
        with _in_one_line():
            click.echo(f"{subject}: {test()}")
    except click.ClickException as error:
        click.echo(f"{subject}: {error.message}", err=True)
        return False
    return True


@main.command()
@click.option("--json", "as_json", is_flag=True, help="Print it as one JSON object.")
def status(as_json: bool) -> None:
    """Say how the bot is. Exits with 0 only when people can play."""
    from bot.operating.status import find_status
    from bot.operating.status_text import status_lines
    from bot.settings import load_settings

    with _in_one_line():
        settings = load_settings()
        found = find_status(settings.database_path, settings.backups)
    if as_json:
        click.echo(json.dumps(found.model_dump(mode="json"), indent=2))
    else:
        click.echo("\n".join(status_lines(found)))
    if not found.can_play:
        raise SystemExit(1)


@main.command()
@click.argument("target", metavar="FILE|FOLDER", type=click.Path(path_type=Path))
@click.option(
    "--keep", type=click.IntRange(min=1), metavar="N", help="Leave only N dated copies in FOLDER."
)
@click.option("--only-my-shards", is_flag=True, help="Keep only the servers of SHARD_IDS.")
def backup(target: Path, keep: int | None, only_my_shards: bool) -> None:
    """Copy the database to FILE, or to a dated file in FOLDER. Safe while the bot runs."""
    from bot.settings import load_settings
    from bot.store.backups import back_up, back_up_into, drop_old_backups

    with _in_one_line():
        settings = load_settings()
        database = settings.database_path
        into_folder = keep is not None or target.is_dir()
        if only_my_shards:
            if not settings.shards:
                raise click.ClickException("--only-my-shards needs SHARD_IDS and SHARD_COUNT.")
            if into_folder:
                raise click.ClickException("--only-my-shards needs a FILE, and takes no --keep.")
            back_up(database, target, settings.shards)
        elif into_folder:
            target = back_up_into(database, target)
        else:
            back_up(database, target)
        click.echo(f"Backed up {database} to {target}.")
        if keep:
            for dropped in drop_old_backups(database, target, keep):
                click.echo(f"Dropped {dropped}.")


@main.command()
@click.argument("copy", metavar="[FILE]", required=False, type=click.Path(path_type=Path))
@click.option("--yes", is_flag=True, help="Do not ask first.")
def restore(copy: Path | None, yes: bool) -> None:
    """Replace the database with its newest copy, or with FILE. Stop the bot first."""
    from bot.operating.report import to_datetime
    from bot.operating.status_text import when
    from bot.settings import load_settings
    from bot.store import restoring
    from bot.store.backups import KEEP_COPY_DAYS, made_at
    from bot.store.database import locked
    from bot.store.files import check_place, explaining

    with _in_one_line():
        settings = load_settings()
        database = settings.database_path
        with explaining(database):
            check_place(database)
            copy = copy or restoring.newest_copy(database, settings.backups)
        restoring.check_copy(database, copy)
        with locked(database):
            click.echo(f"{copy} is sound, and dates from {when(to_datetime(made_at(copy)))}.")
            click.echo(restoring.what_is_lost(database, copy))
            if not yes:
                click.confirm(f"Restore it as {database}?", abort=True)
            aside = restoring.restore(database, copy)
    if aside:
        click.echo(f"The file that it replaces is kept for {KEEP_COPY_DAYS} days, as {aside}.")
    click.echo(f"Restored {database}. Start the bot.")


@main.command("forget-server")
@click.argument("guild_id", metavar="ID", type=click.IntRange(1, 2**63 - 1))
@click.option("--yes", is_flag=True, help="Do not ask first.")
def forget_server(guild_id: int, yes: bool) -> None:
    """Erase all that is stored about a server. Safe while the bot runs.

    For a DM or a group DM, give its channel's id.
    """
    from bot.operating import forgetting
    from bot.settings import load_settings
    from bot.store.backups import all_copies
    from bot.store.chats import guild_id_of_chat
    from bot.store.server_erasure import count_rows

    with _in_one_line():
        settings = load_settings()
        database = settings.database_path
        if any(count_rows(database, guild_id_of_chat(guild_id)).values()):
            guild_id = guild_id_of_chat(guild_id)
        rows = count_rows(database, guild_id)
        if not any(rows.values()):
            raise click.ClickException(
                f"Nothing is stored about server {guild_id}. `crazy-eights status` lists the ids."
            )
        if not yes:
            click.echo(
                f"Server {guild_id}. Matches: {rows['matches']:,}. Tables: {rows['tables']}."
            )
            click.confirm(
                "Stop its games, and erase its results and settings for good?", abort=True
            )
        click.echo(forgetting.forget_server(database, guild_id))
    if copies := all_copies(database, settings.backups):
        click.echo("These copies may still hold it, as may backups elsewhere:")
        for copy in copies:
            click.echo(f"  {copy}")


@main.command("rebuild-ratings")
def rebuild_ratings() -> None:
    """Work out all ratings and totals again from the stored results. Stop the bot first."""
    from bot.settings import load_settings
    from bot.store.database import open_database
    from bot.store.files import check_integrity
    from bot.store.recount import rebuild_standings

    async def rebuild(path: Path) -> int:
        async with open_database(path) as db:
            return await rebuild_standings(db)

    with _in_one_line():
        path = load_settings().database_path
        check_integrity(path)
        click.echo(f"Rebuilt the ratings. Matches counted: {asyncio.run(rebuild(path)):,}.")
