"""The copy of the database that the running bot makes every day."""

import asyncio
import logging
from pathlib import Path

from bot.plumbing.tasks import BackgroundTasks
from bot.store import backups
from bot.store.database import Database
from bot.store.schema import StoreError
from bot.transport.tokens import now

log = logging.getLogger(__name__)

RETRY_SECONDS = 3600


class DailyBackup:
    def __init__(self, db: Database, tasks: BackgroundTasks, folder: Path | None) -> None:
        """With no `folder`, it makes no copies."""
        self.failure: str | None = None  # why the latest try failed
        self._db = db
        self._tasks = tasks
        self._folder = folder

    def start(self) -> None:
        if self._folder:
            self._tasks.start(self._back_up_when_due(self._folder))

    async def _back_up_when_due(self, folder: Path) -> None:
        """Go by the copies on disk, so that restarts neither skip a day nor add copies."""
        path = self._db.path
        try:
            await self._db.check_health()
            if self._db.file_lost:
                raise self._db.file_lost  # whatever has its name now is not worth a copy
            wait = backups.seconds_until_due(path, folder, now())
            if not wait:
                await asyncio.to_thread(backups.make_daily_copy, path, folder, now())
                wait = backups.DAY
            self.failure = None
        except (StoreError, OSError) as error:
            self.failure, wait = str(error), RETRY_SECONDS
            log.warning("The daily backup failed, and is tried again in an hour: %s", error)
        self._tasks.later(wait, self._back_up_when_due, folder)
        backups.drop_expired_copies(path, folder, now())
