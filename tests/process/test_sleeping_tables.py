"""A table in a chat, which only its tokens can reach. The server itself fails a broken limit."""

import re
from collections import Counter
from random import Random

import pytest

from tests import reading
from tests.loopback.chats import DAY, HOUR, MINUTE, chat, finish_turn, misses
from tests.loopback.server import Refusal

ASLEEP = "dozed off"


def count_refusals(discord):
    refusals = []

    async def counting(call, carry_out):
        try:
            return carry_out()
        except Refusal as refusal:
            refusals.append((call.method, call.kind, refusal.body["code"]))
            raise

    discord.fault = counting
    return refusals


async def test_three_finish_a_match_in_a_group_dm_through_a_kill_and_a_silence(discord, held):
    refusals = count_refusals(discord)
    friends = chat(held, target=30, **{"turn-time": 16 * MINUTE})
    await friends.deal()
    for _ in range(4):
        await friends.move()
    await held.kill()
    await held.start()
    for _ in range(4):
        await friends.move()
    await finish_turn(friends)
    await held.pass_time(20 * MINUTE)
    assert ASLEEP in friends.table.words
    assert misses(held) == 1
    await friends.play_out()

    assert "wins!" in friends.table.words
    assert held.read("SELECT guild_id, count(*), sum(absent) FROM results") == [(-1000, 3, 0)]
    assert not held.read("SELECT 1 FROM walk_outs UNION SELECT 1 FROM tables")
    assert refusals == []
    assert "WARNING" not in held.log
    assert not discord.stray_replies
    board = await friends.press(friends.people[1], friends.table, "Leaderboard")
    assert all(f"P{person}" in board.words for person in friends.people)
    assert "P1000" not in (await chat(held, 1).command(10010, "leaderboard")).words


@pytest.mark.parametrize("pressed", ["table", "hand", "mention", "command"])
async def test_the_clock_waits_for_someone_untold_and_any_press_wakes_it(discord, held, pressed):
    friends = chat(held, **{"turn-time": HOUR})
    await friends.deal()
    for _ in friends.people:
        await finish_turn(friends)
    told, old = friends.on_turn, friends.table
    await held.pass_time(10 * HOUR)
    assert ASLEEP in old.words
    assert misses(held) == 1
    [mention] = friends.mentions
    assert f"<@{told}>" in mention.content

    if pressed == "table":
        await friends.press(told, old, "My hand")
    elif pressed == "hand":
        await friends.press(told, friends.hand(told), next(iter(friends.hand(told).enabled)))
    elif pressed == "mention":
        await friends.press(told, mention, "My hand")
    else:
        await friends.command(told, "hand")
    assert (friends.table is old) == (pressed == "table")
    assert ASLEEP not in friends.table.words
    assert friends.on_turn != told
    assert f"<@{friends.on_turn}>" in friends.mentions[-1].content
    assert friends.deadline == pytest.approx(held.now + HOUR, abs=2)
    assert friends.hand(told)
    assert not discord.stray_replies
    assert not any(":draw:" in str(message.components) for message in friends.public)
    await held.pass_time(HOUR + 5)
    assert misses(held) == 2


async def test_the_clock_stops_when_the_follow_ups_run_out(discord, held):
    friends = chat(held, size=7, **{"turn-time": 30})
    await friends.deal()
    await held.pass_time(10 * MINUTE)
    mentions = [call for call in discord.calls if call.kind == "webhooks" and call.method == "POST"]
    hands = len(friends.people)
    assert 0 < misses(held) == len(mentions) - hands < len(friends.people)
    assert "Press any button" in friends.table.words
    assert "<t:" not in friends.table.words
    await held.pass_time(5 * MINUTE)
    assert ASLEEP in friends.table.words


@pytest.mark.parametrize("seed", range(2))
async def test_any_presses_and_silences_break_no_limit_and_show_no_hand(discord, held, seed):
    rng, refusals = Random(seed), count_refusals(discord)
    friends = chat(held, target=100, **{"turn-time": 10 * MINUTE})
    await friends.deal()
    for _ in range(60):
        await held.pass_time(rng.choice([0, 1, 25, 4 * MINUTE, 11 * MINUTE, 16 * MINUTE]))
        person = rng.choice(friends.people)
        if rng.random() < 0.2:
            discord.chat(friends.channel_id)
        seen = [m for m in friends.messages.values() if m.viewer in (None, person) and m.enabled]
        message = rng.choice(seen[-5:])
        await friends.press(person, message, rng.choice(list(message.enabled)))
        assert not any(reading.is_hand(message.components) for message in friends.public)
    assert all(press.seconds is not None for press in friends.presses)
    assert refusals == []


@pytest.mark.parametrize("buried", [False, True])
async def test_an_old_table_wakes_where_it_is_unless_chat_has_buried_it(discord, held, buried):
    friends = chat(held, **{"turn-time": HOUR})
    await friends.deal()
    person, first = friends.on_turn, friends.table
    await held.pass_time(20 * MINUTE)
    await friends.command(person, "hand")
    second = friends.table
    await held.pass_time(20 * MINUTE)
    if buried:
        discord.chat(friends.channel_id)
    await friends.press(person, first, "My hand")
    [awake] = [table for table in friends.public if ASLEEP not in table.words]
    assert "to play" in awake.words
    assert (awake is first, len(friends.public)) == ((False, 3) if buried else (True, 2))
    assert held.read("SELECT message_id FROM posts") == [(awake.id,)]
    await friends.press(person, second, "My hand")
    assert sum("to play" in table.words for table in friends.public) == 1
    await friends.play_out()


@pytest.mark.parametrize("pressed", ["mention", "table"])
async def test_two_days_of_play_leave_only_lines_that_stay_true(held, pressed):
    friends = chat(held, target=500, **{"turn-time": 8 * HOUR})
    await friends.deal()
    visits = 32
    for _ in range(visits):
        await held.pass_time(2 * DAY / visits)
        mention = friends.mentions[-1]
        person = int(re.search(r"<@(\d+)>", mention.content)[1])
        await friends.press(person, mention if pressed == "mention" else friends.table, "My hand")
        await finish_turn(friends)
    await held.pass_time(20 * MINUTE)
    assert len(friends.public) == (1 + visits if pressed == "mention" else 1)
    for table in friends.public:
        assert ASLEEP in table.words
        assert "\n" not in table.words
        assert list(table.enabled) == ["My hand"]
    assert all("your turn came up" in mention.content for mention in friends.mentions)


@pytest.mark.parametrize(("stage", "seconds"), [("lobby", HOUR), ("told", HOUR), ("untold", 30)])
async def test_a_sleeping_table_closes_when_it_said(held, stage, seconds):
    friends = chat(held, size=7 if stage == "untold" else 3, **{"turn-time": seconds})
    await (friends.step() if stage == "lobby" else friends.deal())
    await held.pass_time(15 * MINUTE)
    assert list(friends.table.enabled) == ["Wake it" if stage == "lobby" else "My hand"]
    closes_by = int(re.search(r"<t:(\d+):F>", friends.table.words)[1])
    await held.pass_time(closes_by - held.now - MINUTE)
    assert held.read("SELECT 1 FROM tables")
    await held.pass_time(2 * MINUTE)
    assert not held.read("SELECT 1 FROM tables")


async def test_a_friend_wakes_a_sleeping_lobby_and_is_offered_a_seat(held):
    friends = chat(held, **{"turn-time": HOUR})
    await friends.step()
    await held.pass_time(20 * MINUTE)
    await friends.press(friends.people[1], friends.table, "Wake it")
    assert "Options" in friends.table.enabled
    assert "Join" in friends.private(friends.people[1])[0].enabled


async def test_unhurried_play_on_hands_alone_keeps_one_table_and_every_mention(discord, held):
    friends = chat(held, target=500, **{"turn-time": 5 * MINUTE})
    await friends.deal()
    for _ in range(12):
        await held.pass_time(2 * MINUTE)
        if person := friends.on_turn:
            assert [f"<@{person}>" in each.content for each in friends.mentions] == [True]
            discord.chat(friends.channel_id)
            await finish_turn(friends)
        assert len(friends.public) == 1
        assert not discord.stray_replies
    hands = Counter(message.viewer for message in friends.messages.values() if message.viewer)
    assert set(hands.values()) == {1}


async def test_a_table_that_waits_in_vain_has_no_result_and_its_next_press_says_so(held):
    rated = chat(held, 0, size=2, **{"turn-time": HOUR})
    lobby = chat(held, 1)
    await rated.deal()
    for _ in range(2):
        await finish_turn(rated)
    await lobby.step()
    await held.kill()
    await held.start()
    await held.pass_time(DAY + HOUR + MINUTE)
    assert not held.read("SELECT 1 FROM tables UNION SELECT 1 FROM walk_outs")
    assert not held.read("SELECT 1 FROM results")

    await rated.press(rated.people[1], rated.table, "My hand")
    assert "closed with no result" in rated.table.words
    await lobby.press(lobby.people[1], lobby.table, "Join")
    assert "closed with no result" in lobby.table.words


@pytest.mark.parametrize(("size", "seconds"), [(2, 5 * MINUTE), (6, 90), (2, HOUR)])
async def test_putting_the_phones_down_moves_no_rating_and_is_no_walk_out(held, size, seconds):
    friends = chat(held, size=size, target=500, **{"turn-time": seconds})
    await friends.deal()
    for _ in range(size):
        await finish_turn(friends)
    await held.pass_time(DAY + 2 * HOUR + MINUTE)
    assert not held.read("SELECT 1 FROM tables")
    assert not held.read("SELECT 1 FROM walk_outs UNION SELECT 1 FROM standings")


async def test_the_next_hand_is_dealt_while_its_first_player_can_be_told(held):
    friends = chat(held, size=2, target=500, **{"turn-time": 8 * HOUR})
    await friends.deal()
    while "Next hand" not in friends.table.enabled:
        await friends.move()
    await held.pass_time(2 * HOUR)
    mention = friends.mentions[-1]
    await friends.press(friends.people[0], friends.table, "My hand")
    assert f"<@{friends.on_turn}>" in mention.content
    assert friends.deadline < held.now + 7 * HOUR


async def test_a_press_that_crosses_the_last_move_leaves_the_final_page_alone(held):
    friends = chat(held, size=2)
    await friends.deal()
    late, my_hand = friends.people[1], friends.table.enabled["My hand"]
    await friends.play_out()
    await friends.ask(late, {"custom_id": my_hand, "component_type": 2}, friends.table)
    assert "Rematch" in friends.table.enabled
    assert "That game is over" in friends.private(late)[0].words
