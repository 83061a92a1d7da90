"""What any release stored opens whole, and the buttons that it posted still work."""

import os
import re

import pytest

from bot.store.schema import MIGRATIONS
from bot.tables.snapshot import load_terms
from cogs.daily.days import start_of
from tests.loopback.friends import HeldFriends
from tests.loopback.process import HeldProcess
from tests.loopback.saved import FORMATS, put_back
from tests.loopback.solo import HeldSolo
from tests.loopback.tournament import Field

TITLE = re.compile(r"(?m)^-# (?:\d+ left to draw · )?(?:. Play goes \w+ · )?(.+) · hand \d")
PRESETS = {"1": 4, "2": 9, "3": 9, "4": 9}
WITH_DAILY_DEAL = [saved for saved in FORMATS if int(saved.name) >= 3]
WHOLE_MATCHES = "WHOLE_MATCHES" in os.environ


async def leave_after_this_hand(friends):
    """For format 1, whose matches have a thousand moves left between them."""
    while not friends.finished and "Next hand" not in friends.table.enabled:
        await friends.step()
    await friends.move()
    for person in friends.people:
        await friends.command(person, "leave")
    assert friends.finished


async def finish_the_weekly_swiss(field):
    """Play its last round, see that next week's sign-up opens, and return its tables."""
    await field.play_out()
    await field.held.pass_time(1)
    *_, result, next_week = field.public
    assert all(words in next_week.words for words in ("Friday ♠", "every week", "0 of 64"))
    standings = await field.press(field.people[0], result, "Standings")
    scores = re.findall(r"P\d+ · ([\d.]+)", standings.words)
    assert len(scores) == 4
    assert sum(map(float, scores)) == pytest.approx(4, abs=0.03)  # two for each round
    return field.heats


def test_every_schema_has_a_saved_example():
    assert len(FORMATS) >= len(MIGRATIONS)


@pytest.mark.parametrize("saved", FORMATS, ids=lambda path: path.name)
async def test_all_that_was_left_in_progress_is_finished(launch, saved):
    bot, presets = launch(HeldProcess, SEARCH_WORKERS="0"), PRESETS[saved.name]
    put_back(saved, bot)
    *games, lobby, over = (HeldFriends(bot, number, 3) for number in range(presets + 2))
    titles = [TITLE.search(friends.table.words)[1] for friends in games]
    earlier_hands = set(bot.read("SELECT * FROM hands"))
    await bot.start()

    for friends in [*games, lobby]:
        await friends.step()
        assert "⚠️" not in friends.presses[0].words
    await lobby.play_out()
    finish = HeldFriends.play_out if WHOLE_MATCHES or saved.name != "1" else leave_after_this_hand
    for friends in games:
        await finish(friends)
    assert [TITLE.search(friends.table.words)[1] for friends in games] == titles
    assert len(set(titles)) == presets
    assert earlier_hands < set(bot.read("SELECT * FROM hands"))
    assert "of 1 match" in (await over.command(over.people[0], "stats")).words
    assert "Crazy Eights" in (await over.press(over.people[0], over.table, "Rematch")).words

    heats = []
    if saved.name != "1":
        field = Field(bot, presets + 2, 4)
        await field.play_out()
        heats = field.heats
        assert (len(heats), len(bot.read("SELECT * FROM titles"))) == (3, 1)
        rule_sets = bot.read("SELECT terms FROM rule_sets ORDER BY id")
        assert [load_terms(terms).title for (terms,) in rule_sets] == ["House rules", "Friday ♠"]
    if int(saved.name) >= 3:
        heats += await finish_the_weekly_swiss(Field(bot, presets + 5, 4))
    assert bot.read("SELECT count(*) FROM matches") == [(presets + 2 + len(heats),)]


@pytest.mark.parametrize("saved", WITH_DAILY_DEAL, ids=lambda path: path.name)
async def test_a_daily_game_that_was_left_half_played_is_finished(launch, saved):
    bot = launch(HeldProcess, SEARCH_WORKERS="0")
    put_back(saved, bot)
    [(day, person)] = bot.read("SELECT day, user_id FROM daily_games WHERE turns IS NULL")
    bot.now = float(start_of(day + 1))  # by the real date, the game may be old enough to prune
    await bot.start()

    solo = HeldSolo(bot, PRESETS[saved.name] + 4, person)
    [solo.message] = solo.private(person)
    await solo.press_something()
    assert "⚠️" not in solo.message.words
    await solo.play_out()
    assert "of 2 here" in solo.message.words
    assert "Par " in solo.message.words
    assert "7. " in (await solo.press(person, solo.message, "Best line")).words
