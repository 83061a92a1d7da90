"""Time in which people could not play costs them nothing, and the bot comes back whole."""

import pytest

from bot.live.downtime import NOTE_SECONDS
from tests.loopback.friends import HeldFriends
from tests.loopback.process import HeldProcess
from tests.loopback.server import Refusal
from tests.loopback.tournament import Field

HOUR, DAY = 3600, 24 * 3600


async def dealt(held, number=0, seconds=90, **options):
    friends = HeldFriends(held, number, **{"target": 0, "turn-time": seconds, **options})
    await friends.deal()
    return friends


def moves(held, friends):
    table_id = friends.presses[0].id
    return held.read(f"SELECT count(*) FROM moves WHERE table_id = {table_id}")[0][0]


async def unavailable(call, carry_out):
    raise Refusal(503)


async def test_channel_calls_resume_after_a_long_global_rate_limit(discord, held):
    async def limit_once(call, carry_out):
        if call.kind != "channels":
            return carry_out()
        discord.fault = None
        raise Refusal(429, retry_after=35, **{"global": True})

    friends = await dealt(held)
    discord.fault = limit_once
    del friends.messages[friends.table.id]
    await friends.draw()
    await held.pass_time(34)
    assert not friends.table
    await held.pass_time(2)
    assert friends.table


async def test_the_clock_plays_for_nobody_while_the_api_is_down(discord, held):
    friends = await dealt(held, seconds=30)
    await held.pass_time(1)
    discord.fault = unavailable
    await held.pass_time(100)
    discord.fault = None
    await held.pass_time(6)
    assert moves(held, friends) == 0
    assert 0 < friends.deadline - held.now <= 30

    await held.pass_time(friends.deadline - held.now + 1)
    assert moves(held, friends) == 1


async def test_a_result_from_the_start_of_a_long_outage_is_shown_at_its_end(discord, held):
    friends = await dealt(held)

    async def down_from_the_result(call, carry_out):
        if held.read("SELECT 1 FROM matches"):
            raise Refusal(503)
        return carry_out()

    discord.fault = down_from_the_result
    while not held.read("SELECT 1 FROM matches"):
        await friends.step()
    await held.pass_time(45 * 60)  # longer than its retries last
    assert not friends.finished
    discord.fault = None
    await held.pass_time(6)
    assert friends.finished
    assert not held.read("SELECT 1 FROM tables")


async def test_the_time_that_the_gateway_was_down_is_given_back(discord, held):
    friends = await dealt(held)
    await held.pass_time(10)
    await discord.gateway.go_down()
    await held.pass_time(85)
    discord.gateway.down = False
    await held.pass_time_until(lambda: discord.gateway.sessions)
    await held.settle()
    assert moves(held, friends) == 0
    assert friends.deadline - held.now == pytest.approx(80, abs=3)

    await held.pass_time(85)
    assert moves(held, friends) == 1


async def test_a_ban_holds_the_clocks_and_is_not_prolonged(discord, held):
    tables = [await dealt(held, number, seconds=30) for number in range(3)]
    await held.pass_time(1)
    discord.banned = True
    await held.pass_time(25)
    discord.calls.clear()
    for _ in range(10):
        await tables[0].command(tables[0].on_turn, "hand")
        await held.pass_time(60)
    assert not held.read("SELECT 1 FROM moves")
    assert 0 < len(discord.calls) <= 10

    discord.banned = False
    await held.pass_time_until(lambda: tables[0].deadline > held.now, most=61)
    assert not held.read("SELECT 1 FROM moves")
    await held.pass_time(30)
    assert [moves(held, friends) for friends in tables] == [1, 1, 1]


@pytest.mark.parametrize("restart", [False, True])
async def test_only_an_unavailable_servers_clocks_are_held(discord, held, restart):
    friends, others = await dealt(held), await dealt(held, 1, guild_id=1 << 24)
    await held.pass_time(10)
    await discord.gateway.lose_server(friends.guild_id)
    await held.pass_time(2 * NOTE_SECONDS)
    if restart:
        await held.stop()
        await held.start()
    await held.pass_time(100)
    assert moves(held, friends) == 0
    assert moves(held, others) > 0

    await discord.gateway.regain_server(friends.guild_id)
    await held.pass_time(1)
    assert 78 <= friends.deadline - held.now <= 90
    await held.pass_time(90)
    assert moves(held, friends) == 1


async def test_an_unavailable_server_with_no_game_changes_nothing_for_others(discord, held):
    idle, friends = HeldFriends(held, 1, guild_id=1 << 24), await dealt(held, seconds=HOUR)
    await discord.gateway.lose_server(idle.guild_id)
    await held.pass_time(1000)
    await held.stop()
    await held.start()
    assert friends.deadline - held.now == pytest.approx(HOUR - 1000, abs=5)


async def test_a_silent_gateway_is_an_outage_since_it_was_last_heard(discord, launch):
    held = await launch(HeldProcess, LOOPBACK_SILENT_GATEWAY="1").start()
    friends = await dealt(held)
    [session] = discord.gateway.sessions.values()
    session.resuming = True
    await held.pass_time_until(lambda: discord.gateway.resumes)
    await held.pass_time(1)
    assert friends.deadline - held.now == pytest.approx(90, abs=4)


async def test_no_turn_runs_out_while_the_gateway_is_silent(discord, launch):
    held = await launch(HeldProcess, LOOPBACK_SILENT_GATEWAY="1").start()
    friends = await dealt(held, seconds=30)
    discord.gateway.silent = True
    await held.pass_time(45)
    assert moves(held, friends) == 0

    discord.gateway.silent = False
    await discord.gateway.ask_to_reconnect()
    await held.pass_time_until(lambda: discord.gateway.resumes)
    await held.pass_time(1)
    assert friends.deadline - held.now == pytest.approx(30, abs=4)
    # A gateway that is only quiet answers when it is asked, and then the turn does run out.
    await held.pass_time_until(lambda: moves(held, friends), most=35)


async def test_a_paused_match_counts_only_the_time_that_the_bot_was_up(held):
    friends = await dealt(held, size=1, computers=1)
    await held.pass_time_until(lambda: "Paused" in friends.table.words, step=30)
    await held.pass_time(10 * HOUR)
    left = friends.deadline - held.now

    await held.stop()
    await held.pass_time(DAY)
    await held.start()
    assert friends.deadline - held.now == pytest.approx(left, abs=5)

    # A kill loses the time since the last note of uptime, which is in the player's favour.
    await held.pass_time(10 * HOUR)
    await held.kill()
    await held.pass_time(DAY)
    await held.start()
    assert left - 10 * HOUR - 10 <= friends.deadline - held.now <= left - 9 * HOUR

    await held.pass_time(friends.deadline - held.now + 1)
    assert "Nobody came back" in friends.table.words


async def test_a_sign_up_counts_only_the_time_that_the_bot_was_up(held):
    field = Field(held, 0, 3, **{"starts-in": 30})
    await field.sign_up()
    await held.pass_time(600)
    left = field.deadline - held.now
    await held.stop()
    await held.pass_time(HOUR)
    await held.start()
    assert field.deadline - held.now == pytest.approx(left, abs=5)


async def test_a_step_of_the_system_clock_neither_shortens_nor_lengthens_a_turn(held):
    for number, step in enumerate([HOUR, -HOUR]):
        friends = await dealt(held, number)
        await held.pass_time(5)
        await held.step_system_clock(step)
        await friends.draw()
        await held.pass_time(83)
        assert moves(held, friends) == 1
        await held.pass_time(4)
        assert moves(held, friends) == 2


async def test_a_mention_that_fails_is_sent_again_and_only_once(discord, held):
    async def fail_once(call, carry_out):
        if call.method != "POST":
            return carry_out()
        discord.fault = None
        raise Refusal(*refusal)

    for number, refusal in enumerate([(404, 10015), (503,)]):  # noqa: B007 (read above)
        friends = await dealt(held, number, seconds=500)
        await held.pass_time(19)
        discord.fault = fail_once
        await held.pass_time(10)
        assert not discord.fault
        [mention] = friends.mentions
        assert mention.content == f"<@{friends.on_turn}>, it's your turn in Crazy Eights."


async def test_the_tables_played_most_recently_wake_first(discord, held):
    tables = [await dealt(held, number) for number in range(12)]
    played = tables[1::2] + tables[::2]
    for friends in played:
        await held.pass_time(1)
        await friends.draw()
    await held.kill()
    discord.calls.clear()
    await held.start()
    edited = {int(call.path.split("/")[2]) for call in discord.calls if call.kind == "channels"}
    assert edited == {friends.channel_id for friends in played[-5:]}
