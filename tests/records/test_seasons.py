"""Seasons that turn by themselves."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.store import servers
from tests.play.scenes import beat

DAY = 24 * 3600


async def more_settings(club):
    return await club.press(club.mod, await club.command(club.mod, "settings"), "More settings")


async def turn_every(club, months):
    """Choose the length, and return when the page says that the season ends."""
    page = await club.choose(club.mod, await more_settings(club), "length", str(months))
    ends = re.search(r"ends <t:(\d+)", page.words)
    return ends and int(ends[1])


async def wait_until(club, moment):
    await club.wait(moment - club.env.now().timestamp())


async def season(club):
    return int(re.search(r"Season (\d+)", (await club.command(club.ann, "leaderboard")).words)[1])


def closing_posts(club):
    return [each.words for each in club.public() if re.search(r"Season \d+ is over", each.words)]


async def set_zone(club, zone):
    await servers.choose(club.env.bot.services.db, club.guild.id, "time_zone", zone)


@pytest.mark.parametrize(("months", "zone"), [(1, None), (3, "Asia/Kathmandu")])
async def test_a_season_turns_at_the_servers_midnight_and_its_end_is_posted(club, months, zone):
    await set_zone(club, zone)
    await beat(club, club.ann, club.bob)
    ends = await turn_every(club, months)
    local = datetime.fromtimestamp(ends, ZoneInfo(zone or "UTC"))
    assert (f"{local:%d %H:%M}", (local.month - 1) % months) == ("01 00:00", 0)
    assert timedelta() < local - club.env.now() <= timedelta(days=31 * months)
    assert f"resets <t:{ends}" in await club.command(club.ann, "leaderboard")
    await club.restart()
    await wait_until(club, ends - 60)
    assert (await season(club), closing_posts(club)) == (1, [])
    await club.wait(65)
    await club.restart()
    [post] = closing_posts(club)
    assert "1. Ann" in post
    assert await season(club) == 2
    await club.wait(31 * months * DAY + 60)
    assert (await season(club), closing_posts(club)) == (3, [post])  # nobody played in the second


async def test_a_closing_post_that_discord_could_not_take_is_sent_later(club):
    await beat(club, club.ann, club.bob)
    ends = await turn_every(club, 1)
    await wait_until(club, ends - 5)
    club.env.inject_error("POST", "/channels/*/messages", status=503, times=1)
    await club.wait(10)
    assert (await season(club), closing_posts(club)) == (2, [])
    await club.wait(15 * 60)
    assert len(closing_posts(club)) == 1


async def test_a_long_outage_turns_the_season_once(club):
    await beat(club, club.ann, club.bob)
    await turn_every(club, 1)
    # As if the bot had been off since before that day.
    await club.env.bot.services.db.write("UPDATE servers SET next_season_on = '2020-02-01'", ())
    await club.restart()
    await club.restart()
    assert (await season(club), len(closing_posts(club))) == (2, 1)


async def test_the_turn_follows_a_new_time_zone_and_a_manager_can_switch_it_off(club):
    ends = await turn_every(club, 3)
    await wait_until(club, ends + 5)
    ends = await turn_every(club, 1)
    await wait_until(club, ends - 10 * 3600)
    await set_zone(club, "Asia/Tokyo")
    await club.wait(3600 + 5)
    assert await season(club) == 3
    assert "Manage Server" in await club.choose(club.ann, await more_settings(club), "length", "3")
    assert await turn_every(club, 0) is None
    await club.wait(40 * DAY)
    assert await season(club) == 3
