"""Erasing people and places where the bot is no member."""

import pytest

from bot.store.activity import read_activity
from bot.store.backups import back_up
from bot.store.files import Shards, check_usable
from bot.store.schema import StoreError
from tests.loopback.channels import DM
from tests.loopback.chats import DAY, GUILD, MINUTE, chat
from tests.loopback.friends import FIRST_CHANNEL, HeldFriends
from tests.loopback.process import HeldProcess


async def forget(friends, person):
    await friends.command(person, "forget-me")
    question = friends.private(person)[0]
    await friends.press(person, question, next(iter(question.enabled)))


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
