"""Moves and reviews for the event loop, which must never wait for a search."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, Future
from functools import partial
from typing import TypeVar

from bot.engine.moves import TurnMove
from bot.engine.views import Decision, SeatView
from bot.players.choice import choose
from bot.players.levels import Level
from bot.players.normal import advise
from bot.players.review import Review, jobs, summed_up
from bot.players.worker import Pool, start_pool

log = logging.getLogger(__name__)

T = TypeVar("T")

PATIENCE = 2.0  # seconds
HUNG = 5.0  # seconds for which a job may run on, after it was given up
QUEUE_PER_WORKER = 8  # about as many searches as a worker can finish within PATIENCE


class Thinker:
    """Expert searches in other processes, and plays Normal's move whenever they fail it."""

    def __init__(self, workers: int = 1) -> None:
        self._workers = workers
        self._pool: Pool | None = None
        self._searches = 0
        self._idle = asyncio.Event()
        self._reviewing = asyncio.Lock()

    async def choose(
        self, level: Level, view: SeatView, seed: int, patience: float | None = None
    ) -> TurnMove:
        """Answers within `patience` seconds; with none left, at once and as Normal would."""
        if level is not Level.EXPERT:
            return choose(level, view, seed)
        patience = PATIENCE if patience is None else patience
        if not self._workers or patience <= 0 or len(view.moves()) == 1:
            return advise(view).move
        if self._searches >= self._workers * QUEUE_PER_WORKER:
            log.warning("Search is busy; playing the Normal move")
            return advise(view).move
        self._searches += 1
        self._idle.clear()
        try:
            job = partial(choose, level, view, seed)
            return await self._run(job, patience, "playing the Normal move") or advise(view).move
        finally:
            self._searches -= 1
            if not self._searches:
                self._idle.set()

    async def review(self, decisions: Sequence[Decision]) -> Review:
        """Of `bot.engine.replay.decisions`. A live move waits for one decision at the most."""
        verdicts = []
        async with self._reviewing:
            for job in await asyncio.to_thread(jobs, decisions):
                while self._searches:
                    await self._idle.wait()
                verdict = await self._run(job, HUNG, "using a thread") if self._workers else None
                verdicts.append(verdict or await asyncio.to_thread(job))
        return summed_up(verdicts)

    def close(self) -> None:
        """Kill the workers. No other is started after this."""
        self._workers = 0
        if self._pool:
            self._retire(self._pool)

    async def _run(self, job: Callable[[], T], patience: float, instead: str) -> T | None:
        """A worker's answer, or None once the log has said why there is none."""
        try:
            self._pool = self._pool or start_pool(self._workers)
        except OSError as error:
            log.warning("Search could not start (%r); %s", error, instead)
            return None
        pool = self._pool
        try:
            return await self._answer(pool, pool.submit(job), patience)
        except TimeoutError:
            log.warning("Search was late; %s", instead)
        except (BrokenExecutor, OSError) as error:
            if self._workers:  # or else `close` killed it
                log.warning("Search crashed (%r); %s", error, instead)
            self._retire(pool)
        except Exception:
            log.exception("Search failed; %s", instead)
        return None

    async def _answer(self, pool: Pool, future: Future[T], patience: float) -> T:
        try:
            async with asyncio.timeout(patience):
                return await asyncio.wrap_future(future)
        finally:
            if not future.cancel() and not future.done():
                asyncio.get_running_loop().call_later(HUNG, self._replace_if_hung, pool, future)

    def _replace_if_hung(self, pool: Pool, future: Future[T]) -> None:
        if not future.done() and self._pool is pool:
            log.warning("A search worker hung, and was killed")
            self._retire(pool)

    def _retire(self, pool: Pool) -> None:
        pool.kill()
        # Every search in a crashed pool ends up here, perhaps after it has been replaced.
        if self._pool is pool:
            self._pool = None
