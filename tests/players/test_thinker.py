"""The search runs elsewhere, and Normal's move stands in whenever it fails."""

import asyncio
import os
from concurrent.futures import Executor, Future
from concurrent.futures.process import BrokenProcessPool

import pytest

from bot.engine.cards import DECK, Card
from bot.engine.moves import Play
from bot.engine.views import seat_view
from bot.players import choice, worker
from bot.players import thinker as thinking
from bot.players.levels import Level
from bot.players.thinker import QUEUE_PER_WORKER, Thinker
from tests.rigging import cards, rig

# An endgame in which the two levels differ.
DISCARDS = " ".join(card for card in DECK if card not in cards("9♥ 5♣ Q♥ 5♥"))
VIEW = seat_view(rig("9♥ 5♣", "Q♥", top=f"{DISCARDS} 5♥"), 0)
NORMAL, EXPERT = Play(Card("9♥")), Play(Card("5♣"))


class StalledPool(Executor):
    """Its searches end when and how the test says."""

    def __init__(self):
        self.searches = []
        self.closed = False

    def submit(self, *_):
        self.searches.append(Future())
        return self.searches[-1]

    def shutdown(self, wait):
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


async def test_searches_in_another_process_and_outlives_its_death(monkeypatch):
    monkeypatch.setattr(choice, "search", lambda *_: pytest.fail("searched in the bot's process"))
    started = []

    def start_pool(workers):
        started.append(worker.start_pool(workers))
        return started[-1]

    monkeypatch.setattr(thinking, "start_pool", start_pool)
    thinker = Thinker()
    try:
        assert await thinker.choose(Level.EXPERT, VIEW, 1) == EXPERT
        started[0].submit(os._exit, 1)
        assert await thinker.choose(Level.EXPERT, VIEW, 1) == NORMAL
        assert await thinker.choose(Level.EXPERT, VIEW, 1) == EXPERT
    finally:
        thinker.close()


async def test_plays_normals_move_while_busy(pools):
    thinker = Thinker()
    waiting = [await ask(thinker) for _ in range(QUEUE_PER_WORKER)]
    assert await thinker.choose(Level.EXPERT, VIEW, 1) == NORMAL
    assert len(pools[0].searches) == QUEUE_PER_WORKER

    for search in pools[0].searches:
        search.set_result(EXPERT)
    assert set(await asyncio.gather(*waiting)) == {EXPERT}
    later = await ask(thinker)
    pools[0].searches[QUEUE_PER_WORKER].set_result(EXPERT)
    assert await later == EXPERT


async def test_plays_normals_move_when_late_and_withdraws_the_search(pools, monkeypatch):
    monkeypatch.setattr(thinking, "PATIENCE", 0)
    assert await (await ask(Thinker())) == NORMAL
    assert pools[0].searches[0].cancelled()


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
    assert not pools


async def test_closing_stops_the_pool_and_starts_no_other(pools):
    thinker = Thinker()
    task = await ask(thinker)
    thinker.close()
    pools[0].searches[0].set_result(EXPERT)
    assert await task == EXPERT
    assert await thinker.choose(Level.EXPERT, VIEW, 1) == NORMAL
    assert [pool.closed for pool in pools] == [True]
