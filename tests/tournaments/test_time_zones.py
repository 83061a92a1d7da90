"""Finding a time zone, giving one with the command, and what the command's options suggest."""

import re
import threading
from datetime import datetime

import pytest

from bot.languages import LANGUAGES, speaking
from cogs.tournaments.handlers import suggestions
from cogs.tournaments.rules import zones

NOW = datetime.fromisoformat("2027-01-06T12:00+01:00").timestamp()  # a Wednesday
HOUR, DAY = 3600, 24 * 3600


@pytest.mark.parametrize(
    ("texts", "first", "certain"),
    [
        ("new york|America/New_York|US/Eastern", "America/New_York", True),
        ("sao paulo|São Paulo", "America/Sao_Paulo", True),
        ("UK|england|Vereinigtes Königreich", "Europe/London", True),
        ("India|Asia/Calcutta", "Asia/Kolkata", True),
        ("Germany|deutschland", "Europe/Berlin", True),
        ("Frankreich", "Europe/Paris", True),
        ("Wien", "Europe/Vienna", True),
        ("Iran", "Asia/Tehran", True),
        ("utc", "UTC", True),
        ("EST|EDT|ET|Eastern|eastern time|york", "America/New_York", False),
        ("CST|central", "America/Chicago", False),
        ("PST|Pacific", "America/Los_Angeles", False),
        ("MST", "America/Denver", False),
        ("Spain|CET|MEZ|Madr", "Europe/Madrid", False),
        ("GMT|BST", "Europe/London", False),
        ("Georgia", "Asia/Tbilisi", False),
        ("Russia", "Europe/Moscow", False),
        ("Korea", "Asia/Seoul", False),
        ("Berlin, Germany|Berlin time", "Europe/Berlin", False),
        ("UK time|London (GMT)", "Europe/London", False),
        ("U.S.|USA", "America/Los_Angeles", False),
        ("Kiev", "Europe/Kyiv", False),
        ("UTC+2|+02:00|gmt +2|+0200", "Africa/Johannesburg", False),
        ("UTC-5|\u22125", "America/Bogota", False),
        ("UTC+5:30", "Asia/Kolkata", False),
    ],
)
def test_a_zone_is_found_but_taken_unasked_only_if_it_is_certain(texts, first, certain):
    with speaking("de"):
        for typed in texts.split("|"):
            assert zones.search(typed, NOW)[0] == first, typed
            assert zones.certain(typed, NOW) == (first if certain else None), typed


def test_a_search_finds_every_likely_zone_and_no_chance_likeness():
    assert zones.search("MST", NOW)[:2] == ["America/Denver", "America/Phoenix"]
    assert "Europe/Amsterdam" not in zones.search("MST", NOW)
    assert "Europe/Athens" in zones.search("UTC+2", NOW)
    for typed in ("Boston", "../../etc", " ", "UTC+77", "EST5EDT"):
        assert (zones.search(typed, NOW), zones.certain(typed, NOW)) == ([], None)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_suggested_zone_is_taken_as_it_is(language):
    assert set(zones.COMMON) <= zones.known()
    with speaking(language):
        assert [zone for zone in zones.known() if zones.certain(zone, NOW) != zone] == []


def test_the_suggestions_say_how_a_day_and_time_are_understood():
    def times(typed, day=""):
        return suggestions.for_time(typed, day, "Europe/Berlin", "en-US", NOW)

    assert times("20h", "Friday") == {"Fri, Jan 8 · 8:00pm · Berlin": "20h"}
    assert list(times("8:00")) == ["Wed, Jan 6 · 8:00pm · Berlin", "Thu, Jan 7 · 8:00am · Berlin"]
    assert list(times("Friday 8").values()) == ["Friday 8:00pm", "Friday 8:00am"]
    assert list(times("8", "today").values()) == ["8:00pm"]
    assert list(times("").values()) == ["6:00pm", "7:00pm", "8:00pm", "9:00pm"]
    assert list(times("8pm", "12/31")) == ["A start can be at most four weeks ahead."]
    today = datetime.fromisoformat("2027-01-06").date()
    assert suggestions.for_day("1/8", today, "en-US") == {"Fri, Jan 8": "1/8"}
    with speaking("es"):
        assert list(suggestions.for_day("sab", today, "es-ES")) == ["Sábado"]


def start_of(sheet):
    return int(re.search(r"Starts <t:(\d+):F>", sheet.words)[1])


async def organise(club, zone=None, **options):
    if zone:
        options["time-zone"] = zone
    return await club.command(club.ann, "tournament", **{"day": "tomorrow 8pm", **options})


async def test_the_first_zone_becomes_the_servers_and_a_later_one_is_for_its_tournament(club):
    assert "under `time-zone`" in await organise(club)
    assert "Denver, Phoenix" in await organise(club, "MST")
    assert "such as UTC+8" in await organise(club, "Boston")
    assert "know that day" in await organise(club, "Paris", day="Someday 8pm")
    assert not club.public()
    await organise(club, "japan")
    assert any("time zone is that of Tokyo" in each for each in club.private(club.ann))
    in_tokyo = start_of(club.table)
    assert in_tokyo % DAY == 11 * HOUR
    other = club.guild.create_text_channel("other")
    with club.inside(other):
        await organise(club, "Dubai")
        assert start_of(club.table) % DAY == 16 * HOUR
    [offer] = await club.ann.autocomplete(club.channel, "eights tournament", "time", "9pm")
    assert offer["name"].endswith("9:00pm · Tokyo")

    page = await club.press(club.mod, await club.command(club.mod, "settings"), "Game nights")
    page = await club.press(club.mod, page, "Change")
    assert "Manage Server" in await club.choose(club.ann, page, "pick", "UTC")
    page = await club.fill_in(club.mod, page, "Another city", "Atlantis")
    assert "don't know that place" in page
    page = await club.fill_in(club.mod, page, "Another city", "Reykj")
    assert start_of(club.table) == in_tokyo
    assert "Reykjav" in await club.choose(club.mod, page, "pick", "Atlantic/Reykjavik")
    assert start_of(club.table) == in_tokyo + 9 * HOUR
    with club.inside(other):
        assert start_of(club.table) % DAY == 16 * HOUR


async def test_the_zones_suggested_show_their_time_and_a_timestamp_needs_none(club):
    offers = await club.ann.autocomplete(club.channel, "eights tournament", "time-zone", "Spain")
    assert offers[0]["value"] == "Europe/Madrid"
    assert re.match(r"Madrid · \d+:\d\d", offers[0]["name"])
    moment = int(club.env.now().timestamp()) + DAY
    await club.command(club.ann, "tournament", time=f"<t:{moment}:F>")
    assert start_of(club.table) == moment


async def test_no_search_for_a_zone_holds_up_the_event_loop(club, monkeypatch):
    threads, names = set(), zones._names

    def note_thread(language):
        threads.add(threading.current_thread())
        return names(language)

    monkeypatch.setattr(zones, "_names", note_thread)
    await club.ann.autocomplete(club.channel, "eights tournament", "time-zone", "Spain")
    await organise(club, "Japan")
    page = await club.press(club.mod, await club.command(club.mod, "settings"), "Game nights")
    page = await club.press(club.mod, page, "Change")
    await club.fill_in(club.mod, page, "Another city", "Reykj")
    assert threads
    assert threading.current_thread() not in threads
