"""The database fails, or is copied, under a running bot."""

import asyncio
import sqlite3
import sys
from contextlib import closing, contextmanager

import pytest

from tests.loopback.audit import audit
from tests.loopback.friends import Friends
from tests.loopback.process import until


@contextmanager
def locked(bot):
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full(bot):
    """The kernel refuses the process's every write to a file, as it does on a full disk."""
    if sys.platform != "linux":
        pytest.skip("needs prlimit")
    import resource

    usual = resource.prlimit(bot.child.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    yield
    resource.prlimit(bot.child.pid, resource.RLIMIT_FSIZE, usual)


async def playing(discord, bot, number=0, **options):
    friends = Friends(discord, number, target=0, **options)
    await friends.move()
    return friends


@pytest.mark.parametrize("fault", [locked, full])
async def test_a_move_that_cannot_be_saved_is_not_made_and_play_resumes(discord, bot, fault):
    friends = await playing(discord, bot)
    hand, saved = await friends.lit_hand(), bot.read("SELECT snapshot FROM tables")
    with fault(bot):
        answer = await friends.draw(hand)
        assert "the move was not made" in answer.words
    assert bot.read("SELECT snapshot FROM tables") == saved
    # The same button still works, so memory has not moved on either.
    assert "You drew" in (await friends.draw(hand)).words
    await friends.play_out()
    audit(bot, [friends])
    assert f"Table {friends.presses[0].id}: the database failed" in bot.log


async def test_a_slow_commit_is_deferred_and_then_answered(discord, patient_bot):
    friends = Friends(discord, 0, target=0)
    await friends.command(7, "rules")
    with locked(patient_bot):
        starting = asyncio.create_task(friends.step())
        await until(lambda: len(friends.presses) == 2 and friends.presses[-1].seconds)
    await starting
    await until(lambda: friends.table and friends.hand(friends.people[0]))
    await friends.move()
    with locked(patient_bot):
        drawing = asyncio.create_task(friends.draw())
        last = friends.presses[-1]
        await until(lambda: friends.presses[-1] is not last and friends.presses[-1].seconds)
    assert "You drew" in (await drawing).words


async def test_an_unreadable_table_is_set_aside_and_stops_no_other(discord, bot):
    damaged, sound = [await playing(discord, bot, number) for number in range(2)]
    await bot.stop()
    with closing(sqlite3.connect(bot.database)) as db, db:
        db.execute(
            "UPDATE tables SET snapshot = x'7bff' WHERE channel_id = ?", [damaged.channel_id]
        )
    await bot.start()
    await sound.play_out()
    assert bot.read("SELECT hex(snapshot) FROM set_aside") == [("7BFF",)]
    assert f"Table {damaged.presses[0].id}: set aside" in bot.log
    assert "Crazy Eights" in (await damaged.command(7, "start")).words


async def test_a_backup_taken_during_play_restores_an_open_game(discord, bot, launch):
    friends, busy = await playing(discord, bot), Friends(discord, 1, target=5000)
    noise = asyncio.create_task(busy.play_out())
    assert await launch().run("backup", "copy.db") == 0
    noise.cancel()
    again = launch()
    assert await again.run("backup", "copy.db") == 1
    assert "already exists" in again.log
    await bot.kill()
    restored = await launch(DATABASE_PATH="copy.db").start()
    await friends.play_out()
    audit(restored, [friends])


async def test_old_moves_are_pruned_and_results_kept(discord, bot, launch):
    await Friends(discord, 0, target=0).play_out()
    await bot.stop()
    with closing(sqlite3.connect(bot.database)) as db, db:
        db.execute("UPDATE moves SET made_at = made_at - 31 * 86400 WHERE move_number <= 5")
    await bot.start()
    await until(lambda: bot.read("SELECT min(move_number) FROM moves") == [(6,)])
    assert bot.read("SELECT count(*) FROM results") == [(2,)]
    await bot.stop()
    rebuild = launch()
    assert await rebuild.run("rebuild-ratings") == 0
    assert "Matches counted: 1." in rebuild.log
