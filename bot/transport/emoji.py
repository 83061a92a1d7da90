"""Uploading the deck's pictures as the application's emoji, so that the operator need not."""

import asyncio
import logging
from pathlib import Path

import discord

from bot.plumbing.tasks import BackgroundTasks
from bot.screens.pictures import EMOJI_NAMES, TEXT_ONLY, Pictures
from bot.transport.errors import FAILED, blames_emoji, describe

log = logging.getLogger(__name__)

FOLDER = Path(__file__).with_name("pictures")
RETRY_SECONDS = (60, 600, 3600, 3600, 6 * 3600)


def picture(name: str) -> bytes:
    return (FOLDER / f"{name}.png").read_bytes()


class EmojiUploader:
    def __init__(self, client: discord.Client, tasks: BackgroundTasks) -> None:
        self.pictures = TEXT_ONLY
        self._client = client
        self._tasks = tasks
        self._waits = iter(RETRY_SECONDS)

    async def upload(self) -> None:
        """Upload any pictures that Discord lacks, and then start to use them.

        Until all are there the game is in text, because half a deck would look like a fault.
        """
        try:
            ids = {emoji.name: emoji.id for emoji in await self._client.fetch_application_emojis()}
            for name in EMOJI_NAMES.values():
                if self._tasks.closing:
                    return
                if name not in ids:
                    image = await asyncio.to_thread(picture, name)
                    emoji = await self._client.create_application_emoji(name=name, image=image)
                    ids[name] = emoji.id
        except (*FAILED, discord.RateLimited) as error:
            self._try_later(error)
        else:
            self.pictures = Pictures(ids)

    def withdraw_if_blamed(self, error: Exception) -> bool:
        """Return whether an error blames an emoji, and if so play in text until the next upload.

        An emoji deleted in the developer portal would otherwise fail every hand that it is in.
        """
        blamed = blames_emoji(error)
        if blamed and self.pictures:
            self.pictures = TEXT_ONLY
            self._try_later(error)
        return blamed

    def _try_later(self, error: Exception) -> None:
        wait = next(self._waits, None)
        if wait:
            self._tasks.later(wait, self.upload)
            again = f"in {wait // 60} min"
        else:
            again = "at the next start"
        log.warning("No card pictures, so playing in text: %s. Trying %s.", describe(error), again)
