"""`crazy-eights status` exits with 0 only when people can play."""

import json
import os
import signal
import sqlite3
import time
from contextlib import closing
from importlib.metadata import version

import pytest

from bot.operating.monitor import PROBE_SECONDS, REPORT_SECONDS
from bot.operating.status import STALE_SECONDS
from tests.loopback.friends import HeldFriends
from tests.loopback.process import HeldProcess, until
from tests.loopback.server import Refusal

GUILD = 1 << 23


@pytest.fixture
def watched(launch):
    """A bot, not started yet, that reports as often as it does in production."""
    return launch(HeldProcess, LOOPBACK_MONITOR_SECONDS="")


@pytest.fixture
def status(launch, watched):
    async def ask(later=0):
        """Run `status` with no token, at the bot's time. Returns its JSON and its text."""
        asking = launch(DISCORD_TOKEN="", LOOPBACK_WALL_CLOCK=str(watched.now + later))
        code = await asking.run("status", "--json")
        found, asking.log = json.loads(asking.log), ""
        assert await asking.run("status") == code
        assert (code, found["can_play"]) in ((0, True), (1, False))
        assert all(problem in asking.log for problem in found["problems"])
        return found | {"text": asking.log}

    return ask


def cannot_play(found, why):
    return not found["can_play"] and why in " ".join(found["problems"])


async def test_a_healthy_bot_and_its_servers_are_described(discord, watched, status):
    await watched.start()
    for number in range(2):
        await HeldFriends(watched, number, target=0).play_out()
    watched.write("UPDATE matches SET ended_at = ended_at - 8 * 86400 WHERE serial = 1")
    await HeldFriends(watched, 2).deal()
    await watched.pass_time(REPORT_SECONDS)
    calls = len(discord.calls)
    found = await status()
    assert len(discord.calls) == calls
    for fact in ("can_play", "running", "connected", "commands_up", "pictures_up"):
        assert found[fact] is True
    assert found["version"] == version("crazy-eights-bot")
    assert found["started_at"] <= found["connected_since"] < found["last_heard_at"]
    assert found["last_fault"] is None
    [server] = found["servers"]
    assert server == {
        "id": str(GUILD),
        "name": "Friends",
        "membership": "present",
        "open_tables": 1,
        "matches_this_week": 1,
        "erase_at": None,
    }
    assert found["text"].splitlines()[-1].split() == [str(GUILD), "1", "1", "Friends"]


async def test_a_ban_and_unavailable_servers_are_named(discord, watched, status):
    await watched.start()
    for number in range(2):
        await HeldFriends(watched, number, guild_id=GUILD + number).deal()
    await discord.gateway.lose_server(GUILD)
    await watched.pass_time(REPORT_SECONDS + 1)
    found = await status()
    assert found["can_play"]
    assert "its clocks are held" in found["text"]
    await discord.gateway.lose_server(GUILD + 1)
    await watched.pass_time(REPORT_SECONDS + 1)
    assert cannot_play(await status(), "Every server")

    discord.banned = True
    await watched.pass_time(PROBE_SECONDS + REPORT_SECONDS)
    assert cannot_play(await status(), "has banned")
    discord.banned = False
    await discord.gateway.regain_server(GUILD)
    await watched.pass_time(PROBE_SECONDS + REPORT_SECONDS)
    assert (await status())["can_play"]


async def test_a_server_that_arrives_after_the_connection_counts_at_once(discord, watched, status):
    """At each start, Discord lists every server as unavailable and then sends them one by one."""
    await watched.start()
    await HeldFriends(watched, 0).step()
    await watched.stop()
    discord.gateway.unavailable.add(GUILD)
    await watched.start()
    await discord.gateway.regain_server(GUILD)
    await watched.pass_time(1)
    assert (await status())["problems"] == []


async def test_a_bot_that_never_ran_was_killed_or_has_stopped(watched, status, tmp_path):
    assert cannot_play(await status(), "No bot is running")
    assert not list(tmp_path.iterdir())
    await watched.start()
    await watched.kill()
    assert cannot_play(await status(), "did not shut down cleanly")
    await watched.start()
    assert (await status())["can_play"]
    assert await watched.stop() == 0
    found = await status()
    assert (found["running"], found["problems"]) == (False, ["The bot is not running."])


async def test_a_hung_bot(watched, status):
    await watched.start()
    os.kill(watched.child.pid, signal.SIGSTOP)
    found = await status(later=STALE_SECONDS + 1)
    assert found["running"]
    assert cannot_play(found, "hung")


async def test_a_lost_gateway(discord, watched, status):
    await watched.start()
    await discord.gateway.go_down()
    await until(lambda: not discord.gateway.sessions)
    await watched.pass_time(1)
    assert cannot_play(await status(), "not connected")


@pytest.mark.parametrize(("code", "why"), [(503, "API is not answering"), (401, "failed: 401")])
async def test_an_api_that_fails_while_nobody_plays(discord, watched, status, code, why):
    async def fail(call, carry_out):
        raise Refusal(code)

    await watched.start()
    discord.fault = fail
    await watched.pass_time(PROBE_SECONDS + REPORT_SECONDS)
    assert cannot_play(await status(), why)
    discord.fault = None
    await watched.pass_time(PROBE_SECONDS)
    found = await status()
    assert found["can_play"]
    assert str(code) in found["last_fault"]["message"]


async def test_refused_commands_stop_play_but_refused_pictures_do_not(discord, watched, status):
    async def refuse(call, carry_out):
        if call.method in methods and call.kind == "applications":
            raise Refusal(403)
        return carry_out()

    discord.fault, methods = refuse, {"PUT", "POST"}
    await watched.start()
    assert cannot_play(await status(), "commands are not registered")
    methods.remove("PUT")
    await watched.pass_time(15 * 60)
    found = await status()
    assert (found["can_play"], found["pictures_up"]) == (True, False)

    await watched.stop()
    methods.add("PUT")
    await watched.start()
    assert (await status())["can_play"]  # with the commands of the earlier start


@pytest.mark.parametrize(("http", "code"), [(400, 50035), (404, 10062)])
async def test_every_answer_is_refused_while_all_else_is_well(discord, watched, status, http, code):
    async def refuse(call, carry_out):
        if call.kind == "interactions":
            raise Refusal(http, code)
        return carry_out()

    async def status_after(commands):
        for _ in range(commands):
            await friends.command(friends.people[0], "help")
        await watched.pass_time(PROBE_SECONDS + REPORT_SECONDS)
        return await status()

    await watched.start()
    friends = HeldFriends(watched, 0)
    discord.fault = refuse
    assert (await status_after(2))["can_play"]
    assert cannot_play(await status_after(1), f"last 3 commands and presses: {http} (code {code})")
    discord.fault = None
    assert (await status_after(1))["can_play"]


async def test_answers_lost_in_an_outage_do_not_count_once_it_is_over(discord, watched, status):
    await watched.start()
    friends = HeldFriends(watched, 0)
    discord.banned = True
    for _ in range(3):
        await friends.command(friends.people[0], "help")
    discord.banned = False
    await watched.pass_time(PROBE_SECONDS + REPORT_SECONDS)
    assert (await status())["can_play"]


async def test_an_endpoint_url_that_takes_the_presses_away(discord, watched, status):
    async def with_url(call, carry_out):
        return {**carry_out(), "interactions_endpoint_url": "https://example.invalid"}

    await watched.start()
    discord.fault = with_url
    await watched.pass_time(PROBE_SECONDS)
    assert cannot_play(await status(), "Interactions Endpoint URL")


async def test_a_locked_database_and_then_a_deleted_one(watched, status):
    await watched.start()
    with closing(sqlite3.connect(watched.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        await watched.pass_time(REPORT_SECONDS)
        assert cannot_play(await status(), "locked")
    await watched.pass_time(REPORT_SECONDS)
    assert (await status())["can_play"]
    watched.database.unlink()
    assert cannot_play(await status(), "There is no database")
    await watched.pass_time(REPORT_SECONDS)
    assert "deleted or replaced" in (await status())["last_fault"]["message"]


async def test_servers_that_are_down_missing_or_gone_are_listed(discord, watched, status):
    down, missing, gone, well = (n << 22 for n in (3, 4, 5, 6))
    await watched.start()
    for number, guild_id in enumerate((down, missing, gone, well)):
        await HeldFriends(watched, number, guild_id=guild_id).step()
    await watched.stop()
    del discord.gateway.guilds[missing]
    await watched.start()
    await discord.gateway.send(down, "GUILD_DELETE", {"id": str(down), "unavailable": True})
    await discord.gateway.remove_bot(gone)
    await until(lambda: "Left server" in watched.log)
    date = time.strftime("%Y-%m-%d", time.gmtime(watched.now + 30 * 86400))
    await watched.pass_time(REPORT_SECONDS)
    found = await status()
    assert found["can_play"]
    memberships = [each["membership"] for each in found["servers"]]
    assert memberships == ["unavailable", "absent", "removed", "present"]
    assert f"to be erased at {date}" in found["text"]
