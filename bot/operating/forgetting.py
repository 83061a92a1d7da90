"""`crazy-eights forget-server`, which works whether or not the bot is running."""

import asyncio
import time
from pathlib import Path

from bot.operating.report import report_path
from bot.store import erasure, server_erasure
from bot.store.database import InUse, open_database
from bot.store.files import explaining
from bot.store.schema import StoreError

PATIENCE_SECONDS = 60
POLL_SECONDS = 0.2


def forget_server(database: Path, guild_id: int) -> str:
    """Erase a server, and return a sentence that says how far that got.

    A running bot holds games in memory and would write them back, so it is given an order to do
    the erasing itself.
    """
    try:
        asyncio.run(_erase_here(database, guild_id))
    except InUse:
        server_erasure.order(database, guild_id, time.time())
        _wait_for_the_bot(database, guild_id)
    if server_erasure.progress(database, guild_id).scrubbed:
        return f"Erased server {guild_id}."
    return f"Erased server {guild_id}. Traces in the file's unused space go within a day."


async def _erase_here(database: Path, guild_id: int) -> None:
    async with open_database(database) as db:
        await server_erasure.erase(db, guild_id)
        await erasure.scrub(db)
        with explaining(database):
            report_path(database).unlink(missing_ok=True)  # it may name the server


def _wait_for_the_bot(database: Path, guild_id: int) -> None:
    """Wait until the bot has erased the server, and has scrubbed the file if it is going to."""
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while True:
        progress = server_erasure.progress(database, guild_id)
        if progress.erased and (progress.scrubbed or progress.too_big_to_scrub):
            return
        if time.monotonic() > give_up_at:
            break
        time.sleep(POLL_SECONDS)
    if not progress.erased:
        raise StoreError(
            f"the bot has not erased server {guild_id} yet",
            advice="The order is saved, and the bot obeys it when it next responds or starts.",
        )
