"""Running a bot in SimCord so that the machine's speed decides nothing.

SimCord has one limit for two things: how long the bot's work may take, and how near a timer must
be for SimCord to wait for it. Here the work may take minutes, and only short timers are waited for.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from unittest.mock import patch

import discord
import simcord
from simcord._settlement import _is_parked, _SettlementState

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


def _is_parked_or_queued(state: _SettlementState, task: Any, deadline: float) -> bool:  # noqa: ANN401
    """Whether SimCord need not wait for a task. If it queues for a lock, the holder decides that.

    Otherwise a holder that sleeps would never wake: the clock moves only once all tasks are parked.
    """
    waiting_in = task.get_coro()
    while hasattr(getattr(waiting_in, "cr_await", None), "cr_code"):
        waiting_in = waiting_in.cr_await
    if getattr(waiting_in, "cr_code", None) is asyncio.Lock.acquire.__code__:
        return task._fut_waiter is not None and not task._fut_waiter.done()
    return _is_parked(state, task, deadline)


@asynccontextmanager
async def run_patiently(bot: discord.Client) -> AsyncIterator[simcord.Env]:
    """Do as `simcord.run` does, but give the bot's work all the time that it needs."""
    with patch("simcord.env.Env", _PatientEnv):
        running = simcord.run(bot, settle_timeout=PATIENCE_SECONDS)
    with patch("simcord.env._is_parked", _is_parked_or_queued):
        async with running as env:
            yield env
