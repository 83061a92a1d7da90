"""Days, times and time zones as people type them."""

from datetime import UTC, datetime, time

import pytest

from bot.languages import speaking
from bot.tables.refusals import Refused
from cogs.tournaments.refusals import TournamentWhy
from cogs.tournaments.rules import zones
from cogs.tournaments.rules.schedule import Day, next_start, read_day, read_time

BERLIN = "Europe/Berlin"


def moment(utc):
    return datetime.fromisoformat(utc).replace(tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *(
            (typed, "20:00")
            for typed in ("20:00", "8pm", " 8 P.M. ", "20", "20h", "20 Uhr", "2000")
        ),
        *((typed, "20:30") for typed in ("20.30", "20h30", "8:30pm", "20u30")),
        ("12am", "00:00"),
        ("12pm", "12:00"),
        ("8", "08:00"),
    ],
)
def test_a_time_is_read_as_people_write_it(typed, meant):
    assert read_time(typed) == time.fromisoformat(meant)


@pytest.mark.parametrize("typed", ["", "24:00", "13pm", "0am", "20:60", "soon", "-1", "٢٠"])
def test_what_is_no_time_is_refused(typed):
    with pytest.raises(Refused) as refused:
        read_time(typed)
    assert refused.value.why is TournamentWhy.UNKNOWN_TIME


def test_a_day_is_read_in_the_organisers_language_or_in_english():
    with speaking("de"):
        assert read_day("freitag") == read_day("Friday") == read_day("fr") == Day(weekday=4)
        assert read_day("Morgen") == read_day("tomorrow") == Day(days_ahead=1)
    for typed in ("", "t", "someday"):
        with pytest.raises(Refused):
            read_day(typed)


@pytest.mark.parametrize(
    ("day", "now", "start"),
    [
        (Day(weekday=4), "2027-01-01 18:59", "2027-01-01 19:00"),
        (Day(weekday=4), "2027-01-01 19:00", "2027-01-08 19:00"),
        (Day(), "2027-01-01 19:30", "2027-01-02 19:00"),
        (Day(days_ahead=1), "2027-01-01 23:30", "2027-01-03 19:00"),  # past midnight in Berlin
    ],
)
def test_it_starts_at_the_next_such_day_and_time(day, now, start):
    assert next_start(day, time(20), BERLIN, moment(now)).starts_at == moment(start)


def test_a_time_that_has_passed_today_is_refused():
    with pytest.raises(Refused):
        next_start(Day(days_ahead=0), time(20), BERLIN, moment("2027-01-01 19:30"))


@pytest.mark.parametrize(
    ("now", "starts"),
    [
        ("2027-03-20", ["2027-03-21 01:30", "2027-03-28 01:30", "2027-04-04 00:30"]),
        ("2027-10-23", ["2027-10-24 00:30", "2027-10-31 00:30", "2027-11-07 01:30"]),
    ],
)
def test_a_time_that_the_clocks_skip_or_repeat_affects_only_that_week(now, starts):
    schedule = next_start(Day(weekday=6), time(2, 30), BERLIN, moment(now))
    for start in starts:
        assert schedule.starts_at == moment(start)
        schedule = schedule.next_week(schedule.starts_at)


def test_weeks_that_have_passed_are_skipped():
    schedule = next_start(Day(weekday=4), time(20), BERLIN, moment("2027-01-01"))
    assert schedule.next_week(moment("2027-01-20")).starts_at == moment("2027-01-22 19:00")


def test_a_zone_is_found_by_its_city_or_its_name():
    assert zones.search("sao paulo") == zones.search("São Paulo") == ["America/Sao_Paulo"]
    assert zones.search("europe/berlin") == [BERLIN]
    assert "Australia/Perth" in zones.search("australia")
    assert zones.search("../../etc") == zones.search(" ") == []
    with speaking("de"):
        assert zones.search("Wien") == ["Europe/Vienna"]
    assert set(zones.COMMON) <= zones.known()
