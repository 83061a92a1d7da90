"""Runs Expert's searches and reviews in worker processes, so that they never block the bot."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor
from functools import partial
from typing import NamedTuple, TypeVar

from bot.engine.moves import TurnMove
from bot.engine.views import Decision, SeatView
from bot.players.choice import choose
from bot.players.levels import Level
from bot.players.normal import advise
from bot.players.review import Judgement, Review, jobs, summed_up
from bot.players.solver import Verdict, is_open, verdict_with
from bot.players.worker import Pool, start_pool

log = logging.getLogger(__name__)

T = TypeVar("T")
# A function that gives the decisions to review, such as a partial of `bot.engine.replay.decisions`.
Replay = Callable[[], Sequence[Decision]]

# The seconds that a move waits for Expert's search before Normal's move is played instead.
PATIENCE = 2.0
# The seconds that a job may run on once nobody waits for it. Then its worker counts as hung.
HUNG = 5.0
# The most searches that may be waiting or running for each worker. It can finish about this many
# within PATIENCE.
QUEUE_PER_WORKER = 8


class Hint(NamedTuple):
    move: TurnMove
    searched: bool  # whether it is Expert's move, and not Normal's rule of thumb
    verdict: Verdict | None = None  # how the hand ends with best play, if that is proven


class Thinker:
    """Chooses computers' moves. If Expert's search is busy, late or fails, it plays as Normal."""

    def __init__(self, workers: int = 1) -> None:
        self._workers = workers
        self._pool: Pool | None = None
        # Jobs queue on this and not in the pool, because a pool cannot be killed cleanly once one
        # of its queued jobs has been cancelled.
        self._free_workers = asyncio.Semaphore(workers)
        self._searches = 0
        self._idle = asyncio.Event()
        self._reviewing = asyncio.Lock()

    async def choose(
        self, level: Level, view: SeatView, seed: int, patience: float | None = None
    ) -> TurnMove:
        """A level's move, within `patience` seconds. With no time, Expert plays as Normal."""
        if level is not Level.EXPERT:
            return choose(level, view, seed)
        return await self._search(view, seed, patience) or advise(view).move

    async def hint(self, view: SeatView, *, expert: bool) -> Hint:
        """Expert's move if that is wanted and can be had, and otherwise Normal's.

        The seed is fixed, so that asking again gives the same answer, and a review can ask too.
        """
        if expert:
            move = await self._search(view, seed=0)
            if move:
                return Hint(move, searched=True, verdict=await self._verdict(view, move))
        return Hint(advise(view).move, searched=False)

    async def review(self, replay: Replay) -> Review:
        """Review a hand, one decision at a time, so that a live move waits for one at most."""
        async with self._reviewing:
            to_judge = await self._run_when_idle(partial(_jobs_of, replay))
            return summed_up([await self._run_when_idle(job) for job in to_judge])

    async def in_spare_time(self, job: Callable[[], T]) -> T:
        """Run a short job after every live move and review that is waiting."""
        async with self._reviewing:
            return await self._run_when_idle(job)

    def close(self) -> None:
        """Kill the workers, and start no new ones after this."""
        self._workers = 0
        self._discard_pool(self._pool)

    async def _search(
        self, view: SeatView, seed: int, patience: float | None = None
    ) -> TurnMove | None:
        """Expert's move, or None if there is nothing to search for or no answer in time."""
        if patience is None:
            patience = PATIENCE
        if not self._workers or patience <= 0 or len(view.moves()) == 1:
            return None
        if self._searches >= self._workers * QUEUE_PER_WORKER:
            log.warning("Search is busy; playing the Normal move")
            return None
        self._searches += 1
        self._idle.clear()
        try:
            job = partial(choose, Level.EXPERT, view, seed)
            return await self._run(job, patience, "playing the Normal move")
        finally:
            self._searches -= 1
            if not self._searches:
                self._idle.set()

    async def _verdict(self, view: SeatView, move: TurnMove) -> Verdict | None:
        if not self._workers or not is_open(view):
            return None
        return await self._run(partial(verdict_with, view, move), PATIENCE, "giving no verdict")

    async def _run_when_idle(self, job: Callable[[], T]) -> T:
        """Run a job once no live move is being searched.

        It uses a thread only if no worker answers, because a busy thread slows the event loop.
        """
        while self._searches:
            await self._idle.wait()
        if self._workers:
            answer = await self._run(job, HUNG, "using a thread")
            if answer is not None:
                return answer
        return await asyncio.to_thread(job)

    async def _run(self, job: Callable[[], T], patience: float, instead: str) -> T | None:
        """Run a job in a worker. If that fails, log why and what happens `instead`; give None."""
        try:
            async with asyncio.timeout(patience):
                return await self._in_worker(job)
        except TimeoutError:
            log.warning("Search was late; %s", instead)
        except (BrokenExecutor, OSError) as error:
            # With no workers, `close` ended the job, which is no crash.
            if self._workers:
                log.warning("Search crashed (%r); %s", error, instead)
        except Exception:
            log.exception("Search failed; %s", instead)
        return None

    async def _in_worker(self, job: Callable[[], T]) -> T:
        """Wait for a free worker and run a job in it, starting the pool if there is none."""
        await self._free_workers.acquire()
        try:
            if not self._workers:
                raise BrokenExecutor("closed")
            pool = self._pool = self._pool or start_pool(self._workers)
            answer = asyncio.wrap_future(pool.submit(job))
        except Exception:
            self._free_workers.release()
            self._discard_pool(self._pool)
            raise
        answer.add_done_callback(partial(self._finished, pool))
        try:
            return await asyncio.shield(answer)
        except asyncio.CancelledError:
            asyncio.get_running_loop().call_later(HUNG, self._kill_if_hung, pool, answer)
            raise

    def _finished(self, pool: Pool, answer: asyncio.Future[T]) -> None:
        """Free a job's worker, and discard the pool if the job found it broken."""
        self._free_workers.release()
        if not answer.cancelled() and isinstance(answer.exception(), BrokenExecutor):
            self._discard_pool(pool)

    def _kill_if_hung(self, pool: Pool, answer: asyncio.Future[T]) -> None:
        if not answer.done() and self._pool is pool:
            log.warning("A search worker hung, and was killed")
            self._discard_pool(pool)

    def _discard_pool(self, pool: Pool | None) -> None:
        """Kill a pool if it is still the current one, so that the next job starts a new one.

        Every job in a crashed pool calls this, and some do so after it has been replaced.
        """
        if pool and pool is self._pool:
            self._pool = None
            pool.kill()


def _jobs_of(replay: Replay) -> list[Callable[[], Judgement]]:
    return jobs(replay())
