"""What works in each kind of place that lacks the bot, and what the bot says of the rest."""

import aiohttp
import pytest

from bot import cli
from bot.store.activity import read_activity
from bot.store.backups import back_up
from bot.store.files import Shards
from bot.transport.request import Request
from tests.loopback.channels import ATTACH_FILES, DM, GROUP_DM
from tests.loopback.chats import DAY, GUILD, HOUR, MINUTE, chat, finish_turn, misses
from tests.loopback.friends import FIRST_CHANNEL, HeldFriends
from tests.loopback.process import HeldProcess
from tests.loopback.server import TOKEN, serve_discord


async def test_hand_lists_no_game_of_another_server(held):
    here, there = HeldFriends(held, 0), HeldFriends(held, 1, guild_id=GUILD)
    await here.deal()
    assert "no game in this channel" in (await there.command(here.people[0], "hand")).words
    assert "Your games" in (await HeldFriends(held, 2).command(here.people[0], "hand")).words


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
