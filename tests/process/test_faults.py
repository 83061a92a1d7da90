"""Discord misbehaves, and the table still ends up true."""

import asyncio
import os
import time
from collections import Counter
from random import Random

import pytest

from bot.routing.feature import MOST_REQUESTS, WINDOW_SECONDS
from bot.screens.pictures import EMOJI_NAMES
from tests import reading
from tests.loopback.audit import audit, shows_the_truth
from tests.loopback.friends import Friends, PersistentFriends
from tests.loopback.process import until
from tests.loopback.server import Refusal

STORM_SECONDS = float(os.environ.get("STORM_SECONDS", "1"))
STORM_TABLES = 12 if "STORM_SECONDS" in os.environ else 6


@pytest.fixture
async def friends(discord, bot):
    """Two people, a move into a hand that the next few moves cannot end."""
    # A hand is worded differently once there are pictures, so they must not arrive part way.
    await until(lambda: len(discord.emoji) == len(EMOJI_NAMES))
    playing = Friends(discord, 0, target=0)
    await playing.move()
    await shows_the_truth(bot, playing)
    await playing.lit_hand()
    return playing


def drop(call):
    call.request.transport.abort()
    raise Refusal(500)


async def test_matches_finish_through_a_storm_of_faults(discord, bot):
    rng, struck, dead, lost = Random(3), Counter(), set(), Counter()

    async def storm(call, carry_out):
        token = call.path.split("/")[3] if call.kind == "webhooks" else None
        faults = ["429", "5xx", "dropped", "dropped after", "slow", "slow after", "dead token"]
        fault = rng.choice(faults) if rng.random() < 0.12 and call.kind != "applications" else None
        struck[fault] += 1
        if token and (token in dead or fault == "dead token"):
            dead.add(token)
            raise Refusal(*rng.choice([(401, 50027), (404, 10015)]))
        if fault == "429":
            raise Refusal(429, retry_after=0.2)
        if fault == "5xx":
            raise Refusal(rng.choice([500, 502, 503]))
        if fault == "dropped":
            lost[call.path.split("/")[-2]] += 1
            drop(call)
        await asyncio.sleep(rng.uniform(0, 1) * (fault == "slow"))
        answer = carry_out()
        await asyncio.sleep(rng.uniform(0, 1) * (fault == "slow after"))
        return drop(call) if fault == "dropped after" else answer

    tables = []

    async def keep_playing():
        while discord.fault:
            tables.append(PersistentFriends(discord, len(tables), 3, target=0))
            await tables[-1].play_out()

    discord.fault = storm
    async with asyncio.TaskGroup() as group:
        for _ in range(STORM_TABLES):
            group.create_task(keep_playing())
        await asyncio.sleep(STORM_SECONDS)
        await until(lambda: len(struck) == 8)
        discord.fault = None

    moves = audit(bot, tables)
    assert await bot.stop() == 0  # so that no answer is still being tried
    presses = [one for friends in tables for one in friends.presses]
    failed = [one for one in presses if one.seconds is None]
    del struck[None]
    print(f"{struck.total()} faults, {moves} moves, {len(failed)} of {len(presses)} unanswered")
    # The bot gives up on an answer only when two tries were lost.
    assert [one for one in failed if lost[one.token] < 2] == []


async def test_an_edit_that_takes_four_seconds_holds_up_no_press_and_cannot_win(
    discord, bot, friends
):
    slow, landed, played_on = [], [], asyncio.Event()

    async def delay_the_next_edits(call, carry_out):
        if call.method == "PATCH" and len(slow) < 2:
            slow.append(call)
            await asyncio.gather(asyncio.sleep(4), played_on.wait())
            landed.append(call)
        return carry_out()

    discord.fault = delay_the_next_edits
    first = friends.on_turn
    while label := reading.next_press(friends.hand(first).components):
        await friends.press(first, friends.hand(first), label)
    await until(lambda: len(slow) == 2)
    # The table and the other hand are now stuck on an old state, while play goes on.
    [second] = set(friends.people) - {first}
    await friends.press(second, friends.hand(second), "Refresh")
    drawn = await friends.draw(friends.hand(second))
    assert "You drew" in drawn.words
    assert not landed
    played_on.set()
    await until(lambda: len(landed) == 2)
    await shows_the_truth(bot, friends)
    await until(lambda: friends.hand(second).words == drawn.words)


@pytest.mark.parametrize("after", [False, True])
async def test_an_answer_whose_connection_drops_is_made_once(discord, bot, friends, after):
    async def drop_one_answer(call, carry_out):
        if call.kind != "interactions":
            return carry_out()
        discord.fault = None
        return drop(call) if not after or carry_out() else None

    discord.fault = drop_one_answer
    await friends.play_out()
    assert all(one.seconds is not None for one in friends.presses)
    audit(bot, [friends])


async def test_a_press_during_a_gateway_reconnect_is_answered(discord, bot, friends):
    await discord.gateway.ask_to_reconnect()
    await friends.play_out()
    assert discord.gateway.resumes == 1
    assert all(one.seconds is not None for one in friends.presses)


@pytest.mark.parametrize("refusal", [(401, 50027), (404, 10015)])
async def test_a_dead_token_is_not_used_again(discord, bot, friends, refusal):
    dead, uses = set(discord.interactions), Counter()

    async def expire(call, carry_out):
        if call.kind == "webhooks" and (token := call.path.split("/")[3]) in dead:
            uses[token] += 1
            raise Refusal(*refusal)
        return carry_out()

    discord.fault = expire
    await friends.play_out()
    assert set(uses.values()) == {1}
    assert f"Table {friends.presses[0].id}: could not edit by token: {refusal[0]}" in bot.log


async def test_a_deleted_table_and_dismissed_hands_come_back(bot, friends):
    person = friends.on_turn
    for message in list(friends.messages.values()):
        if message.viewer != person:
            del friends.messages[message.id]
    await friends.draw()
    await shows_the_truth(bot, friends)
    await friends.play_out()
    audit(bot, [friends])


@pytest.mark.parametrize("refusal", [(403, 50013), (403, 50001), (400, 50083), (429, 30046)])
async def test_a_table_that_cannot_be_edited_is_reposted(discord, bot, friends, refusal):
    stuck = friends.table.id

    async def refuse(call, carry_out):
        token = discord.interactions.get(call.path.split("/")[3])
        if call.kind == "webhooks" and call.method != "POST" and token.original == stuck:
            raise Refusal(401, 50027)
        if call.kind == "channels" and (refusal[0] == 403 or str(stuck) in call.path):
            raise Refusal(*refusal, retry_after=0.01)
        return carry_out()

    discord.fault = refuse
    await friends.draw()
    await until(lambda: friends.table.id != stuck)
    await friends.play_out()
    public = friends.messages.values()
    assert await until(lambda: sum(not (m.viewer or m.content) for m in public) == 2)


async def test_a_flood_is_slowed_while_another_table_plays(discord, bot, friends):
    pest, began = Friends(discord, 1), time.monotonic()

    async def flood():
        for _ in range(10):
            await asyncio.gather(*(pest.command(7, "leaderboard") for _ in range(10)))

    await asyncio.gather(flood(), friends.play_out())
    answers = Counter("a few seconds" in one.words for one in pest.presses)
    windows = 2 + (time.monotonic() - began) // WINDOW_SECONDS
    assert MOST_REQUESTS <= answers[False] <= windows * MOST_REQUESTS
    assert not any("a few seconds" in one.words for one in friends.presses)


async def test_a_double_tap_on_my_hand_leaves_one_hand(discord, friends):
    async def lag(call, carry_out):
        await asyncio.sleep(0.1)
        return carry_out()

    discord.fault, person = lag, friends.people[0]
    await asyncio.gather(*(friends.press(person, friends.table, "My hand") for _ in range(2)))
    assert await until(lambda: sum(m.viewer == person for m in friends.messages.values()) == 1)


async def test_a_rate_limit_on_registering_commands_keeps_no_game_offline(discord, launch):
    async def limit(call, carry_out):
        if call.method == "PUT":
            raise Refusal(429, retry_after=600)
        return carry_out()

    discord.fault = limit
    bot, friends = await launch().start(), Friends(discord, 0, target=0)
    await friends.play_out()
    audit(bot, [friends])
