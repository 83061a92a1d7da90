"""The daily deal below Discord: choosing deals, a year of days, ranking, and split files."""

import asyncio
import heapq
from itertools import count
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from bot.engine.replay import decisions
from bot.players.choice import choose
from bot.players.easy import any_card
from bot.players.levels import Level
from bot.players.thinker import Thinker
from bot.store import unlisted
from bot.store.activity import read_activity
from bot.store.backups import back_up
from bot.store.chats import guild_id_of_chat
from bot.store.database import open_database
from bot.store.files import Shards, check_usable
from cogs.daily import search
from cogs.daily.days import DAY_SECONDS, day_of, start_of
from cogs.daily.dealer import Dealer
from cogs.daily.game import PLAYER, result_of, with_replies
from cogs.daily.store import boards
from cogs.daily.store import games as daily_games
from cogs.daily.store.games import Result
from tests.daily.deals import DEALT, FITTING_SEED, LOSS, QUICK_WIN, SLOW_WIN, cheap_search, ending
from tests.rigging import move, rig

DAY = 20_000


class AtOnce:
    """A thinker with no queue, thread or worker."""

    async def in_spare_time(self, job):
        return job()


class Calendar:
    """A clock, and timers that ring as it is moved on."""

    def __init__(self):
        self.time, self.timers, self._order = start_of(DAY), [], count()

    def later(self, delay, work):
        heapq.heappush(self.timers, (self.time + delay, next(self._order), work))

    async def run_until(self, moment):
        while self.timers and self.timers[0][0] <= moment:
            self.time, _, work = heapq.heappop(self.timers)
            await work()
        self.time = moment


async def test_a_year_of_days_never_lacks_a_deal_through_restarts_and_days_off(tmp_path):
    rng, calendar, seen = Random(1), Calendar(), set()
    hurried, expected = [], [DAY]
    async with open_database(tmp_path / "games.db") as db:
        await db.write("PRAGMA synchronous = OFF")
        context = SimpleNamespace(
            db=db, thinker=AtOnce(), rng=rng, tasks=calendar, now=lambda: calendar.time
        )
        dealer = Dealer(context)
        with cheap_search(), patch.object(search, "MOST_PRESSES", 60):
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
                    hurried.append(day)
                await dealer.provide(day)
                seen.add((await dealer.find(day)).dealt.stock)
                await daily_games.prune(db, day - 30, day_of(calendar.time))
        assert len(await db.read("SELECT day FROM daily_deals")) <= 32
    assert hurried == expected
    assert len(seen) == 365 - 14


async def test_a_deal_that_is_found_passes_the_tests_on_games_that_the_search_never_saw():
    with patch.object(search, "RANDOM_GAMES", 40):
        deal = await search.try_one(Thinker(0), Random(FITTING_SEED))
    made = decisions(deal.dealt, deal.by_expert.log, PLAYER)
    assert result_of(deal.by_expert).won
    assert len(made) + len([each for each in made if getattr(each.move, "suit", None)]) <= 25
    choices = [each for each in made if len(each.view.playable) > 1]
    assert len(choices) >= 3
    first = choices[0]
    assert first.move == choose(Level.EXPERT, first.view, first.view.public.move_number)
    assert search.random_wins(deal.dealt, any_card, range(1000, 1100)) <= 30


async def test_a_deal_that_random_play_wins_is_turned_down():
    easy = rig("3♥ 4♥ 5♥ 6♥", "7♥ 9♥ 10♥ J♥ Q♥", top="2♥", stock="K♥")
    with patch.object(search, "shuffled", lambda rng: easy):
        assert await search.try_one(AtOnce(), Random(1)) is None
        with cheap_search():
            assert await search.try_one(AtOnce(), Random(1))


@pytest.mark.parametrize(
    ("moves", "most_presses", "least_choices", "rewards"),
    [
        (QUICK_WIN, 5, 3, True),
        (QUICK_WIN, 4, 3, False),  # naming a suit is a press
        (QUICK_WIN, 5, 4, False),  # the last card was no choice, though drawing was allowed
        (LOSS, 25, 0, False),
    ],
)
def test_what_rewards_thought(moves, most_presses, least_choices, rewards):
    with patch.multiple(search, MOST_PRESSES=most_presses, LEAST_CHOICES=least_choices):
        assert search.rewards_thought(DEALT, ending(moves)) is rewards


async def test_a_hurry_goes_on_until_a_deal_passes_the_tests():
    rng = Random(5)
    shuffles = [search.shuffled(rng) for _ in range(143)]
    # Normal wins all four. Expert fails the first two, and random play wins the third too often.
    likely = [shuffles[30], shuffles[64], shuffles[9], shuffles[142]]
    with patch.object(search, "shuffled", side_effect=likely):
        deal = await search.in_a_hurry(AtOnce(), rng)
    assert likely.index(deal.dealt) == 3
    assert search.rewards_thought(deal.dealt, deal.by_expert)


async def test_a_hurry_that_finds_nothing_still_gives_a_deal_with_its_true_ending():
    with cheap_search(), patch.multiple(search, MOST_PRESSES=0, HURRIED_SHUFFLES=3):
        deal = await search.in_a_hurry(AtOnce(), Random(1))
    assert deal.by_expert.outcome
    assert decisions(deal.dealt, deal.by_expert.log, PLAYER)  # it raises for another deal's log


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
    assert result_of(ending(SLOW_WIN)) == Result(won=True, turns=5, points=18)
    blocked = with_replies(rig("3♥ 4♣", "4♠", top="9♥"), move("3♥"))
    assert result_of(blocked) == Result(won=False, turns=1, points=0)


async def finish(db, guild_id, user_id, result):
    await daily_games.enter(db, guild_id, DAY, user_id, f"P{user_id}")
    await daily_games.save_game(db, DAY, user_id, "{}", result)


async def test_wins_rank_by_turns_then_points_and_losses_by_points(tmp_path):
    wins = [Result(True, 7, 5), Result(True, 8, 60), Result(True, 8, 20), Result(True, 8, 20)]
    losses = [Result(False, 30 - lost, -lost) for lost in range(9)]
    best_first = wins + losses
    assert sorted(best_first, key=lambda result: result.merit, reverse=True) == best_first
    async with open_database(tmp_path / "games.db") as db:
        for user_id, result in enumerate(reversed(best_first), 1):
            await finish(db, 5, user_id, result)
        await finish(db, 5, 99, Result(True, 1, 1))
        await unlisted.add(db, 5, 1, 99)
        board = await boards.board(db, 5, DAY, DAY, asker=1)
    assert [row.user_id for row in board.rows] == [13, 12, 10, 11, 9, 8, 7, 6, 5, 4]
    assert [row.place for row in board.rows[:5]] == [1, 2, 3, 3, 5]
    assert (board.players, board.winners, board.own.place) == (13, 4, 13)


async def test_a_split_gives_a_game_to_each_file_where_it_was_opened(tmp_path):
    even, odd, path = 2 << 22, 1 << 22, tmp_path / "games.db"
    chat = guild_id_of_chat(odd)
    opened_in = {1: [even], 2: [odd], 3: [even, odd], 4: [chat]}
    async with open_database(path) as db:
        for user_id, guild_ids in opened_in.items():
            for guild_id in guild_ids:
                await finish(db, guild_id, user_id, Result(True, 7, 5))
    assert set(read_activity(path, 0)) == {even, odd, chat}
    for shard, kept in ((0, [1, 3, 4]), (1, [2, 3])):
        part, shards = tmp_path / f"{shard}.db", Shards((shard,), 2)
        back_up(path, part, shards)
        assert check_usable(part, shards)
        async with open_database(part) as db:
            games = await db.read("SELECT user_id FROM daily_games ORDER BY user_id")
        assert [user_id for (user_id,) in games] == kept
