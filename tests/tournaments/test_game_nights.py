"""A weekly night runs itself: it is scheduled, reminds, plays a Swiss and opens the next week."""

import re
from datetime import datetime, timedelta

import pytest

from cogs.tournaments.rules.tournament import BREAK_SECONDS
from tests.play.scenes import one_card_each
from tests.tournaments.nights import (
    BERLIN,
    DAY,
    HOUR,
    MINUTE,
    in_berlin,
    join,
    outage,
    play_round,
    reminders,
    schedule,
    start_of,
    tables_in_play,
    wait_until,
)


@pytest.fixture(autouse=True)
def _quick_hands():
    with one_card_each():
        yield


@pytest.fixture(autouse=True)
def _few_notes_of_uptime(monkeypatch):
    """Weeks pass here, and a note every five minutes would take most of each test's time."""
    monkeypatch.setattr("bot.live.downtime.NOTE_SECONDS", DAY)


async def test_one_command_gives_three_weeks_of_swiss_nights_for_twelve(club):
    people = club.people + [club.member(name) for name in ("Ivy", "Jo", "Kit", "Lu")]
    spring = datetime(club.env.now().year, 3, 31, 12, tzinfo=BERLIN)
    clocks_change = spring - timedelta(days=(spring.weekday() + 1) % 7)
    await wait_until(club, (clocks_change - timedelta(days=12)).timestamp())
    await schedule(club, format="Swiss", rounds=2, name="Friday Eights", weekly=True)
    starts = []

    for week in range(3):
        sheet = club.table
        assert "Friday Eights" in sheet
        assert "0 of 64" in sheet
        starts.append(start_of(sheet))
        await join(club, people)
        if week == 0:
            await club.wait(DAY)
            await club.restart()
        if week == 1:
            await outage(club, 5 * HOUR)
        await wait_until(club, starts[-1] - 10 * MINUTE + 1)
        await club.restart()
        assert [each.pings for each in reminders(club)] == [{p.id for p in people}] * (week + 1)
        assert start_of(club.table) == starts[-1]
        await wait_until(club, starts[-1] + 1)

        assert "Round 1 of 2" in club.table
        no_show = None
        if week == 2:
            with club.inside(tables_in_play(club)[-1]):
                no_show = club.person(club.state.on_turn.user_id)
        first = await play_round(club, no_show)
        if week == 0:
            await club.restart()
        await club.wait(BREAK_SECONDS)
        assert "Round 2 of 2" in club.table
        second = await play_round(club)
        assert [len(table) for table in first] == [4, 4, 4]
        assert sum(map(len, second)) == (11 if no_show else 12)

        result = club.public()[-2]
        assert all(words in result for words in ("is the champion!", "🥇", "🥈", "🥉"))
        assert f"The next one starts <t:{start_of(club.table)}:F>" in result
        standings = await club.press(club.bob, result, "Standings")
        assert all(person.name in standings for person in people)

    assert f"12. {no_show.name} · 0 ·" in standings
    assert [in_berlin(start) for start in starts] == ["Fri 20:00"] * 3
    assert (starts[1] - starts[0], starts[2] - starts[1]) == (7 * DAY, 7 * DAY - HOUR)
    assert await club.db.read("SELECT count(*) FROM titles") == [(3,)]
    assert await club.db.read("SELECT count(*) FROM tournaments") == [(1,)]


async def test_it_stops_after_two_empty_weeks(club):
    await schedule(club, club.people[:3], weekly=True)
    await wait_until(club, start_of(club.table) + 1)
    assert "Too few joined" in club.public()[-2]
    await wait_until(club, start_of(club.table) + 1)
    assert "the weekly night has stopped" in club.table
    assert len(reminders(club)) == 1
    assert await club.db.read("SELECT * FROM tournaments") == []


async def test_a_week_that_is_played_starts_the_count_of_empty_weeks_again(club):
    await schedule(club, weekly=True)
    for people in ([], club.people[:4], []):
        await join(club, people)
        await wait_until(club, start_of(club.table) + 1)
        await play_round(club)
    assert "Too few joined" in club.public()[-2]
    assert "Join" in club.table.buttons


async def test_a_week_can_be_skipped_and_cancelling_stops_it(club):
    await schedule(club, weekly=True)
    first = start_of(club.table)
    await club.press(club.ann, await club.press(club.ann, club.table, "Cancel"), "Skip this week")
    assert abs(start_of(club.table) - first - 7 * DAY) <= HOUR
    question = await club.press(club.ann, club.table, "Cancel")
    await club.press(club.ann, question, "Cancel tournament")
    assert "The weekly night has stopped" in club.table
    assert await club.db.read("SELECT * FROM tournaments") == []


@pytest.mark.parametrize("answer", ["Cancel tournament", "Skip this week"])
async def test_ending_a_night_part_way_stops_its_tables_with_no_result(club, answer):
    await schedule(club, club.people[:4], weekly=True)
    await club.press(club.ann, club.table, "Start")
    await club.press(club.mod, await club.press(club.mod, club.table, "Cancel"), answer)
    assert await club.db.read("SELECT id FROM matches") == []
    with club.inside(club.threads()[0]):
        assert "was stopped" in club.table


async def test_next_week_opens_once_even_if_it_could_not_be_saved_before_a_kill(club):
    await schedule(club, weekly=True)
    await club.db.write(
        "CREATE TRIGGER fail BEFORE INSERT ON tournaments WHEN NEW.id NOT IN"
        " (SELECT id FROM tournaments) BEGIN SELECT raise(FAIL, 'no'); END"
    )
    await wait_until(club, start_of(club.table) + 1)
    assert "Too few joined" in club.table
    await club.db.write("DROP TRIGGER fail")
    await club.restart()
    await club.restart()
    assert ["Join" in each.buttons for each in club.public()] == [False, True]


@pytest.mark.parametrize(("missed_by", "moved_by"), [(HOUR, HOUR + 10 * MINUTE), (9 * HOUR, DAY)])
async def test_a_start_that_an_outage_covered_comes_with_a_reminder(club, missed_by, moved_by):
    await schedule(club, club.people[:4], day="Tomorrow", weekly=True)
    announced = start_of(club.table)
    await wait_until(club, announced - HOUR)
    await outage(club, HOUR + missed_by)
    assert start_of(club.table) == pytest.approx(announced + moved_by, abs=2)
    await wait_until(club, announced + moved_by + 3)
    assert len(reminders(club)) == 1
    await play_round(club)
    assert in_berlin(start_of(club.table)) == in_berlin(announced)


async def test_a_short_sign_up_has_no_reminder_and_a_long_one_needs_no_time_zone(club):
    for minutes, expected in ((60, 0), (7 * 24 * 60, 1)):
        await club.command(club.ann, "tournament", **{"starts-in": minutes})
        await join(club, [club.ann])
        await club.wait(minutes * MINUTE + 1)
        assert "Too few joined" in club.table
        assert len(reminders(club)) == expected


async def test_bad_options_are_refused_before_a_time_zone_is_asked_for(club):
    for options, reason in (
        ({"day": "Friday"}, "Give a time with the day"),
        ({"day": "Someday", "time": "8pm"}, "don't know that day"),
        ({"time": "25:00"}, "don't know that time"),
        ({"time": "8pm", "starts-in": 5}, "not both"),
        ({"starts-in": 10_081}, "1 to 10,080"),
        ({"rounds": 3}, "Only a Swiss"),
        ({"format": "Swiss", "rounds": 8}, "from 2 to 7"),
        ({"name": "x" * 41}, "at most 40"),
    ):
        assert reason in await club.command(club.ann, "tournament", **options)


async def test_people_join_and_leave_a_swiss_between_rounds(club):
    await club.command(club.ann, "tournament", format="Swiss", rounds=2, hands=1)
    await join(club, club.people[:4])
    await club.press(club.ann, club.table, "Start")
    await play_round(club)
    with club.inside(club.threads()[0]):
        assert "You play again in the next round" in club.hand(club.ann)
    await club.press(club.bob, await club.press(club.bob, club.table, "Leave"), "Leave for good")
    assert "for good" in await club.press(club.bob, club.table, "Join")
    await join(club, [club.people[4]])
    assert "In from the next round: Ed" in club.table
    await club.wait(BREAK_SECONDS)
    assert "Join" not in club.table.buttons
    assert await play_round(club) == [["Ann", "Cy", "Di", "Ed"]]
    standings = await club.press(club.ann, club.table, "Standings")
    assert "🥇 Ann · 2 ·" in standings
    assert re.search(r"Bob · 0.67 .* left", standings.words)
    assert "2. Bob · +0.67" in await club.choose(club.ann, standings, "round", "1")
