"""The search runs elsewhere, and Normal's move stands in whenever it fails."""

import asyncio
import os
import time
from concurrent.futures import Executor, Future
from concurrent.futures.process import BrokenProcessPool
from random import Random
from threading import get_ident

import pytest

from bot.engine.cards import Card
from bot.engine.moves import Play
from bot.engine.views import Decision, seat_view
from bot.players import choice, worker
from bot.players import review as reviews
from bot.players import thinker as thinking
from bot.players.levels import Level
from bot.players.review import review
from bot.players.thinker import QUEUE_PER_WORKER, Thinker
from tests.rigging import rig, rig_endgame

# An endgame in which the two levels differ.
VIEW = seat_view(rig_endgame("9♥ 5♣", "Q♥", top="5♥"), 0)
NORMAL, EXPERT = Play(Card("9♥")), Play(Card("5♣"))
BLUNDERS = [Decision(1, VIEW, NORMAL), Decision(3, VIEW, NORMAL, turn=2)]


class StalledPool(Executor):
    """Its searches end when and how the test says."""

    def __init__(self):
        self.searches = []
        self.jobs = asyncio.Queue()
        self.closed = False

    def submit(self, job):
        self.searches.append(Future())
        self.jobs.put_nowait(job)
        return self.searches[-1]

    def kill(self):
        self.closed = True


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(thinking, "PATIENCE", 60)


@pytest.fixture
def pools(monkeypatch):
    started = []

    def start_pool(_):
        started.append(StalledPool())
        return started[-1]

    monkeypatch.setattr(thinking, "start_pool", start_pool)
    return started


async def ask(thinker):
    task = asyncio.create_task(thinker.choose(Level.EXPERT, VIEW, 1))
    await asyncio.sleep(0)
    return task


@pytest.fixture
def real_pools(monkeypatch):
    started = []

    def start_pool(workers):
        started.append(worker.start_pool(workers))
        return started[-1]

    monkeypatch.setattr(thinking, "start_pool", start_pool)
    yield started
    for pool in started:
        pool.kill()


async def test_searches_in_another_process_and_outlives_its_death(real_pools, monkeypatch):
    monkeypatch.setattr(choice, "search", lambda *_: pytest.fail("searched in the bot's process"))
    thinker = Thinker()
    assert await thinker.choose(Level.EXPERT, VIEW, 1) == EXPERT
    real_pools[0].submit(os._exit, 1)
    assert await thinker.choose(Level.EXPERT, VIEW, 1) == NORMAL
    assert await thinker.choose(Level.EXPERT, VIEW, 1) == EXPERT


async def test_a_hung_worker_is_killed_and_replaced_and_so_is_one_at_closing(
    real_pools, monkeypatch
):
    monkeypatch.setattr(thinking, "HUNG", 0)
    thinker = Thinker()
    assert await thinker.choose(Level.EXPERT, VIEW, 1) == EXPERT
    hung = real_pools[0].submit(time.sleep, 3600)
    assert await thinker.choose(Level.EXPERT, VIEW, 1, patience=0.2) == NORMAL
    with pytest.raises(BrokenProcessPool):
        await asyncio.wrap_future(hung)

    assert await thinker.choose(Level.EXPERT, VIEW, 1) == EXPERT
    hung = real_pools[1].submit(time.sleep, 3600)
    thinker.close()
    with pytest.raises(BrokenProcessPool):
        await asyncio.wrap_future(hung)


async def test_plays_normals_move_while_busy(pools):
    thinker = Thinker()
    waiting = [await ask(thinker) for _ in range(QUEUE_PER_WORKER)]
    assert await thinker.choose(Level.EXPERT, VIEW, 1) == NORMAL

    for number in range(QUEUE_PER_WORKER):
        job = await pools[0].jobs.get()
        pools[0].searches[number].set_result(job())
    assert set(await asyncio.gather(*waiting)) == {EXPERT}
    later = await ask(thinker)
    pools[0].searches[QUEUE_PER_WORKER].set_result(EXPERT)
    assert await later == EXPERT


async def test_plays_normals_move_when_late_and_withdraws_a_search_that_was_waiting(pools):
    thinker = Thinker()
    for _ in range(2):
        assert await thinker.choose(Level.EXPERT, VIEW, 1, patience=0.001) == NORMAL
    pools[0].searches[0].set_result(EXPERT)
    for _ in range(20):
        await asyncio.sleep(0)
    assert len(pools[0].searches) == 1


@pytest.mark.parametrize(
    ("error", "replaced"), [(BrokenProcessPool(), True), (ValueError("a bug"), False)]
)
async def test_plays_normals_move_after_a_crash(pools, caplog, error, replaced):
    task = await ask(Thinker())
    pools[0].searches[0].set_exception(error)
    assert await task == NORMAL
    assert pools[0].closed is replaced
    assert "playing the Normal move" in caplog.text


async def test_plays_normals_move_where_no_process_can_start(monkeypatch):
    def start_pool(_):
        raise OSError("no semaphores")

    monkeypatch.setattr(thinking, "start_pool", start_pool)
    assert await Thinker().choose(Level.EXPERT, VIEW, 1) == NORMAL


async def test_starts_no_process_without_a_search_to_make(pools):
    thinker = Thinker()
    forced = seat_view(rig("K♥ 4♣", "2♥", top="5♥"), 0)
    assert await thinker.choose(Level.NORMAL, VIEW, 1) == NORMAL
    assert await thinker.choose(Level.EASY, VIEW, 1) == choice.choose(Level.EASY, VIEW, 1)
    assert await thinker.choose(Level.EXPERT, forced, 1) == Play(Card("K♥"))
    assert await Thinker(workers=0).choose(Level.EXPERT, VIEW, 1) == NORMAL
    assert await thinker.choose(Level.EXPERT, VIEW, 1, patience=0) == NORMAL
    assert not pools


async def test_closing_stops_the_pool_and_starts_no_other(pools):
    thinker = Thinker()
    running, waiting = await ask(thinker), await ask(thinker)
    thinker.close()
    pools[0].searches[0].set_result(EXPERT)
    assert (await running, await waiting) == (EXPERT, NORMAL)
    assert await thinker.choose(Level.EXPERT, VIEW, 1) == NORMAL
    assert [pool.closed for pool in pools] == [True]


async def test_a_review_gives_way_to_a_live_move_after_each_decision(pools):
    thinker = Thinker()
    first = await ask(thinker)
    pool = pools[0]
    pool.searches[0].set_result((await pool.jobs.get())())
    await first

    reviewing = asyncio.create_task(thinker.review(BLUNDERS.copy))
    replay = await pool.jobs.get()
    pool.searches[1].set_result(replay())
    job = await pool.jobs.get()
    live = await ask(thinker)
    pool.searches[2].set_result(job())
    for _ in range(20):
        await asyncio.sleep(0)
    assert len(pool.searches) == 4
    for number in (3, 4):
        job = await pool.jobs.get()
        pool.searches[number].set_result(job())
    assert (await live, await reviewing) == (EXPERT, review(BLUNDERS))


async def test_a_review_without_workers_keeps_off_the_event_loop(pools, monkeypatch):
    threads = set()
    monkeypatch.setattr(reviews, "Random", lambda seed: threads.add(get_ident()) or Random(seed))
    assert len((await Thinker(workers=0).review(BLUNDERS.copy)).mistakes) == 2
    assert get_ident() not in threads
    assert not pools
