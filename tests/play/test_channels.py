"""What the channel can do to a table: bury it, forbid it, or vanish."""

import discord
import pytest
from simcord.builders import ChannelHandle

from tests.rigging import rig

QUICK = rig("3♥", "K♣", top="9♥", stock="K♠")


def move_to_a_thread(club):
    thread = club.env.backend.create_thread(club.channel.id, "side game", club.ann.id)
    club.channel = ChannelHandle(club.env, club.guild, thread)


async def test_the_bots_own_messages_do_not_bury_the_table(club):
    await club.deal(QUICK)
    table = club.table
    await club.wait(20)
    await club.command(club.cy, "rules")
    await club.tap(club.ann, "3♥")
    await club.press(club.ann, club.table, "Next hand")
    assert club.table.id == table.id


async def test_an_old_table_that_could_not_be_deleted_retires_when_pressed(club):
    await club.deal(QUICK)
    old = club.table
    club.env.inject_error("DELETE", "*", status=403, code=50013, times=None)
    await club.command(club.ann, "table")
    assert "K♣" in (await club.press(club.bob, old, "My hand")).buttons
    assert ["has moved" in seen for seen in club.public()] == [True, False]


async def test_a_deleted_table_message_is_posted_again(club):
    await club.deal(QUICK)
    await club.mod.delete(club.channel.history()[0])
    await club.tap(club.ann, "3♥")
    [table] = club.public()
    assert "Ann went out" in table


async def test_a_match_is_played_in_a_thread(club):
    move_to_a_thread(club)
    await club.begin(target=0)
    await club.play_out()
    assert "wins!" in club.table


@pytest.mark.parametrize("gone", ["channel", "thread", "thread's parent", "server"])
async def test_a_table_is_freed_when_its_place_is_gone(club, gone):
    parent = club.channel
    if "thread" in gone:
        move_to_a_thread(club)
    await club.begin()
    if gone == "server":
        club.env.backend.remove_guild(club.guild.id)
    else:
        club.env.backend.delete_channel(parent.id if "parent" in gone else club.channel.id)
    await club.env.settle()
    assert await club.db.read("SELECT * FROM tables") == []
    assert len(club.env.bot.services.tables) == 0


@pytest.mark.parametrize(
    ("denied", "in_thread", "named"),
    [
        ("view_channel", False, "View Channel"),
        ("send_messages", False, "Send Messages"),
        ("send_messages_in_threads", True, "Send Messages in Threads"),
    ],
)
async def test_start_names_a_missing_permission(club, denied, in_thread, named):
    barred = {club.guild.me: discord.PermissionOverwrite(**{denied: False})}
    club.channel = club.guild.create_text_channel("quiet", overwrites=barred)
    if in_thread:
        move_to_a_thread(club)
    assert f"I need {named}" in await club.command(club.ann, "start")
    assert not club.state


async def test_no_privileged_intent_is_asked_for(club):
    assert club.env.bot.intents == discord.Intents(guilds=True)


async def test_a_buried_table_that_cannot_be_reposted_is_edited_in_place(club):
    await club.deal(QUICK)
    await club.cy.send(club.channel, "nice")
    for route in ("*/messages", "/webhooks/*"):
        club.env.inject_error("POST", route, status=403, code=50013, times=None)
    await club.tap(club.ann, "3♥")
    assert "Ann went out" in club.table


async def test_an_hour_old_table_that_no_token_reaches_is_reposted_for_a_result(club):
    await club.deal(QUICK, **{"turn-time": 7200})
    old = club.table
    await club.wait(3700)
    await club.tap(club.ann, "3♥")
    assert club.table.id > old.id


async def test_the_final_standings_outlast_an_outage(club):
    await club.deal(QUICK, target=0)
    club.env.inject_error("PATCH", "*", status=503, times=None)
    await club.tap(club.ann, "3♥")
    await club.wait(600)
    club.env.backend.faults.clear()
    await club.wait(1800)
    assert "Ann wins!" in club.table
