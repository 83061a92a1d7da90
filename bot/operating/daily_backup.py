"""The copy of the database that the running bot makes every day, and the end of old ones."""

import asyncio
import logging
from pathlib import Path

from bot.plumbing.tasks import BackgroundTasks
from bot.store import backups
from bot.store.database import Database
from bot.store.schema import StoreError, StoreFault
from bot.transport.tokens import now

log = logging.getLogger(__name__)

RETRY_SECONDS = 3600


class DailyBackup:
    def __init__(self, db: Database, tasks: BackgroundTasks, folder: Path | None) -> None:
        """With no `folder`, it makes no copies, but still deletes old ones."""
        self.failure: str | None = None  # why the latest try failed
        self._db = db
        self._tasks = tasks
        self._folder = folder

    def start(self) -> None:
        self._tasks.start(self._tend_copies())

    async def _tend_copies(self) -> None:
        """Go by the copies on disk, so that restarts neither skip a day nor add copies."""
        path, folder = self._db.path, self._folder
        wait: float = backups.DAY
        keep = []
        if folder:
            try:
                wait = await self._back_up_if_due(folder)
                self.failure = None
            except (StoreError, OSError) as error:
                self.failure, wait = str(error), RETRY_SECONDS
                log.warning("The daily backup failed, and is tried again in an hour: %s", error)
                if isinstance(error, StoreFault):
                    # The database is damaged or gone, so this may be the only good copy.
                    keep = backups.daily_copies(path, folder)[-1:]
        until_next_expiry = backups.drop_expired_copies(path, folder, now(), keep)
        self._tasks.later(min(wait, until_next_expiry), self._tend_copies)

    async def _back_up_if_due(self, folder: Path) -> float:
        """Returns the seconds until the next copy is due."""
        await self._db.check_health()
        if self._db.file_lost:
            raise self._db.file_lost  # whatever has its name now is not worth a copy
        if wait := backups.seconds_until_due(self._db.path, folder, now()):
            return wait
        await asyncio.to_thread(backups.make_daily_copy, self._db.path, folder, now())
        return backups.DAY
