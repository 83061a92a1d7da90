"""Erased means erased, and it never pays."""

import pytest

from bot.store import erasure, unlisted
from tests.daily.deals import QUICK_WIN, SLOW_WIN, cheap_search, daily_board, next_day, play_daily
from tests.play.scenes import LONG, beat, more_settings, order, play

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600


@pytest.fixture(autouse=True)
def _cheap_search():
    with cheap_search():
        yield


async def forget(club, person):
    question = await club.command(person, "forget-me")
    assert "erased" in await club.press(person, question, "Forget me")
    return question


async def listed(club):
    return order(await club.command(club.cy, "leaderboard"))


async def test_erasing_rated_results_keeps_someone_off_the_boards_for_30_days(club):
    await beat(club, club.ann, club.bob)
    assert "off the boards for 30 days" in await forget(club, club.bob)
    back_at = round(club.env.now().timestamp()) + 30 * DAY
    await next_day(club)
    await play_daily(club, club.bob, QUICK_WIN)
    assert "Bob" not in await daily_board(club, club.ann)
    await beat(club, club.bob, club.ann)
    assert f"back on the boards <t:{back_at}:R>" in await club.command(club.bob, "leaderboard")
    await club.wait(back_at - MINUTE - club.env.now().timestamp())
    assert await listed(club) == ["Ann"]
    await club.wait(2 * MINUTE)
    assert await listed(club) == ["Bob", "Ann"]
    await club.wait(DAY)
    assert not await club.db.read("SELECT 1 FROM board_waits")


async def test_being_forgotten_while_losing_a_first_match_does_not_pay_either(club):
    await club.deal(LONG)
    await play(club, "2♥", "10♥")
    await forget(club, club.bob)
    await club.tap(club.ann, "Claim win")
    await beat(club, club.bob, club.ann)
    assert await listed(club) == ["Ann"]


async def test_no_wait_falls_on_someone_unrated_or_on_a_regular_with_the_same_tag(
    club, monkeypatch
):
    await forget(club, club.ann)
    await beat(club, club.ann, club.bob)
    monkeypatch.setattr(unlisted, "tag_of", lambda *_: 7)
    await beat(club, club.cy, club.di)
    await forget(club, club.di)
    await beat(club, club.ann, club.bob)
    assert await listed(club) == ["Ann", "Cy", "Bob"]


async def test_a_daily_player_can_be_taken_off_and_stays_off_when_forgotten(club):
    await next_day(club)
    await play_daily(club, club.bob, QUICK_WIN)
    page = await club.choose(club.mod, await more_settings(club), ":unlist", str(club.bob.id))
    assert [each["label"] for each in page.menu(":list")["options"]] == ["Bob · Daily deal"]
    assert "Bob" not in await daily_board(club, club.ann)
    await forget(club, club.bob)
    await next_day(club)
    await play_daily(club, club.bob, SLOW_WIN)
    assert "Bob" not in await daily_board(club, club.ann)
    await club.choose(club.mod, await more_settings(club), ":list", str(club.bob.id))
    assert "Bob" in await daily_board(club, club.ann)


async def test_a_big_file_is_scrubbed_once_the_tables_are_quiet(club, tmp_path, monkeypatch):
    monkeypatch.setattr(erasure, "MOST_BYTES_IN_PLAY", 0)
    zed = club.member("Zebedee")
    await beat(club, zed, club.ann)
    await club.deal(LONG, **{"turn-time": 3600})
    await forget(club, zed)
    for card in ("2♥", "10♥", "3♥"):
        await club.wait(4 * MINUTE)
        await play(club, card)
    assert await erasure.scrub_due(club.db)
    await club.wait(7 * MINUTE)
    assert not await erasure.scrub_due(club.db)
    assert not [file for file in tmp_path.glob("club.db*") if b"Zebedee" in file.read_bytes()]


async def test_a_big_file_that_is_never_quiet_is_scrubbed_within_a_day(club, monkeypatch):
    monkeypatch.setattr(erasure, "MOST_BYTES_IN_PLAY", 0)
    monkeypatch.setattr(erasure, "QUIET_SECONDS", 2 * DAY)
    monkeypatch.setattr(erasure, "SCRUB_SECONDS", HOUR / 2)
    await forget(club, club.bob)
    await club.wait(DAY / 2)
    assert await erasure.scrub_due(club.db)
    await club.wait(DAY / 2)
    assert not await erasure.scrub_due(club.db)
