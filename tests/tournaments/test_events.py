"""A long sign-up in the server's Events."""

import discord

from tests.play.crowning import edit_role, first_seat_wins, start
from tests.tournaments.nights import events

LONG = {"starts-in": 61}


async def nights_page(club):
    return await club.press(club.mod, await club.command(club.mod, "settings"), "Game nights")


async def cancel(club):
    question = await club.press(club.ann, club.table, "Cancel")
    await club.press(club.ann, question, "Cancel tournament")


async def test_only_a_long_sign_up_has_an_event_and_cancelling_deletes_no_other(club):
    await club.command(club.ann, "tournament")
    assert not events(club)
    await cancel(club)
    channel = f"https://discord.com/channels/{club.guild.id}/{club.channel.id}"
    theirs = club.env.backend.create_scheduled_event(
        club.guild.id,
        name="Quiz",
        entity_type=3,
        scheduled_start_time="2100-01-01T00:00:00+00:00",
        creator_id=club.mod.id,
        entity_metadata={"location": channel},
    )
    await club.command(club.ann, "tournament", name="Cup", **LONG)
    _, ours = events(club)
    assert (ours.name, ours.entity_metadata) == ("Cup", {"location": f"{channel}/{club.table.id}"})
    calls = len(club.calls())
    await club.press(club.bob, club.table, "Join")
    assert not [call for call in club.calls()[calls:] if "events" in call.path]
    await cancel(club)
    assert events(club) == [theirs]


async def test_the_event_begins_with_an_early_start_and_goes_at_the_end(club):
    await start(club, club.people[:4], **LONG)
    [event] = events(club)
    assert event.status == discord.EventStatus.active.value
    assert event.entity_metadata["location"].endswith(f"/{club.table.id}")
    await first_seat_wins(club, club.threads()[0])
    assert not events(club)


async def test_a_channel_that_not_everyone_sees_has_no_event(club):
    hidden = {club.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    for who in (club.ann, club.env.bot.user):
        hidden[who] = discord.PermissionOverwrite(view_channel=True)
    with club.inside(club.guild.create_text_channel("staff", overwrites=hidden)):
        assert "Join" in (await club.command(club.ann, "tournament", **LONG)).buttons
    assert not events(club)


async def test_the_event_goes_when_its_channel_is_hidden(club):
    await club.command(club.ann, "tournament", **LONG)
    assert events(club)
    channel = club.env.bot.get_channel(club.channel.id)
    await channel.set_permissions(channel.guild.me, view_channel=True)
    await channel.set_permissions(channel.guild.default_role, view_channel=False)
    await club.wait(1)
    assert not events(club)


async def test_without_the_permission_nothing_is_tried_and_the_settings_say_so(club):
    assert "Create Events" not in await nights_page(club)
    own_role = club.env.bot.get_guild(club.guild.id).me.top_role
    allowed = own_role.permissions & ~discord.Permissions(create_events=True)
    await edit_role(club, own_role.id, permissions=allowed.value)
    assert "Join" in (await club.command(club.ann, "tournament", **LONG)).buttons
    assert not [call for call in club.calls() if "events" in call.path]
    assert "With Create Events" in await nights_page(club)
