"""Work that overlaps, or is cancelled half way, leaves memory, disk and screen agreeing."""

import asyncio
import time
from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest

from bot.live.downtime import Downtime
from bot.players.thinker import Thinker
from bot.plumbing.tasks import BackgroundTasks
from bot.publishing.retry import LoopGroup
from bot.publishing.synced_message import SyncedMessage
from bot.screens.layout import notice
from bot.screens.pictures import TEXT_ONLY
from bot.store.database import open_database
from bot.tables import lobby
from bot.tables.live import TableContext
from bot.tables.refusals import Refused, Why
from bot.tables.registry import TableRegistry
from bot.tables.seats import Person
from bot.tables.snapshot import load_table
from bot.tables.terms import Terms


@pytest.fixture
async def tables(tmp_path):
    async with open_database(tmp_path / "games.db") as db:
        tasks = BackgroundTasks()
        downtime = Downtime(db, tasks, time.time, lambda _: 0)
        yield TableRegistry(TableContext(db, Thinker(0), Random(1), time.time, downtime, tasks, 1))
        await tasks.finish(60)


def lobby_in_one_channel(number):
    return lobby.open_lobby(number, 1, 1, Person(number, "Ann"), Terms(), [])


async def test_a_change_whose_caller_is_cancelled_reaches_both_disk_and_memory(tables):
    live = await tables.open(lobby_in_one_channel(1))

    def lock_as_the_caller_gives_up(table):
        caller.cancel()
        return replace(table, locked=True)

    caller = asyncio.create_task(live.change(lock_as_the_caller_gives_up))
    await asyncio.wait([caller])
    await live.change(lambda table: table)
    [(snapshot,)] = await tables.context.db.write("SELECT snapshot FROM tables")
    assert (load_table(snapshot).locked, live.table.locked) == (True, True)


async def test_of_two_tables_opened_at_once_in_a_channel_the_second_is_refused(tables):
    openings = (tables.open(lobby_in_one_channel(number)) for number in (1, 2))
    first, second = await asyncio.gather(*openings, return_exceptions=True)
    assert list(tables) == [first]
    assert isinstance(second, Refused)
    assert second.why is Why.TABLE_EXISTS


class Sign(SyncedMessage):
    """Its writes land only when the test lets them, in any order."""

    language = "en"

    def __init__(self, tasks):
        emoji, loops = SimpleNamespace(pictures=TEXT_ONLY), LoopGroup("Sign", tasks, lambda: None)
        super().__init__(self, emoji, loops)
        self.words, self.on_screen, self.held = "old", None, asyncio.Queue()

    def view(self):
        return self.words

    def render(self, view, pictures):
        return notice(view)

    def _can_send(self):
        return True

    async def _send(self):
        rendered = self.current()
        self.on_screen = rendered.layout
        return rendered

    async def send_slowly(self, layout):
        lands, returns = asyncio.Event(), asyncio.Event()
        self.held.put_nowait((lands, returns))
        await lands.wait()
        self.on_screen = layout
        await returns.wait()


async def test_an_old_write_that_lands_last_but_is_confirmed_first_is_put_right():
    sign = Sign(tasks := BackgroundTasks())
    old = asyncio.create_task(sign._answer_with(sign.send_slowly))
    old_lands, old_returns = await sign.held.get()
    sign.words = "new"
    new = asyncio.create_task(sign._answer_with(sign.send_slowly))
    new_lands, new_returns = await sign.held.get()
    for event in (new_lands, old_lands, old_returns, new_returns):
        event.set()
        await asyncio.sleep(0)
    await asyncio.gather(old, new)
    assert sign.on_screen == notice("old")

    sign.loop.refresh()
    await tasks.finish(60)
    assert sign.on_screen == notice("new")
