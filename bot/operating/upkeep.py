"""The work that the bot does once a day: pruning, erasing servers, and a summary in the log."""

import logging

from bot.operating.removals import Removals
from bot.routing.feature import Services
from bot.store import activity, deals, saved_tables, unlisted, walk_outs
from bot.store.backups import DAY
from bot.store.schema import StoreError
from bot.transport.tokens import now

log = logging.getLogger(__name__)


class Upkeep:
    def __init__(self, services: Services, removals: Removals, move_log_days: int) -> None:
        self._services = services
        self._removals = removals
        self._move_log_days = move_log_days

    async def start(self) -> None:
        """Prune now, and do the whole day's work every 24 hours from now on."""
        self._services.tasks.later(DAY, self._run_daily)
        await self._prune()

    async def _run_daily(self) -> None:
        self._services.tasks.later(DAY, self._run_daily)
        await self._log_summary()
        await self._prune()
        await self._removals.note_missing_servers()
        await self._removals.erase_those_due()

    async def _prune(self) -> None:
        """Delete what has lapsed, and any moves, hands and daily games past MOVE_LOG_DAYS."""
        before = now() - self._move_log_days * DAY
        try:
            await saved_tables.prune_moves(self._services.db, before)
            await deals.prune(self._services.db, before)
            for feature in self._services.features:
                await feature.prune(before)
            await walk_outs.prune(self._services.db, now())
            await unlisted.prune(self._services.db, now())
        except StoreError as error:
            log.warning("Could not prune the move log: %s", error)

    async def _log_summary(self) -> None:
        services = self._services
        try:
            matches, servers = await activity.matches_since(services.db, now() - DAY)
        except StoreError as error:
            log.warning("Could not count the day's matches: %s", error)
            return
        open_tables = [live for live in services.tables if not live.table.ending]
        log.info(
            "Daily summary. Matches finished: %s. Servers that played: %s of %s. Open tables: %s.",
            matches,
            servers,
            len(services.api.client.guilds),
            len(open_tables),
        )
