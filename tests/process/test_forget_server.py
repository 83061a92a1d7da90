"""Erasing a server: on the operator's order, and 30 days after it removes the bot."""

import asyncio
import shutil

import pytest

from tests.loopback.audit import audit
from tests.loopback.friends import Friends, HeldFriends
from tests.loopback.process import HeldProcess, until
from tests.loopback.tournament import Field

DOOMED, SPARED = 812345678901234567, 923456789012345678
DAY = 24 * 3600


def traces(bot, *numbers):
    """Those of the ids that are anywhere in the database's files, as numbers or as text."""
    files = (bot.database, bot.database.with_suffix(".db-wal"))
    stored = b"".join(file.read_bytes() for file in files if file.exists())
    return [n for n in numbers if n.to_bytes(8) in stored or str(n).encode() in stored]


def servers_with_matches(bot):
    return {guild_id for (guild_id,) in bot.read("SELECT guild_id FROM matches")}


@pytest.mark.parametrize("running", [True, False])
async def test_a_server_is_erased_without_trace_and_others_play_on(discord, launch, running):
    bot = await launch(LOOPBACK_MONITOR_SECONDS="0.2").start()
    over, open_ = (Friends(discord, n, guild_id=DOOMED, target=0) for n in range(2))
    spared = Friends(discord, 2, guild_id=SPARED, target=0)
    await over.play_out()
    await open_.move()
    await spared.move()
    bot.write(f"CREATE TABLE added_later (guild_id); INSERT INTO added_later VALUES ({DOOMED})")
    if not running:
        await bot.kill()
    assert traces(bot, DOOMED, SPARED) == [DOOMED, SPARED]

    forget = launch()
    assert await forget.run("forget-server", str(DOOMED), "--yes") == 0
    erased, _, copy = forget.log.splitlines()
    assert erased == f"Erased server {DOOMED}."
    assert ".daily-" in copy
    assert traces(bot, DOOMED, SPARED) == [SPARED]
    assert f"P{over.people[0]}".encode() not in bot.database.read_bytes()
    if not running:
        await bot.start()
    assert "/eights start" in (await open_.command(open_.people[0], "hand")).words
    await spared.play_out()
    audit(bot, [spared])
    await bot.stop()
    assert traces(bot, DOOMED) == []


async def test_a_tournament_under_way_is_erased_and_does_not_come_back(launch):
    held = await launch(HeldProcess, LOOPBACK_MONITOR_SECONDS="").start()
    field = Field(held, 0, 4)
    await field.sign_up()
    await field.start()
    while not held.read("SELECT 1 FROM moves"):
        await field.step()
    [(guild_id,)] = held.read("SELECT guild_id FROM tournaments")
    forgetting = asyncio.create_task(launch().run("forget-server", str(guild_id), "--yes"))
    await until(lambda: held.read("SELECT 1 FROM server_erasures"))
    await held.pass_time(10)
    assert await forgetting == 0
    await held.pass_time(900)
    again = launch()
    assert await again.run("forget-server", str(guild_id), "--yes") == 1
    assert "Nothing is stored" in again.log


async def test_it_asks_first_and_refuses_what_is_no_stored_id(held, launch):
    await HeldFriends(held, 0, guild_id=DOOMED, target=0).play_out()
    await held.stop()
    for wrong, code in (("friends", 2), ("0", 2), (str(2**63), 2), (str(SPARED), 1)):
        assert await launch().run("forget-server", wrong, "--yes") == code
    for answer, code, left in ((b"n\n", 1, {DOOMED}), (b"y\n", 0, set())):
        asking = launch()
        await asking.spawn("forget-server", str(DOOMED))
        asking.child.stdin.write(answer)
        assert await asking.wait() == code
        assert "Matches: 1." in asking.log
        assert servers_with_matches(held) == left


async def test_copies_beside_the_database_are_named_and_left_alone(held, launch, tmp_path):
    await HeldFriends(held, 0, guild_id=DOOMED).deal()
    await held.stop()
    assert await launch().run("backup", str(held.database.parent)) == 0
    copies = list(tmp_path.glob("*.backup-*"))
    copies += tmp_path.glob("*.daily-*")
    for suffix in ("schema-2", "rescued-1800000000"):
        copies.append(shutil.copy(copies[0], tmp_path / f"{held.database.name}.{suffix}"))
    forget = launch()
    assert await forget.run("forget-server", str(DOOMED), "--yes") == 0
    assert forget.log.splitlines()[2:] == [f"  {copy}" for copy in sorted(copies)]
    assert all(copy.exists() for copy in copies)


async def test_an_order_that_a_hung_bot_missed_is_obeyed_at_its_next_start(held, launch):
    await HeldFriends(held, 0, guild_id=DOOMED, target=0).play_out()
    forget = launch(program="tests.loopback.impatient:main")
    assert await forget.run("forget-server", str(DOOMED), "--yes") == 75
    assert "The order is saved" in forget.log
    await held.kill()
    await held.start()
    assert servers_with_matches(held) == set()


async def test_only_a_removal_that_lasts_30_days_erases(discord, held):
    gateway = discord.gateway
    gone, back, back_unheard, down, missing = everyone = [DOOMED + (n << 22) for n in range(5)]
    for number, guild_id in enumerate(everyone):
        await HeldFriends(held, number, guild_id=guild_id, target=0).play_out()
    channels = {each: await gateway.remove_bot(each) for each in (gone, back, back_unheard)}
    await gateway.send(down, "GUILD_DELETE", {"id": str(down), "unavailable": True})
    await until(lambda: len(held.read("SELECT 1 FROM server_erasures")) == 3)
    assert f"Left server {gone}." in held.log

    await held.step_system_clock(28.5 * DAY)
    await held.pass_time(DAY)
    await gateway.invite_bot(back, channels[back])
    await until(lambda: f"Server {back} has the bot back" in held.log)
    assert f"Joined server {back}." in held.log
    assert servers_with_matches(held) == set(everyone)

    await held.stop()
    gateway.guilds[back_unheard] = channels[back_unheard]
    del gateway.guilds[missing]
    held.now += DAY
    await held.start()
    assert traces(held, *everyone) == everyone[1:]
    await held.step_system_clock(60 * DAY)
    await held.pass_time(DAY)
    assert servers_with_matches(held) == set(everyone[1:])


async def test_a_server_that_left_while_the_bot_was_off_is_erased_after_a_year(discord, held):
    gone, back, stayed = everyone = [DOOMED + (n << 22) for n in range(3)]
    for number, guild_id in enumerate(everyone):
        await HeldFriends(held, number, guild_id=guild_id, target=0).play_out()
    await held.stop()
    channels = {each: discord.gateway.guilds.pop(each) for each in (gone, back)}
    await held.start()
    await until(lambda: len(held.read("SELECT 1 FROM server_erasures")) == 2)
    await held.step_system_clock(363 * DAY)
    await held.pass_time(DAY)
    assert servers_with_matches(held) == set(everyone)
    await discord.gateway.invite_bot(back, channels[back])
    await until(lambda: f"Server {back} has the bot back" in held.log)
    await held.pass_time(2 * DAY)
    assert servers_with_matches(held) == {back, stayed}


async def test_a_bot_that_keeps_running_erases_on_time_but_not_while_cut_off(discord, held):
    for number, guild_id in enumerate((DOOMED, SPARED)):
        await HeldFriends(held, number, guild_id=guild_id, target=0).play_out()
        await discord.gateway.remove_bot(guild_id)
        await until(lambda: held.read("SELECT 1 FROM server_erasures"))
        if guild_id == SPARED:
            await discord.gateway.go_down()
            await until(lambda: not discord.gateway.sessions)
        await held.step_system_clock(30 * DAY)
        await held.pass_time(DAY)
    assert servers_with_matches(held) == {SPARED}
