"""Servers and threads where the bot can do less, and how its public messages look there."""

import asyncio
import sqlite3
from contextlib import closing

from tests import reading
from tests.loopback.channels import (
    INVITED,
    MAY_PLAY,
    PRIVATE_THREAD,
    PUBLIC_THREAD,
    SEND,
)
from tests.loopback.friends import FIRST_CHANNEL, Friends, HeldFriends
from tests.loopback.process import until

GUILD = 1 << 23


async def test_each_place_gets_a_working_table_or_is_told_what_to_change(discord, held):
    def thread(kind, **details):
        return {"guild_id": GUILD, "type": kind, "parent_id": 1, **details}

    discord.add_channel(1, GUILD)
    discord.without_bot.add(GUILD + 1)
    refused = {
        f"scope=bot+applications.commands&permissions={INVITED}": {"guild_id": GUILD + 1},
        "Mention me here to add me": thread(PRIVATE_THREAD, visible=False),
        "Unlock it, or play somewhere else": thread(PUBLIC_THREAD, locked=True),
    }
    for number, (advice, place) in enumerate(refused.items()):
        discord.add_channel(FIRST_CHANNEL + number, **place)
        assert advice in (await HeldFriends(held, number).command(7, "start")).words
    assert not held.read("SELECT 1 FROM tables")

    working = thread(PRIVATE_THREAD), thread(PUBLIC_THREAD)
    for number, place in enumerate(working, len(refused)):
        discord.add_channel(FIRST_CHANNEL + number, **place)
        friends = HeldFriends(held, number)
        await friends.deal()
        del friends.messages[friends.table.id]
        await friends.draw()
        assert friends.table


async def test_a_menu_of_people_gets_a_new_custom_id_with_each_pick(held):
    friends = HeldFriends(held, 0)
    await friends.command(1, "start")
    await friends.press(1, friends.table, "Options")
    await friends.press(1, friends.private(1)[0], "More options")
    panel, ids = friends.private(1)[0], set()
    for guest in (2, 3, 4):
        [menu] = [part for part in reading.parts(panel.components) if part["type"] == 5]
        ids.add(menu["custom_id"])
        pick = {"custom_id": menu["custom_id"], "component_type": 5, "values": [str(guest)]}
        await friends.ask(1, pick, panel)
        assert f"<@{guest}>" in friends.mentions[-1].content
    assert len(ids) == 3


async def test_no_mention_or_moved_table_replies_to_a_message_that_has_gone(discord, held):
    for number, table_is in enumerate(["buried", "deleted"]):
        friends = HeldFriends(held, number, target=0, **{"turn-time": 3600})
        await friends.deal()
        # The other hand's token expires, so its turn is mentioned as soon as the table changes.
        await held.pass_time(14 * 60)
        await friends.press(friends.on_turn, friends.table, "My hand")
        await held.pass_time(2 * 60)
        first, person = friends.table, friends.on_turn
        if table_is == "buried":
            discord.chat(friends.channel_id)
        else:
            del friends.messages[first.id]
        while label := friends.next_press(person):
            await friends.press(person, friends.hand(person), label)
        await held.pass_time(1)
        assert friends.table.id != first.id
        assert f"<@{friends.on_turn}>" in friends.mentions[-1].content
        assert not discord.stray_replies


async def test_a_slow_commands_table_is_a_follow_up_only_if_the_channel_refuses(
    discord, patient_bot
):
    async def start_slowly(friends, permissions):
        with closing(sqlite3.connect(patient_bot.database, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            starting = asyncio.create_task(friends.step())
            await until(lambda: friends.presses and friends.presses[0].seconds)
            discord.channels[friends.channel_id].permissions = permissions
        await starting
        await until(lambda: friends.table)
        await friends.move()

    await start_slowly(Friends(discord, 0), MAY_PLAY)
    assert not discord.stray_replies
    await start_slowly(friends := Friends(discord, 1), MAY_PLAY ^ SEND)
    assert discord.stray_replies == [friends.table]
