"""What the records' handlers are given."""

import asyncio
from dataclasses import dataclass

from bot.routing.feature import Services
from cogs.records.season_clock import SeasonClock


@dataclass(frozen=True)
class RecordsServices(Services):
    """The shared services, and the records' own."""

    voiding: dict[int, asyncio.Lock]  # by server, so that each voids one match at a time
    season_clock: SeasonClock
