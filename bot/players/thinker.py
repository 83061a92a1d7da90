"""Moves and reviews for the event loop, which must never wait for a search."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor
from functools import partial
from typing import TypeVar

from bot.engine.moves import TurnMove
from bot.engine.views import Decision, SeatView
from bot.players.choice import choose
from bot.players.levels import Level
from bot.players.normal import advise
from bot.players.review import Review, Verdict, jobs, summed_up
from bot.players.worker import Pool, start_pool

log = logging.getLogger(__name__)

T = TypeVar("T")
Replay = Callable[[], Sequence[Decision]]  # such as a partial of `bot.engine.replay.decisions`

PATIENCE = 2.0  # seconds
HUNG = 5.0  # seconds for which a job may run on, after it was given up
QUEUE_PER_WORKER = 8  # about as many searches as a worker can finish within PATIENCE


class Thinker:
    """Expert searches in other processes, and plays Normal's move whenever they fail it."""

    def __init__(self, workers: int = 1) -> None:
        self._workers = workers
        self._pool: Pool | None = None
        # Jobs wait here and not in the pool, which cannot be killed cleanly once one is withdrawn.
        self._free_workers = asyncio.Semaphore(workers)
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

    async def review(self, replay: Replay) -> Review:
        """A live move waits for one decision at the most."""
        async with self._reviewing:
            to_judge = await self._behind_moves(partial(_jobs_of, replay))
            return summed_up([await self._behind_moves(job) for job in to_judge])

    def close(self) -> None:
        """Kill the workers. No other is started after this."""
        self._workers = 0
        self._retire(self._pool)

    async def _behind_moves(self, job: Callable[[], T]) -> T:
        """In a worker if there is one, because a busy thread slows the event loop too."""
        while self._searches:
            await self._idle.wait()
        answer = await self._run(job, HUNG, "using a thread") if self._workers else None
        return await asyncio.to_thread(job) if answer is None else answer

    async def _run(self, job: Callable[[], T], patience: float, instead: str) -> T | None:
        """A worker's answer, or None once the log has said why there is none."""
        try:
            async with asyncio.timeout(patience):
                return await self._in_worker(job)
        except TimeoutError:
            log.warning("Search was late; %s", instead)
        except (BrokenExecutor, OSError) as error:
            if self._workers:  # or else `close` ended it
                log.warning("Search crashed (%r); %s", error, instead)
        except Exception:
            log.exception("Search failed; %s", instead)
        return None

    async def _in_worker(self, job: Callable[[], T]) -> T:
        await self._free_workers.acquire()
        try:
            if not self._workers:
                raise BrokenExecutor("closed")
            pool = self._pool = self._pool or start_pool(self._workers)
            answer = asyncio.wrap_future(pool.submit(job))
        except Exception:
            self._free_workers.release()
            self._retire(self._pool)
            raise
        answer.add_done_callback(partial(self._finished, pool))
        try:
            return await asyncio.shield(answer)
        except asyncio.CancelledError:
            asyncio.get_running_loop().call_later(HUNG, self._kill_if_hung, pool, answer)
            raise

    def _finished(self, pool: Pool, answer: asyncio.Future[T]) -> None:
        self._free_workers.release()
        if not answer.cancelled() and isinstance(answer.exception(), BrokenExecutor):
            self._retire(pool)

    def _kill_if_hung(self, pool: Pool, answer: asyncio.Future[T]) -> None:
        if not answer.done() and self._pool is pool:
            log.warning("A search worker hung, and was killed")
            self._retire(pool)

    def _retire(self, pool: Pool | None) -> None:
        # Every search in a crashed pool ends up here, perhaps after it has been replaced.
        if pool and pool is self._pool:
            self._pool = None
            pool.kill()


def _jobs_of(replay: Replay) -> list[Callable[[], Verdict]]:
    return jobs(replay())
