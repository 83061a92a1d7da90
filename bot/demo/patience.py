"""Running a bot in SimCord so that the machine's speed decides nothing.

SimCord has one limit for two things: how long the bot's work may take, and how near a timer must
be for SimCord to wait for it. Here the work may take minutes, and only short timers are waited for.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from unittest.mock import patch

import discord
import simcord

PATIENCE_SECONDS = 300  # ends a hang; it is no measure of speed
SHORT_SECONDS = 2.9


class _PatientEnv(simcord.Env):
    def _schedule_timer(self, record: Any, *details: Any) -> None:  # noqa: ANN401
        """Let real time ring a short timer. A longer one rings only in `advance_time`."""
        if record.when - self._virtual_time < SHORT_SECONDS:
            super()._schedule_timer(record, *details)

    async def _settle_internal(self, **options: Any) -> None:  # noqa: ANN401
        """Drop the five seconds that SimCord allows a bot for starting, and look often."""
        options.update(timeout=None, idle=0.001)
        await super()._settle_internal(**options)


@asynccontextmanager
async def run_patiently(bot: discord.Client) -> AsyncIterator[simcord.Env]:
    """Do as `simcord.run` does, but give the bot's work all the time that it needs."""
    with patch("simcord.env.Env", _PatientEnv):
        running = simcord.run(bot, settle_timeout=PATIENCE_SECONDS)
    async with running as env:
        yield env
