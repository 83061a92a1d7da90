"""The daily deal below Discord: choosing deals, a year of days, ranking, and split files."""

import asyncio
import heapq
import shutil
import sqlite3
from contextlib import closing
from datetime import date, time
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from bot.engine.replay import decisions
from bot.engine.views import seat_view
from bot.players.thinker import Thinker
from bot.store import unlisted
from bot.store.activity import read_activity
from bot.store.backups import back_up
from bot.store.chats import guild_id_of_chat
from bot.store.database import open_database
from bot.store.files import Shards, check_usable
from cogs.daily import search
from cogs.daily.days import day_of, start_of
from cogs.daily.dealer import Dealer
from cogs.daily.game import PLAYER, turns_to_win
from cogs.daily.store import boards, streaks
from cogs.daily.store import games as daily_games
from cogs.daily.store.games import Result
from tests.daily.deals import (
    DEALT,
    FITTING_SEED,
    LOSS,
    SLOW_WIN,
    can_go_out,
    cheap_search,
    ending,
)
from tests.formats.saved_forms import FOLDER
from tests.rigging import move, rig

DAY, DAY_SECONDS = 20_000, 24 * 3600


class AtOnce:
    """A thinker with no queue, thread or worker."""

    async def in_spare_time(self, job):
        return job()


class Calendar:
    """A clock, and timers that ring as it is moved on."""

    def __init__(self):
        self.time, self.timers, self._order = start_of(DAY), [], count()

    def later(self, delay, work, *args):
        heapq.heappush(self.timers, (self.time + delay, next(self._order), partial(work, *args)))

    async def run_until(self, moment):
        while self.timers and self.timers[0][0] <= moment:
            self.time, _, work = heapq.heappop(self.timers)
            await work()
        self.time = moment


async def test_a_year_of_days_never_lacks_a_deal_through_restarts_and_days_off(tmp_path):
    rng, calendar, seen = Random(1), Calendar(), set()
    late, expected = [], [DAY]
    async with open_database(tmp_path / "games.db") as db:
        await db.write("PRAGMA synchronous = OFF")
        context = SimpleNamespace(
            db=db,
            thinker=AtOnce(),
            rng=rng,
            tasks=calendar,
            now=lambda: calendar.time,
            downtime=SimpleNamespace(holds=lambda guild_id: False),
        )
        dealer = Dealer(context)
        with cheap_search(), patch("cogs.daily.dealer.IDLE_SECONDS", 6 * 3600):
            for day in range(DAY, DAY + 365):
                if day % 50 in (20, 21):
                    calendar.timers.clear()  # the bot is off
                    continue
                if day % 50 == 22:
                    calendar.time = start_of(day) + DAY_SECONDS / 2
                    dealer = Dealer(context)
                    await dealer.restore()
                    expected.append(day)
                await calendar.run_until(start_of(day) + DAY_SECONDS / 2)
                if not await dealer.find(day):
                    late.append(day)
                await dealer.provide(day)
                seen.add((await dealer.find(day)).dealt.stock)
                await daily_games.prune(db, day - 30, day_of(calendar.time))
        assert len(await db.read("SELECT day FROM daily_deals")) <= 32
    assert late == expected
    assert len(seen) == 365 - 14


async def test_a_deal_that_is_found_passes_the_tests_on_games_that_the_search_never_saw():
    deal = await search.try_one(Thinker(0), Random(FITTING_SEED))
    wins = search.sensible_wins(deal.dealt, range(1000, 1500))
    assert 200 <= len(wins) <= 350
    assert median(wins) <= 12
    assert wins.count(deal.par) <= len(wins) / 2
    assert decisions(deal.dealt, deal.best.log, PLAYER)  # it raises for another deal's log


@pytest.mark.parametrize("seed", [1, 2, 3, 4, 5, 7, 8, 9, 10])
def test_par_is_reached_and_no_line_beats_it(seed):
    deal = search.solved(search.shuffled(Random(seed)), search.MOST_POSITIONS)
    assert can_go_out(deal.dealt, deal.par)
    assert not can_go_out(deal.dealt, deal.par - 1)


@pytest.mark.parametrize(
    ("held", "moves"),
    [
        ("3♥ 9♣ 8♦ K♣", {"3♥", "9♣"}),
        ("8♦ 2♣ K♣ 4♠", {"8♦ ♣"}),
        ("8♦", {"8♦"}),
        ("2♣", {"draw"}),
    ],
)
def test_what_is_sensible(held, moves):
    view = seat_view(rig(held, "5♥", top="9♥", stock="2♠"), PLAYER)
    assert {search.sensible_move(view, Random(n)) for n in range(20)} == set(map(move, moves))


@pytest.mark.parametrize(
    ("wins_in_ten", "kept"),
    [
        ([4, 5, 6, 12, 20], True),
        ([5] * 3, False),  # too hard
        ([5] * 8, False),  # too easy
        ([5, 5, 13, 13, 13], False),  # too long
        ([4, 4, 4, 5, 5], False),  # par comes by itself
    ],
)
async def test_which_deals_are_kept(wins_in_ten, kept):
    with patch.multiple(search, shuffled=lambda rng: DEALT, sensible_wins=lambda *_: wins_in_ten):
        assert bool(await search.try_one(AtOnce(), Random(1))) is kept


async def test_the_search_waits_for_a_review_that_was_asked_for_first():
    thinker, order = Thinker(0), []

    def replay():
        order.append("replayed")
        return decisions(DEALT, ending(LOSS).log, PLAYER)

    with patch("bot.players.review.BUDGET", 100):
        review = asyncio.create_task(thinker.review(replay))
        await asyncio.sleep(0)
        await thinker.in_spare_time(lambda: order.append(review.done()))
    assert order == ["replayed", True]


def test_a_turn_is_any_draws_and_the_play_that_follows():
    assert [turns_to_win(ending(SLOW_WIN[:made])) for made in range(7)] == [4, 4, 4, 5, 5, 5, 5]


def test_a_day_is_a_date_on_the_zones_own_clocks():
    spring = (date(2027, 3, 14) - date(1970, 1, 1)).days  # when New York's clocks go forward
    zone = "America/New_York"
    assert start_of(spring + 1, zone) - start_of(spring, zone) == 23 * 3600
    assert start_of(spring, zone, time(9)) == start_of(spring) + 13 * 3600
    assert day_of(start_of(spring, zone) - 1, zone) == spring - 1


async def finish(db, guild_id, user_id, result):
    await daily_games.enter(db, guild_id, DAY, user_id, f"P{user_id}")
    await daily_games.save_game(db, DAY, user_id, "{}", result)


async def test_wins_rank_by_tries_then_turns_then_points_and_all_losses_are_level(tmp_path):
    wins = [(1, 9, 5), (2, 7, 5), (2, 8, 60), (2, 8, 20), (2, 8, 20)]
    best_first = [Result(True, *win) for win in wins]
    best_first += [Result(False, 1 + lost % 3, 30 - lost, -lost) for lost in range(8)]
    async with open_database(tmp_path / "games.db") as db:
        for user_id, result in enumerate(reversed(best_first), 1):
            await finish(db, 5, user_id, result)
        await finish(db, 5, 99, Result(True, 1, 1, 1))
        await unlisted.add(db, 5, 1, 99)
        board = await boards.of_day(db, 5, DAY, asker=8)
        week = await boards.of_week(db, 5, DAY - 1, DAY)
    assert [row.user_id for row in board.rows] == [13, 12, 11, 9, 10, 1, 2, 3, 4, 5]
    assert [row.place for row in board.rows[:7]] == [1, 2, 3, 4, 4, 6, 6]
    assert (board.players, board.winners, board.own.place) == (13, 5, 6)
    assert [row.stars for row in week.rows[:6]] == [3, 2, 2, 2, 2, 0]


async def test_a_split_gives_a_game_to_each_file_where_it_was_opened(tmp_path):
    even, odd, path = 2 << 22, 1 << 22, tmp_path / "games.db"
    chat = guild_id_of_chat(odd)
    opened_in = {1: [even], 2: [odd], 3: [even, odd], 4: [chat]}
    async with open_database(path) as db:
        for user_id, guild_ids in opened_in.items():
            for guild_id in guild_ids:
                await finish(db, guild_id, user_id, Result(True, 1, 7, 5))
    assert set(read_activity(path, 0)) == {even, odd, chat}
    for shard, kept in ((0, [1, 3, 4]), (1, [2, 3])):
        part, shards = tmp_path / f"{shard}.db", Shards((shard,), 2)
        back_up(path, part, shards)
        assert check_usable(part, shards)
        async with open_database(part) as db:
            games = await db.read("SELECT user_id FROM daily_games ORDER BY user_id")
        assert [user_id for (user_id,) in games] == kept


async def test_the_time_that_the_bot_was_off_for_its_upgrade_breaks_no_streak(tmp_path):
    path = Path(shutil.copy(FOLDER / "3/games.db", tmp_path))
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("DELETE FROM daily_deals WHERE day > (SELECT min(day) FROM daily_deals)")
        for table in ("daily_deals", "daily_entries", "daily_games"):
            old.execute(f"UPDATE {table} SET day = ?", (DAY,))
    async with open_database(path) as db:
        [(user_id,)] = await db.read("SELECT user_id FROM daily_games WHERE turns IS NOT NULL")
        assert await streaks.streak(db, user_id, DAY + 5, start_of(DAY + 5), None) == (1, 1)
