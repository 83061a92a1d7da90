"""Registering the slash commands with Discord."""

import asyncio
import logging
from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.languages import LANGUAGES, catalogue
from bot.plumbing.events import Listeners
from bot.plumbing.tasks import BackgroundTasks
from bot.transport.errors import FAILED, describe

log = logging.getLogger(__name__)

RETRY_SECONDS = 15 * 60  # Discord allows 200 new commands a day


def allows_user_install(application: discord.AppInfo | None) -> bool:
    """Whether User Install is on in the developer portal."""
    return application is not None and application.user_integration_config is not None


class CommandRegistration:
    def __init__(self, client: commands.AutoShardedBot, tasks: BackgroundTasks) -> None:
        self.up = False  # Discord has our commands, from this start or from an earlier one
        self.changed: Listeners[()] = Listeners()
        self._client = client
        self._tasks = tasks

    async def register(self) -> None:
        """Send Discord the commands in every language, and try again later if that fails."""
        # Compile the catalogues in a thread first, or their first use would hold up play.
        for language in LANGUAGES:
            await asyncio.to_thread(catalogue, language)
        self._choose_places()
        try:
            await self._client.tree.sync()
            self.up = True
        except FAILED as error:
            log.warning("Could not register the commands; any earlier stay: %s", describe(error))
            self._tasks.later(RETRY_SECONDS, self.register)
            with suppress(*FAILED):
                self.up = bool(await self._client.tree.fetch_commands())
        self.changed.notify()

    def _choose_places(self) -> None:
        """Offer the commands everywhere if the portal allows it. Otherwise Discord would refuse."""
        tree, by_users = self._client.tree, allows_user_install(self._client.application)
        tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=by_users)
        if by_users:
            tree.allowed_contexts = app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            )
