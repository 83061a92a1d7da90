"""Threads that are locked, slow, refused or closed to the bot."""

import pytest

from tests.loopback.channels import (
    CONNECT,
    MANAGE_THREADS,
    MAY_PLAY,
    PUBLIC_THREAD,
    SEND_IN_THREADS,
    VOICE,
)
from tests.loopback.friends import FIRST_CHANNEL, HeldFriends
from tests.loopback.server import Refusal
from tests.loopback.tournament import Field

GUILD = 1 << 23
SHORT = {"rules": "Draw One", "hands": 1, "turn-time": 30}


def refuse_a_thread(discord, *refusal, **details):
    async def refuse_once(call, carry_out):
        if not call.path.endswith("/threads"):
            return carry_out()
        discord.fault = None
        raise Refusal(*refusal, **details)

    discord.fault = refuse_once


async def ask_for_a_thread(held):
    friends = HeldFriends(held, 0)
    await friends.command(1, "start")
    await friends.command(2, "start")
    await friends.press(2, friends.private(2)[0], "New table")
    return friends


async def started(held, size=4, **options):
    field = Field(held, 0, size, **SHORT, **options)
    await field.sign_up()
    await field.start()
    await held.pass_time(1)
    return field


async def test_no_table_opens_in_a_locked_thread_whatever_the_bot_may_do(discord, held):
    discord.add_channel(1, GUILD)
    locked = {"type": PUBLIC_THREAD, "parent_id": 1, "locked": True}
    discord.add_channel(FIRST_CHANNEL, GUILD, **locked, permissions=MAY_PLAY | MANAGE_THREADS)
    assert "nobody could press" in (await HeldFriends(held, 0).command(7, "start")).words
    assert not held.read("SELECT 1 FROM tables")


async def playing_in_a_thread(discord, held):
    discord.add_channel(1, GUILD)
    place = {"type": PUBLIC_THREAD, "parent_id": 1, "permissions": MAY_PLAY | MANAGE_THREADS}
    thread = discord.add_channel(FIRST_CHANNEL, GUILD, **place)
    friends = HeldFriends(held, 0, size=2, target=500, **{"turn-time": 90})
    await friends.deal()
    for person in (friends.on_turn, *friends.people):
        while friends.on_turn == person:
            await friends.move()
    return friends, thread


@pytest.mark.parametrize("while_stopped", [False, True])
async def test_a_locked_thread_holds_the_clock_until_it_is_unlocked(discord, held, while_stopped):
    async def set_lock(locked):
        if while_stopped:
            await held.stop()
        await discord.lock_thread(thread, locked)
        if while_stopped:
            await held.start()
        await held.settle()

    friends, thread = await playing_in_a_thread(discord, held)
    moves = held.read("SELECT count(*) FROM moves")
    await set_lock(True)
    await held.pass_time(3600)
    assert held.read("SELECT count(*) FROM moves") == moves
    assert "thread is locked" in friends.table.words
    assert "⏳" not in friends.table.words

    await set_lock(False)
    assert friends.deadline - held.now == pytest.approx(90, abs=3)
    [news] = [each.content for each in friends.mentions if "unlocked" in each.content]
    assert all(f"<@{person}>" in news for person in friends.people)
    await held.pass_time(91)
    assert held.read("SELECT count(*) FROM moves") > moves


async def test_a_thread_that_stays_locked_wipes_out_no_match_and_wins_none(discord, held):
    _, thread = await playing_in_a_thread(discord, held)
    await discord.lock_thread(thread)
    await held.settle()
    await held.pass_time(24 * 3600 + 1)
    assert held.read("SELECT sum(rated), sum(absent), sum(won) FROM results") == [(2, 0, 0)]
    assert not held.read("SELECT 1 FROM walk_outs")


async def test_a_voice_channels_chat_needs_connect(discord, held):
    voice = discord.add_channel(FIRST_CHANNEL, GUILD, type=VOICE)
    friends = HeldFriends(held, 0)
    assert "I need Connect here" in (await friends.command(7, "start")).words
    voice.permissions |= CONNECT
    await friends.deal()


@pytest.mark.parametrize(("code", "words"), [(160006, "active threads"), (200001, "AutoMod")])
async def test_a_refused_thread_is_explained_by_its_cause(discord, held, code, words):
    refuse_a_thread(discord, 400, code)
    friends = await ask_for_a_thread(held)
    assert words in friends.private(2)[0].words


async def test_whoever_waits_for_a_thread_is_told_and_their_lobby_loses_no_time(discord, held):
    refuse_a_thread(discord, 429, retry_after=280)
    friends = await ask_for_a_thread(held)
    await held.pass_time(5)
    assert "a few minutes" in friends.private(2)[0].words
    assert "a few minutes" not in friends.table.words

    await held.pass_time(276)
    [thread] = discord.threads(friends.channel_id)
    assert [message.words for message in friends.private(2)] == [
        f"Your table is in <#{thread.id}>."
    ]
    inside = HeldFriends(held, thread.id - FIRST_CHANNEL)
    await held.pass_time_until(lambda: "Join" not in friends.table.enabled, most=3600, step=30)
    await held.pass_time(240)
    assert "Join" in inside.table.enabled


async def test_a_bracket_says_that_its_thread_is_slow_and_no_turn_is_lost(discord, held):
    refuse_a_thread(discord, 429, retry_after=280)
    field = await started(held)
    await held.pass_time(10)
    assert "a few minutes" in field.table.words
    await held.pass_time(272)
    assert "a few minutes" not in field.table.words
    assert field.heats[0].deadline - held.now == pytest.approx(150, abs=5)


async def test_the_bracket_is_posted_below_the_notices_of_its_threads(discord, held):
    field = await started(held, 8, **{"table-size": 2})
    await held.pass_time(3)
    [bracket] = field.public
    assert discord.channels[field.channel_id].last_message_id == bracket.id
    assert [f"<#{thread.id}>" in bracket.words for thread in field.threads] == [True] * 4


@pytest.mark.parametrize("while_stopped", [False, True])
async def test_a_tournament_table_leaves_a_locked_thread(discord, held, while_stopped):
    field = await started(held)
    [first] = field.threads
    first.permissions |= MANAGE_THREADS
    if while_stopped:
        await held.stop()
    await discord.lock_thread(first)
    if while_stopped:
        await held.start()
    await held.pass_time(3)
    _, second = field.threads
    assert f"<#{second.id}>" in field.table.words
    assert field.heats[1].on_turn == field.heats[0].on_turn


async def test_a_tournament_waits_for_the_right_to_post_in_threads(discord, held):
    field = Field(held, 0, 4, **SHORT, **{"table-size": 2})
    await field.sign_up()
    discord.toggle_permission(field.channel_id, SEND_IN_THREADS)
    await field.start()
    await held.pass_time(300)
    await held.stop()
    await held.start()
    await held.pass_time(400)
    assert not held.read("SELECT 1 FROM moves")
    assert "Send Messages in Threads" in field.table.words

    discord.toggle_permission(field.channel_id, SEND_IN_THREADS)
    await held.pass_time(35)
    assert "Send Messages in Threads" not in field.table.words
    assert [(len(heat.public), len(heat.people)) for heat in field.heats] == [(1, 2), (1, 2)]
    assert all(heat.mentions for heat in field.heats)
    await field.play_out()
    assert held.read("SELECT count(*), sum(absent) FROM results") == [(6, 0)]


async def test_a_tournament_that_never_gets_that_right_back_is_called_off(discord, held):
    field = await started(held)
    discord.toggle_permission(field.channel_id, SEND_IN_THREADS)
    await held.pass_time(500)
    assert not held.read("SELECT 1 FROM moves")
    await held.pass_time(200)
    assert "the tournament is off" in field.table.words
    assert len(field.threads) == 1
    assert not held.read("SELECT 1 FROM tables")
    assert not held.read("SELECT 1 FROM results WHERE rated")
