"""Playing in chats, and in servers that lack the bot. The server itself fails a broken limit."""

import json
import re
from collections import Counter
from random import Random

import aiohttp
import pytest

from bot import cli
from bot.store.activity import read_activity
from bot.store.backups import back_up
from bot.store.files import Shards, check_usable
from bot.store.schema import StoreError
from bot.transport.request import Request
from tests import reading
from tests.loopback.channels import ATTACH_FILES, DM, GROUP_DM
from tests.loopback.chats import GUILD, chat
from tests.loopback.friends import FIRST_CHANNEL, HeldFriends
from tests.loopback.process import HeldProcess
from tests.loopback.server import TOKEN, Refusal, serve_discord

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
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


def state(held):
    [(snapshot,)] = held.read("SELECT snapshot FROM tables")
    return json.loads(snapshot)["state"]


def misses(held):
    return sum(seat.get("attendance", {}).get("missed", 0) for seat in state(held)["seats"])


async def finish_turn(friends):
    person = friends.on_turn
    while friends.on_turn == person:
        await friends.move()


async def forget(friends, person):
    await friends.command(person, "forget-me")
    question = friends.private(person)[0]
    await friends.press(person, question, next(iter(question.enabled)))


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


async def test_hand_lists_no_game_of_another_server(held):
    here, there = HeldFriends(held, 0), HeldFriends(held, 1, guild_id=GUILD)
    await here.deal()
    assert "no game in this channel" in (await there.command(here.people[0], "hand")).words
    assert "Your games" in (await HeldFriends(held, 2).command(here.people[0], "hand")).words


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


async def test_a_second_start_in_a_chat_links_to_its_table(held):
    friends = chat(held)
    await friends.step()
    answer = await friends.command(friends.people[0], "start")
    assert f"/channels/@me/{friends.channel_id}/{friends.table.id})" in answer.words


async def test_a_server_without_the_bot_plays_and_is_told_what_needs_one(discord, held):
    friends = chat(held, guild_id=GUILD)
    host = friends.people[0]
    discord.managers.add(host)
    await friends.deal()
    for name in ("tournament", "settings", "start"):
        await friends.command(host, name)
        answer = friends.private(host)[0]
        assert "need a server" in answer.words
        assert "scope=bot+applications.commands" in answer.words
        assert "New table" not in answer.enabled
    await friends.play_out()
    assert held.read("SELECT guild_id FROM matches") == [(GUILD,)]


async def test_a_server_that_forces_privacy_is_left_no_table(discord, held):
    friends = chat(held, guild_id=GUILD)
    host = friends.people[0]
    discord.kept_private.add(host)
    await friends.command(host, "start")
    [answer] = friends.messages.values()
    assert "Only you can see me here" in answer.words
    assert list(answer.enabled) == ["Daily deal"]
    assert not held.read("SELECT 1 FROM tables")


async def test_a_guest_who_is_kept_private_neither_takes_the_table_nor_tells_anyone(discord, held):
    friends = chat(held, guild_id=GUILD, **{"turn-time": HOUR})
    await friends.deal()
    await finish_turn(friends)
    guest, table = friends.people[1], friends.table
    discord.kept_private.add(guest)
    await held.pass_time(2 * HOUR)
    await friends.command(guest, "hand")
    assert friends.hand(guest) is friends.private(guest)[0]
    await held.pass_time(2 * HOUR)
    assert misses(held) == 1
    assert held.read("SELECT message_id FROM posts") == [(table.id,)]


async def test_the_bots_own_dm_deals_at_once_and_may_use_its_channel(discord, held):
    discord.add_channel(FIRST_CHANNEL, 0, type=DM)
    ann = HeldFriends(held, 0, size=1, target=0, **{"turn-time": HOUR})
    await ann.step()
    assert "My hand" in ann.table.enabled
    assert "Join" not in ann.table.enabled
    await held.pass_time(2 * HOUR)
    assert "Paused" in ann.table.words


async def test_the_bots_own_dm_has_five_follow_ups_for_someone_who_only_added_the_app(
    discord, launch
):
    held = await launch(HeldProcess, program="tests.process.test_without_a_server:chatty").start()
    discord.add_channel(FIRST_CHANNEL, 0, type=DM, installer=1, bots_own=True)
    discord.add_channel(FIRST_CHANNEL + 1, 0, type=DM)
    for number, follow_ups in enumerate((5, 8)):
        await (ann := HeldFriends(held, number, size=1)).command(1, "rules")
        await held.settle()
        assert len(ann.messages) == 1 + follow_ups


def chatty():
    """The program, which follows each reply with as many as eight more messages."""
    reply = Request.reply

    async def reply_at_length(request, layout, **options):
        handle = await reply(request, layout, **options)
        for _ in range(8):
            if request.token.can_post:
                await request.token.post(layout, private=True)
        return handle

    Request.reply = reply_at_length
    cli.main()


@pytest.mark.parametrize("installer", [10 * FIRST_CHANNEL, None])
async def test_a_server_without_the_bot_may_reach_shard_0(discord, launch, tmp_path, installer):
    """It has the commands through one person's install, or through its own with no bot user."""
    held = await launch(HeldProcess, SHARD_IDS="0", SHARD_COUNT="2").start()
    discord.without_bot.add(GUILD)
    discord.add_channel(FIRST_CHANNEL, GUILD, installer=installer, on_shard_0=True)
    friends = HeldFriends(held, 0, target=0)
    await (friends.deal() if installer else friends.command(1, "daily"))
    await held.stop()
    assert GUILD in read_activity(held.database, 0)
    back_up(held.database, tmp_path / "split again.db", Shards((0,), 4))
    assert GUILD in read_activity(tmp_path / "split again.db", 0)

    await held.start()
    if installer:
        await friends.play_out()
    await held.step_system_clock(366 * DAY)
    await held.pass_time(DAY)
    assert read_activity(held.database, 0) == {}


async def test_being_forgotten_elsewhere_erases_the_bots_own_dm_whole(discord, held):
    discord.add_channel(FIRST_CHANNEL + 1, 0, type=DM)
    elsewhere, alone = chat(held, 0), HeldFriends(held, 1, size=1, target=0)
    [person] = alone.people
    await alone.play_out()
    await alone.press(person, alone.table, "Rematch")
    assert held.read("SELECT guild_id FROM matches UNION SELECT guild_id FROM tables") == [
        (-person,)
    ]
    await forget(elsewhere, person)
    await held.pass_time(MINUTE)
    assert read_activity(held.database, 0) == {}
    assert not held.read(
        "SELECT 1 FROM results UNION SELECT 1 FROM moves UNION SELECT 1 FROM deals"
    )


async def test_a_self_test_passes_in_a_group_dm(discord, held):
    friends = chat(held)
    discord.channels[friends.channel_id].permissions = ATTACH_FILES
    person = friends.people[0]
    await friends.command(person, "settings")
    await friends.press(person, friends.private(person)[0], "Self-test")
    await held.pass_time(2.5)
    while "Yes" in (panel := friends.private(person)[0]).enabled:
        await held.pass_time(30)
        await friends.press(person, panel, "Yes")
    assert "Checks passed" in panel.words
    assert "❌" not in panel.words
    assert not friends.public + friends.mentions


async def test_chats_belong_to_shard_0_and_can_be_counted_and_erased(discord, launch, tmp_path):
    held = await launch(HeldProcess).start()
    friends = chat(held, 1 << 22)  # as a server's id, this would be on shard 1
    await friends.play_out()
    for shard, matches in ((0, 1), (1, 0)):
        part = launch(DATABASE_PATH=f"{shard}.db")
        back_up(held.database, part.database, Shards((shard,), 2))
        assert part.read("SELECT count(*) FROM matches") == [(matches,)]
    assert check_usable(tmp_path / "0.db", Shards((0,), 2))
    with pytest.raises(StoreError, match="outside this process's shards"):
        check_usable(tmp_path / "0.db", Shards((1,), 2))

    leaver = friends.people[0]
    await forget(friends, leaver)
    assert not held.read(f"SELECT 1 FROM results WHERE user_id = {leaver}")
    await held.kill()
    status, erase = launch(), launch()
    await status.run("status")
    assert "Chats: 1" in status.log
    assert await erase.run("forget-server", str(friends.channel_id), "--yes") == 0
    assert not held.read("SELECT 1 FROM results UNION SELECT 1 FROM server_erasures")


async def test_a_friend_without_the_commands_is_forgotten_from_the_rules_page(held):
    friends = chat(held, 0)
    await friends.deal()
    friend = friends.people[1]
    await friends.press(friend, friends.table, "Rules")
    await friends.press(friend, friends.private(friend)[0], "Forget me")
    assert "Forget you?" in friends.private(friend)[0].words
    assert "erased" in (await friends.press(friend, friends.private(friend)[0], "Forget me")).words
    assert not held.read(f"SELECT 1 FROM tables WHERE instr(snapshot, 'P{friend}')")


async def test_a_friend_without_the_commands_is_forgotten_from_a_finished_table(held):
    friends = chat(held, 0)
    await friends.play_out()
    friend = friends.people[1]
    await friends.press(friend, friends.table, "Leaderboard")
    await friends.press(friend, friends.private(friend)[0], "Forget me")
    assert "erased" in (await friends.press(friend, friends.private(friend)[0], "Forget me")).words
    assert not held.read(f"SELECT 1 FROM results WHERE user_id = {friend}")


async def test_a_place_without_the_bot_is_erased_a_year_after_its_last_game(discord, held):
    unused, used = chat(held, 0), chat(held, 1)
    visited = chat(held, 2, guild_id=GUILD)
    for friends in (unused, used, visited):
        await friends.play_out()
    await held.step_system_clock(300 * DAY)
    await used.command(used.people[0], "start")
    await held.pass_time(15 * MINUTE)  # a step of the clock would end its token unnoticed
    await held.step_system_clock(63 * DAY)
    await held.pass_time(DAY)
    assert len(held.read("SELECT 1 FROM matches")) == 3
    await held.pass_time(2 * DAY)
    assert held.read("SELECT guild_id FROM matches") == [(-used.channel_id,)]


async def test_playing_on_does_not_put_off_erasing_a_server_that_removed_the_bot(discord, held):
    await HeldFriends(held, 0, guild_id=GUILD).step()
    held.write(f"INSERT INTO servers (guild_id, ping_role) VALUES ({GUILD}, 5)")
    await discord.gateway.remove_bot(GUILD)
    await held.settle()
    await chat(held, 1, guild_id=GUILD).deal()
    [(due_at,)] = held.read("SELECT due_at FROM server_erasures")
    assert due_at == pytest.approx(held.now + 30 * DAY, abs=MINUTE)


@pytest.mark.parametrize("on", [True, False])
async def test_the_commands_are_offered_wherever_the_portal_allows(discord, launch, on):
    discord.user_install = on
    await launch(HeldProcess).start()
    offered = [(command["integration_types"], command["contexts"]) for command in discord.commands]
    assert offered == [([0, 1], [0, 1, 2]) if on else ([0], None)] * 2
    check = launch()
    assert await check.run("check") == 0
    assert ("User Install is off" in check.log) != on
    assert ("integration_type=1" in check.log) == on


@pytest.mark.parametrize("breach", ["a channel call", "a sixth follow-up", "a dead token"])
async def test_the_loopback_server_fails_a_test_that_breaks_a_limit(breach):
    async def break_it(discord, session):
        discord.add_channel(1, 0, type=GROUP_DM, installer=7)
        await discord.interact(1, 7, {})
        [one] = discord.interactions.values()
        one.seconds, path = 0, f"webhooks/1/{one.token}"
        if breach == "a channel call":
            path = "channels/1/messages"
        elif breach == "a dead token":
            one.made_at -= 16 * MINUTE
        for _ in range(6):
            await session.post(f"{discord.url}/{path}", headers={"Authorization": f"Bot {TOKEN}"})

    with pytest.raises(AssertionError, match=breach):
        async with serve_discord() as discord, aiohttp.ClientSession() as session:
            await break_it(discord, session)
