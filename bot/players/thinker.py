"""Moves for the event loop, which must never wait for a search."""

import asyncio
import logging
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

from bot.engine.moves import Draw, Play
from bot.engine.views import SeatView
from bot.players.choice import choose
from bot.players.levels import Level
from bot.players.normal import advise
from bot.players.worker import start_pool

log = logging.getLogger(__name__)

PATIENCE = 2.0  # seconds
QUEUE_PER_WORKER = 8  # about as many searches as a worker can finish within that time


class Thinker:
    """Expert searches in other processes, and plays Normal's move whenever they fail it."""

    def __init__(self, workers: int = 1) -> None:
        self._workers = workers
        self._pool: ProcessPoolExecutor | None = None
        self._searches = 0

    async def choose(self, level: Level, view: SeatView, seed: int) -> Play | Draw:
        if level is not Level.EXPERT:
            return choose(level, view, seed)
        if not self._workers or len(view.moves()) == 1:
            return advise(view).move
        return await self._search(view, seed) or advise(view).move

    def close(self) -> None:
        """Stop the workers without waiting for them. No search starts after this."""
        self._workers = 0
        if self._pool:
            self._retire(self._pool)

    async def _search(self, view: SeatView, seed: int) -> Play | Draw | None:
        if self._searches >= self._workers * QUEUE_PER_WORKER:
            log.warning("Search is busy; playing the Normal move")
            return None
        try:
            pool = self._pool = self._pool or start_pool(self._workers)
        except OSError as error:
            log.warning("Search could not start (%r); playing the Normal move", error)
            return None
        loop = asyncio.get_running_loop()
        self._searches += 1
        try:
            async with asyncio.timeout(PATIENCE):
                return await loop.run_in_executor(pool, choose, Level.EXPERT, view, seed)
        except TimeoutError:
            log.warning("Search was late; playing the Normal move")
        except (BrokenExecutor, OSError) as error:
            log.warning("Search crashed (%r); playing the Normal move", error)
            self._retire(pool)
        except Exception:
            log.exception("Search failed; playing the Normal move")
        finally:
            self._searches -= 1
        return None

    def _retire(self, pool: ProcessPoolExecutor) -> None:
        # Queued searches are left to finish: cancelling one would cancel the task that awaits it.
        pool.shutdown(wait=False)
        # Every search in a crashed pool ends up here, perhaps after it has been replaced.
        if self._pool is pool:
            self._pool = None
