"""The bot waits for an unreachable Discord, and keeps within the day's logins."""

import socket

import pytest

from tests import spoiling
from tests.loopback.friends import HeldFriends
from tests.loopback.process import HeldProcess, until
from tests.loopback.server import Refusal

HOUR = 3600


async def down(call, carry_out):
    raise Refusal(503)


async def start_waiting(held):
    before = len(held.log)
    await held.spawn("run")
    await until(lambda: "WARNING" in held.log[before:] or not held.running)


@pytest.mark.parametrize("trouble", ["api", "ban", "logins"])
async def test_a_start_waits_for_discord_and_the_wait_costs_no_turn(discord, held, launch, trouble):
    await (friends := HeldFriends(held, 0, target=0, **{"turn-time": 90})).deal()
    await held.stop()
    discord.fault = down if trouble == "api" else None
    discord.banned = trouble == "ban"
    if trouble == "logins":
        discord.logins.update(remaining=0, reset_after=1000 * HOUR)
    await start_waiting(held)
    await held.pass_time(600)
    assert await held.stop() == 0

    discord.calls.clear()
    await start_waiting(held)
    await held.pass_time(HOUR - 10)
    assert held.running
    assert not discord.gateway.sessions
    assert len(discord.calls) < 70
    status = launch(LOOPBACK_WALL_CLOCK=str(held.now - HOUR + 10))  # when it last reported
    assert await status.run("status") == 1
    assert "It keeps trying by itself" in status.log

    discord.fault, discord.banned = None, False
    await held.pass_time_until(lambda: discord.gateway.sessions, most=70)
    await held.pass_time(5)
    assert not held.read("SELECT 1 FROM moves")
    assert 75 < friends.deadline - held.now <= 91
    await held.pass_time(91)
    assert held.read("SELECT 1 FROM moves")


@pytest.mark.parametrize("path", ["/users/@me", "/oauth2/applications/@me", "/gateway/bot"])
async def test_a_start_outlasts_a_discord_that_drops_after_its_first_answers(discord, held, path):
    await (friends := HeldFriends(held, 0, target=0, **{"turn-time": 90})).deal()
    await held.stop()
    discord.calls.clear()

    async def answer_once(call, carry_out):
        if call.path == path and sum(each.path == path for each in discord.calls) > 1:
            raise Refusal(503)
        return carry_out()

    discord.fault = answer_once
    await start_waiting(held)
    await held.pass_time(600)
    discord.fault = None
    await held.pass_time_until(lambda: discord.gateway.sessions, most=70)
    await held.pass_time(5)
    assert not held.read("SELECT 1 FROM moves")
    await friends.play_out()
    assert "ERROR" not in held.log


async def test_a_first_start_waits_at_a_closed_port_and_says_so_once(launch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        held = launch(HeldProcess, LOOPBACK_REST=f"http://127.0.0.1:{closed.getsockname()[1]}")
        await start_waiting(held)
        await held.pass_time(HOUR)
        assert held.log.count("Cannot reach Discord") == 1
        assert await held.stop() == 0


async def test_a_bad_token_ends_the_wait(discord, launch, tmp_path):
    path = spoiling.sound_file(tmp_path)
    held = launch(HeldProcess, DISCORD_TOKEN="wrong-secret", DATABASE_PATH=path.name)
    discord.fault = down
    await start_waiting(held)
    await held.pass_time(600)
    discord.fault = None
    await held.pass_time(70)
    assert await held.wait() == 1
    assert "Reset Token" in held.log


async def test_the_second_half_of_the_logins_is_spread_over_the_day(discord, launch):
    discord.logins.update(remaining=120, reset_after=10 * HOUR * 1000)
    held = launch(HeldProcess)
    await start_waiting(held)
    await held.pass_time(359)
    assert not discord.gateway.sessions
    await held.pass_time_until(lambda: discord.gateway.sessions, most=30)
    assert "only 120 more logins today, so the bot waits 360 s" in held.log


async def test_a_running_bot_that_must_log_in_again_waits_too(discord, held):
    discord.logins.update(remaining=5, reset_after=600_000)
    [session] = discord.gateway.sessions.values()
    await session.socket.send_json({"op": 9, "d": False})  # the session is no longer valid
    await held.pass_time_until(lambda: not discord.gateway.sessions)
    await held.pass_time(590)
    assert not discord.gateway.sessions
    await held.pass_time_until(lambda: discord.gateway.sessions, most=1200, step=5)
