"""A weekly night fills itself: its regulars, the role that is told on the day, and edits."""

import json
from dataclasses import replace
from datetime import datetime, timedelta
from unittest.mock import patch

import pytest

from cogs.tournaments.rules.tournament import BREAK_SECONDS
from tests.play.scenes import STOCK
from tests.rigging import rig
from tests.tournaments.nights import (
    BERLIN,
    DAY,
    HOUR,
    MINUTE,
    events,
    in_berlin,
    join,
    now,
    outage,
    play_round,
    reminders,
    schedule,
    start_of,
    tables_in_play,
    wait_until,
)


@pytest.fixture(autouse=True)
def _few_notes_of_uptime(monkeypatch):
    monkeypatch.setattr("bot.live.downtime.NOTE_SECONDS", DAY)


@pytest.fixture(autouse=True)
def _a_turn_for_everyone():
    """Two cards each, so that whoever is absent is found out before the hand ends."""

    def deal(rules, players, *_):
        held = ("3♥ 4♥", "5♥ 6♥", "7♥ 9♥", "10♥ K♥")[:players]
        return replace(rig(*held, top="J♥", stock=STOCK), rules=rules)

    with patch("bot.engine.match.deal", deal):
        yield


async def every_week(club, people):
    for person in people:
        await club.press(person, club.table, "Every week")


async def choose_role(club):
    role = club.guild.create_role("Players", mentionable=True)
    page = await club.press(club.mod, await club.command(club.mod, "settings"), "Game nights")
    await club.choose(club.mod, page, "ping", role)


def role_pings(club):
    return [message for message in club.messages() if message.ping_role_ids]


def new_times(club):
    return [each for each in club.mentions() if "now starts" in each]


def filled_in(form):
    fields = (field["component"] for field in form["components"])
    return {field["custom_id"]: field["value"] for field in fields if field["type"] == 4}


async def send_edit(club, form, person=None, weeks="this", **typed):
    answers = [{"type": 4, "value": value} for value in (filled_in(form) | typed).values()]
    if len(form["components"]) == 4:
        answers.append({"type": 21, "value": weeks})
    return await club.submit(person or club.ann, club.table, form, answers)


async def edit(club, **typed):
    return await send_edit(club, await club.open_form(club.ann, club.table, "Edit"), **typed)


async def skip_week(club):
    await club.press(club.ann, await club.press(club.ann, club.table, "Cancel"), "Skip this week")


async def go_to(club, days_before_the_clocks_change, hour=12):
    spring = datetime(club.env.now().year, 3, 31, hour, tzinfo=BERLIN)
    days = (spring.weekday() + 1) % 7 + days_before_the_clocks_change
    await wait_until(club, (spring - timedelta(days=days)).timestamp())


async def play_night(club, no_show=None):
    """Wait for the start and play one round. Return how many seconds its tables took."""
    await wait_until(club, start_of(club.table) + 1)
    began = now(club)
    await play_round(club, no_show)
    return now(club) - began


async def test_one_command_gives_eight_weeks_through_a_clock_change_an_edit_and_a_kill(club):
    regulars = club.people[:6]
    await go_to(club, 19)
    await choose_role(club)
    await schedule(club, format="Swiss", rounds=2, name="Friday Eights", weekly=True)
    await every_week(club, regulars)
    starts = []

    for week in range(8):
        assert "6 of 64" in club.table
        if week == 4:
            await edit(club, time="9pm", weeks="every")
        start, sheet = start_of(club.table), club.table
        starts.append(start)
        [event] = events(club)
        assert datetime.fromisoformat(event.scheduled_start_time).timestamp() == start

        await wait_until(club, start - 3 * HOUR - 5)
        assert len(role_pings(club)) == 1 + week  # the first was for the command
        await club.wait(10)
        if week == 5:
            await club.restart()
        assert len(role_pings(club)) == 2 + week
        assert f"starts <t:{start}:R>" in role_pings(club)[-1].content
        assert sheet.id < club.table.id < role_pings(club)[-1].id
        assert events(club) == [event]
        assert event.entity_metadata["location"].endswith(f"/{club.table.id}")

        await play_night(club)
        assert reminders(club)[week].pings == {person.id for person in regulars}
        if week == 2:
            await club.restart()
        await club.wait(BREAK_SECONDS)
        assert sum(map(len, await play_round(club))) == 6
        assert "is the champion!" in club.public()[-2]

    assert [in_berlin(start) for start in starts] == ["Fri 20:00"] * 4 + ["Fri 21:00"] * 4
    assert starts[3] - starts[2] == 7 * DAY - HOUR
    assert len(new_times(club)) == 1
    assert await club.db.read("SELECT count(*) FROM titles") == [(8,)]


async def test_a_regular_stays_until_missing_two_nights_running_and_costs_no_more_time(club):
    bob, ed = club.bob, club.people[4]
    await schedule(club, weekly=True)
    await every_week(club, [club.ann, club.cy, club.di])
    await join(club, [bob])
    as_a_guest = await play_night(club, no_show=bob)
    assert "Bob" not in club.table
    await join(club, [bob])
    await every_week(club, [bob])
    assert "already in every week" in await club.press(bob, club.table, "Every week")

    assert 0 < await play_night(club, no_show=bob) == pytest.approx(as_a_guest, abs=30)
    await play_night(club)
    await play_night(club, no_show=bob)
    await skip_week(club)
    assert "Bob 🔁" in club.table
    await play_night(club, no_show=bob)
    assert "Bob" not in club.table
    assert "3 of 64" in club.table

    await every_week(club, [ed])
    await wait_until(club, start_of(club.table) + 1)
    await club.press(ed, await club.press(ed, club.table, "Leave"), "Leave for good")
    with club.inside(tables_in_play(club)[0]):
        for person in (club.ann, club.cy, club.di):
            await club.press(person, club.table, "My hand")
        await club.play_out()
    assert "3 of 64" in club.table


async def test_a_regular_who_leaves_is_kicked_or_is_forgotten_is_not_entered_again(club):
    await schedule(club, weekly=True)
    await every_week(club, club.people[:4])
    await club.press(club.bob, club.table, "Leave")
    await club.command(club.ann, "kick", member=club.cy)
    await club.press(club.di, await club.command(club.di, "forget-me"), "Forget me")
    await play_night(club)
    assert "Too few joined" in club.public()[-2]
    assert "1 of 64" in club.table
    assert "Ann 🔁" in club.table


async def test_kick_takes_someone_off_the_sign_up_unless_they_are_at_the_channels_table(club):
    await club.command(club.ann, "tournament")
    await join(club, club.people[:4])
    sheet = club.table
    assert "Every week" not in sheet.buttons
    assert "Only the organiser" in await club.command(club.cy, "kick", member=club.bob)
    assert "not on the sign-up" in await club.command(club.ann, "kick", member=club.mod)
    assert "Di is off the sign-up" in await club.command(club.ann, "kick", member=club.di)
    assert "3 of 64" in club.table
    assert "You were removed" in await club.press(club.di, sheet, "Join")

    await club.lobby(2)
    await club.command(club.ann, "kick", member=club.bob)
    assert [seat.name for seat in club.state.seats] == ["Ann"]
    assert "3 of 64" in club.public()[0]
    assert "Cy is off the sign-up" in await club.command(club.ann, "kick", member=club.cy)


async def test_the_role_waits_its_turn_if_a_lobby_has_just_pinged_it(club):
    await choose_role(club)
    await club.command(club.ann, "tournament", **{"starts-in": 5 * 60})
    await club.wait(2 * HOUR - 10 * MINUTE)
    await club.command(club.bob, "start")
    await club.wait(29 * MINUTE)
    assert len(role_pings(club)) == 2
    await club.wait(7 * MINUTE)
    assert "Press **Join**" in role_pings(club)[2].content
    await club.wait(3 * HOUR)
    assert len(role_pings(club)) == 3


async def test_a_role_that_heard_of_the_sign_up_on_the_day_is_not_told_again(club):
    await choose_role(club)
    await club.command(club.ann, "tournament", **{"starts-in": 3 * 60 + 20})
    await club.wait(4 * HOUR)
    assert len(role_pings(club)) == 1


async def test_a_sign_up_of_format_3_tells_the_role_on_the_day_and_gets_an_event(club):
    await schedule(club, club.people[:4], day="tomorrow", weekly=True)
    await choose_role(club)
    start = start_of(club.table)
    [(snapshot,)] = await club.db.read("SELECT snapshot FROM tournaments")
    state = json.loads(snapshot)["state"] | {"reminder": "waiting", "terms": {"hands": 1}}
    old = json.dumps({"format": 3, "state": state})
    await club.db.write("UPDATE tournaments SET snapshot = ?", (old,))
    club.env.backend.delete_scheduled_event(club.guild.id, events(club)[0].id)
    await club.restart()
    await every_week(club, [club.bob])
    await wait_until(club, start - HOUR)
    assert (len(role_pings(club)), len(events(club))) == (1, 1)
    await play_night(club)
    assert "1 of 64" in club.table


async def test_a_start_that_is_put_off_by_a_day_keeps_its_time_when_the_clocks_change(club):
    await go_to(club, 2)
    await schedule(club, club.people[:4], day="Saturday")
    await outage(club, 2 * DAY - 2 * HOUR)
    assert in_berlin(start_of(club.table)) == "Sun 20:00"
    [event] = events(club)
    assert event.status == 1
    assert datetime.fromisoformat(event.scheduled_start_time).timestamp() == start_of(club.table)


async def test_an_edit_for_this_week_keeps_the_entrants_and_tells_them_once(club):
    await schedule(club, club.people[:3], name="Cup", weekly=True)
    form = await club.open_form(club.ann, club.table, "Edit")
    assert filled_in(form) == {"name": "Cup", "day": "Friday", "time": "8:00pm"}
    await edit(club, name="Big Cup")
    assert not new_times(club)
    await edit(club, day="Thursday", time="7pm")
    await club.restart()
    assert all(words in club.table for words in ("Big Cup", "3 of 64", "this week only"))
    assert in_berlin(start_of(club.table)) == "Thu 19:00"
    [told] = new_times(club)
    assert told.pings == {person.id for person in club.people[:3]}
    assert f"<t:{start_of(club.table)}:F>" in told
    assert [event.name for event in events(club)] == ["Big Cup"]

    moved = start_of(club.table)
    await play_night(club)
    assert start_of(club.table) == moved + 8 * DAY + HOUR
    assert "🏆 Cup" in club.table
    assert "this week only" not in club.table


async def test_an_edit_for_every_week_takes_the_weekday_nearest_to_the_start(club):
    await schedule(club, weekly=True)
    await play_night(club)
    next_friday = start_of(club.table)
    await edit(club, name="Cup", day="Saturday", weeks="every")
    assert start_of(club.table) == next_friday + DAY
    await skip_week(club)
    assert start_of(club.table) == next_friday + 8 * DAY
    assert "🏆 Cup" in club.table
    await edit(club, day="tomorrow")
    assert start_of(club.table) == next_friday - 6 * DAY


async def test_the_entrants_are_told_when_a_new_time_zone_moves_the_start(club):
    await schedule(club, [club.bob], day="tomorrow")
    page = await club.press(club.mod, await club.command(club.mod, "settings"), "Game nights")
    await club.choose(club.mod, await club.press(club.mod, page, "Change"), "pick", "UTC")
    [told] = new_times(club)
    assert told.pings == {club.bob.id}
    assert f"<t:{start_of(club.table)}:F>" in told


async def test_a_bad_edit_changes_nothing(club):
    await schedule(club, club.people[:4], day="tomorrow")
    before = club.table.words
    assert "Only the organiser" in await club.press(club.bob, club.table, "Edit")
    form = await club.open_form(club.ann, club.table, "Edit")
    for typed, reason in (
        ({"name": "\u200b"}, "at most 40"),
        ({"name": "Cup", "day": "Someday"}, "don't know that day"),
        ({"time": "25:00"}, "don't know that time"),
        ({"time": "8"}, "8:00pm"),
        ({"day": "today", "time": "00:00"}, "passed"),
        ({"person": club.bob, "name": "Mine"}, "Only the organiser"),
    ):
        assert reason in await send_edit(club, form, **typed)
    assert club.table.words == before
    await club.press(club.ann, club.table, "Start")
    assert "already started" in await send_edit(club, form, time="9pm")
    assert tables_in_play(club)


@pytest.mark.parametrize("locale", ["en-GB", "de", "nl", "fr", "es-ES", "pt-BR", "pl"])
async def test_the_day_that_the_form_shows_is_read_back_in_every_language(club, locale):
    club.speak(locale, club.ann)
    await club.command(club.ann, "tournament", **{"starts-in": 3 * 24 * 60})
    day = (now(club) + 3 * DAY) // DAY * DAY  # with no time zone, the form is in UTC
    await edit(club, time="23:00")
    assert f"<t:{day + 23 * HOUR:.0f}:F>" in club.table
