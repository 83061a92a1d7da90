"""The server's side of the daily deal: boards, streaks, the daily post, and erasing."""

import sqlite3
from contextlib import closing

import discord
import pytest

from bot.live.downtime import API
from bot.store import server_erasure, servers
from cogs.daily.days import date_of
from cogs.daily.screens.boards import reminders
from cogs.daily.screens.words import title
from tests.daily.deals import (
    ALL_LOST,
    LOSS,
    QUICK_WIN,
    SLOW_WIN,
    SUITS_AND_POINTS,
    cheap_search,
    daily_board,
    give_deal,
    make_moves,
    next_day,
    play_daily,
)
from tests.play.scenes import forget


@pytest.fixture(autouse=True)
def _cheap_search():
    with cheap_search():
        yield


async def pick_channel(club, *channels):
    page = await club.press(club.mod, await club.command(club.mod, "settings"), "Daily deal")
    return await club.choose(club.mod, page, "channel", *channels)


def posts(club):
    return [seen for seen in club.public() if "Yesterday" in seen]


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return "\n".join(connection.iterdump())


async def test_the_board_shows_points_only_to_those_who_have_finished(club):
    await next_day(club)
    assert "Nobody here has finished" in await daily_board(club, club.bob)
    await play_daily(club, club.ann, QUICK_WIN)
    await play_daily(club, club.bob, LOSS[:1])
    await play_daily(club, club.cy, LOSS)
    assert "pts" not in await daily_board(club, club.cy)
    unfinished = await daily_board(club, club.bob)
    assert "Ann · try 1 · 4 turns" in unfinished
    assert "Bob" not in unfinished
    assert not SUITS_AND_POINTS.search(unfinished.words)
    assert not SUITS_AND_POINTS.search((await club.press(club.bob, unfinished, "This week")).words)
    assert "Ann · try 1 · 4 turns · 25 pts" in await daily_board(club, club.ann)


async def test_the_week_adds_up_its_days_and_begins_again_on_monday(club):
    while date_of(await next_day(club)).weekday() != 5:
        pass
    await pick_channel(club, club.channel)
    for anns, bobs in ((QUICK_WIN, SLOW_WIN), (ALL_LOST, (*LOSS, "again", *SLOW_WIN))):
        await play_daily(club, club.ann, anns)
        await play_daily(club, club.bob, bobs)
        week = await club.press(club.ann, await daily_board(club, club.ann), "This week")
        await next_day(club)
    assert "🥇 Bob · ⭐ 5 · 2 wins\n🥈 Ann · ⭐ 4 · 1 win" in week
    assert ["Last week went to Bob, with ⭐ 5" in post for post in posts(club)] == [False, True]
    assert "Nobody here" in await club.press(
        club.ann, await daily_board(club, club.ann), "This week"
    )


async def test_a_game_joins_the_board_of_each_server_where_it_is_opened(club):
    await next_day(club)
    await play_daily(club, club.ann, QUICK_WIN)
    club.guild = club.env.create_guild()
    club.channel = club.guild.create_text_channel("cards")
    ann = club.guild.add_member(club.ann.user)
    assert "Ann" not in await daily_board(club, ann)
    assert "streak: 1" not in await club.command(ann, "stats")
    assert "Won in 4 turns" in await club.command(ann, "daily")
    assert "Ann · try 1 · 4 turns" in await daily_board(club, ann)
    assert "streak: 1 now" in await club.command(ann, "stats")


async def test_old_games_are_pruned_but_streaks_are_not(club):
    for _ in range(2):
        await next_day(club)
        result = await play_daily(club, club.ann, QUICK_WIN)
    await club.press(club.ann, result, "Share")
    unfinished = await play_daily(club, club.bob, LOSS[:1])
    await club.wait(33 * 24 * 3600)
    assert await club.db.read("SELECT user_id, snapshot FROM daily_games") == [
        (club.ann.id, None),
        (club.ann.id, None),
    ]
    assert not await club.db.read("SELECT * FROM daily_deals")
    assert await club.db.read("SELECT DISTINCT shared_in FROM daily_entries") == [("",)]
    assert "no longer kept" in await club.press(club.ann, result, "Review")
    assert "no longer kept" in await club.press(club.bob, unfinished, "Draw")
    assert "streak: 0 now, 2 at best" in await club.command(club.cy, "stats", member=club.ann)


async def test_one_post_a_day_that_a_restart_does_not_repeat(club):
    await next_day(club)
    await pick_channel(club, club.channel)
    await next_day(club)
    assert not posts(club)  # nobody played
    for person, moves in ((club.ann, SLOW_WIN), (club.bob, QUICK_WIN), (club.cy, LOSS)):
        await play_daily(club, person, moves)
    await next_day(club, hour=1)
    [post] = posts(club)
    assert "2 of 3 players won.\n🥇 Bob · try 1 · 4 turns\n🥈 Ann · try 1 · 5 turns" in post
    assert not SUITS_AND_POINTS.search(post.words)
    assert not post.pings
    sent = len(club.calls())
    await club.restart()
    await pick_channel(club, club.channel)
    await club.wait(3600)
    assert not [call for call in club.calls()[sent:] if call.path.endswith("/messages")]

    await make_moves(club, club.di, await club.press(club.di, post, "Play"), LOSS)
    await pick_channel(club)
    await next_day(club)
    assert len(posts(club)) == 1


@pytest.mark.parametrize(("status", "sent"), [(503, 1), (403, 0)])
async def test_a_post_is_tried_again_after_a_failure_but_not_after_a_refusal(club, status, sent):
    await next_day(club)
    await pick_channel(club, club.channel)
    await play_daily(club, club.ann, QUICK_WIN)
    club.env.inject_error("POST", "*/messages", status=status, times=1)
    await next_day(club)
    assert len(posts(club)) == sent
    await play_daily(club, club.ann, QUICK_WIN)
    await next_day(club)
    assert len(posts(club)) == sent + 1


async def test_only_a_manager_picks_a_channel_and_only_one_that_the_bot_can_post_in(club):
    silent = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    closed = club.guild.create_text_channel("closed", overwrites=silent)
    page = await pick_channel(club, closed)
    assert "I can't post in" in page
    assert "Manage Server" in await club.choose(club.ann, page, "channel", club.channel)
    assert not await club.db.read("SELECT * FROM daily_posts")


async def test_forget_me_leaves_no_trace_and_gives_no_second_try(club, tmp_path):
    await next_day(club)
    await pick_channel(club, club.channel)
    await club.press(club.ann, await play_daily(club, club.ann, QUICK_WIN), "Remind me")
    await next_day(club)
    hand = await play_daily(club, club.ann, LOSS[:2])
    await club.command(club.bob, "daily")
    for person in (club.ann, club.bob):
        question = await club.command(person, "forget-me")
        await club.press(person, question, question.button(":yes"))
        assert "already seen" in await club.command(person, "daily")
    assert "no longer kept" in await club.press(club.ann, hand, "Draw")
    for trace in (club.ann.id, club.bob.id, "Ann", "Bob"):
        assert str(trace) not in dump(tmp_path / "club.db")
    assert "Won in" in await play_daily(club, club.cy, QUICK_WIN)
    await next_day(club)
    assert "1-day streak" in await play_daily(club, club.ann, QUICK_WIN)
    await next_day(club)
    await next_day(club)
    assert not await club.db.read("SELECT * FROM daily_tags")


async def test_erasing_a_server_keeps_only_the_games_that_were_opened_elsewhere_too(club, tmp_path):
    await next_day(club)
    await pick_channel(club, club.channel)
    for person in (club.ann, club.bob):
        await play_daily(club, person, QUICK_WIN)
    await club.ann.user.slash("eights daily")
    await server_erasure.erase(club.db, club.guild.id)
    left = dump(tmp_path / "club.db")
    for trace in (club.guild.id, club.channel.id, club.bob.id):
        assert str(trace) not in left
    assert await club.db.read("SELECT user_id, turns FROM daily_games") == [(club.ann.id, 4)]


async def set_zone(club, zone):
    await servers.choose(club.db, club.guild.id, "time_zone", zone)


async def test_the_day_turns_at_the_servers_midnight_and_the_post_comes_at_nine(club):
    await set_zone(club, "Etc/GMT+5")
    day = await next_day(club)
    await pick_channel(club, club.channel)
    await next_day(club, hour=4)  # 23:00 there
    result = await play_daily(club, club.ann, QUICK_WIN)
    assert title(day) in result
    assert f"<t:{(day + 1) * 86400 + 5 * 3600}:R>" in result
    await club.wait(3600 + 60)
    assert title(day + 1) in await club.command(club.ann, "daily")
    await club.wait(9 * 3600 - 120)
    assert not posts(club)
    await club.wait(120)
    assert title(day + 1) in posts(club)[0]


async def test_a_date_has_the_same_tries_in_every_zone_even_after_forget_me(club):
    day = await next_day(club)
    await give_deal(club.db, day + 1)
    await play_daily(club, club.ann, LOSS)
    await set_zone(club, "Pacific/Kiritimati")
    assert title(day + 1) in await play_daily(club, club.ann, QUICK_WIN[:1])
    await set_zone(club, "Europe/Berlin")
    result = await play_daily(club, club.ann, QUICK_WIN[1:])
    assert title(day + 1) in result
    assert "Next deal" not in result  # which would be the one just won
    assert "Today's deal" in result.buttons
    assert "Try 2 of 3" in await play_daily(club, club.ann, ["again"])
    question = await club.command(club.ann, "forget-me")
    await club.press(club.ann, question, question.button(":yes"))
    for zone in ("Europe/Berlin", "Pacific/Kiritimati"):
        await set_zone(club, zone)
        assert "already seen" in await club.command(club.ann, "daily")


@pytest.mark.parametrize(("missed", "streak"), [(1, 2), (2, 1)])
async def test_a_streak_counts_a_lost_try_and_survives_one_missed_day(club, missed, streak):
    await next_day(club)
    await club.restart()  # from which the bot notes its uptime
    await play_daily(club, club.ann, LOSS)
    for _ in range(missed + 1):
        await club.wait(24 * 3600)
    assert f"streak: {streak - 1} now" in await club.command(club.ann, "stats")
    await finish_a_try(club, club.ann)
    assert f"streak: {streak} now" in await club.command(club.ann, "stats")


async def finish_a_try(club, person):
    """Finish a try at whichever deal the search found."""
    await play_daily(club, person, ("draw", "give up"))


async def test_a_streak_survives_the_days_on_which_the_bot_was_down(club):
    await next_day(club)
    await club.restart()
    await play_daily(club, club.ann, QUICK_WIN)
    await club.wait(3600)
    downtime = club.env.bot.services.tables.context.downtime
    downtime.begin(API)
    await club.wait(4 * 24 * 3600)
    downtime.end(API)
    assert "streak: 1 now" in await club.command(club.ann, "stats")
    await club.wait(2 * 24 * 3600)
    await finish_a_try(club, club.ann)
    assert "streak: 2 now" in await club.command(club.ann, "stats")
    await club.wait(3 * 24 * 3600)
    assert "streak: 0 now" in await club.command(club.ann, "stats")


async def test_a_reminder_lasts_until_it_is_stopped_or_skipped_three_times(club):
    await next_day(club)
    assert "Remind me" not in (await play_daily(club, club.ann, QUICK_WIN)).buttons
    await pick_channel(club, club.channel)
    for person, moves in ((club.ann, ()), (club.bob, QUICK_WIN), (club.cy, QUICK_WIN)):
        result = await play_daily(club, person, moves)
        assert "Stop reminders" in (await club.press(person, result, "Remind me")).buttons
    await next_day(club)
    assert "won't mention you" in await club.press(club.cy, club.mentions()[0], "Stop reminders")
    await club.press(club.bob, club.mentions()[0], "Play")
    for _ in range(4):
        await next_day(club)
    ann, bob, cy = (person.id for person in club.people[:3])
    assert [seen.pings for seen in club.mentions()] == [
        {ann, bob, cy},
        {ann, bob},
        {ann, bob},
        {bob},
    ]
    assert not await club.db.read("SELECT * FROM daily_reminders")
    await pick_channel(club)
    assert "no daily post" in await club.press(club.cy, result, "Remind me")


async def test_playing_only_elsewhere_does_not_keep_a_reminder_going(club):
    await next_day(club)
    await pick_channel(club, club.channel)
    await club.press(club.ann, await play_daily(club, club.ann, QUICK_WIN), "Remind me")
    for _ in range(5):
        await next_day(club)
        await club.ann.user.slash("eights daily")
    assert len(club.mentions()) == 3


async def test_remind_me_on_an_erased_result_stores_nothing(club):
    await next_day(club)
    await pick_channel(club, club.channel)
    result = await play_daily(club, club.ann, QUICK_WIN)
    await forget(club, club.ann)
    assert "no longer kept" in await club.press(club.ann, result, "Remind me")
    assert not await club.db.read("SELECT * FROM daily_reminders")


def test_a_crowd_is_reminded_within_discords_limits():
    crowd = list(range(10**18, 10**18 + 230))
    messages = list(reminders(crowd))
    assert [user_id for message in messages for user_id in message.user_ids] == crowd
    assert max(len(message.words) for message in messages) <= 2000
