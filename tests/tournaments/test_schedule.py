"""The moments that a day and time mean, week after week."""

from datetime import UTC, datetime

import pytest

from cogs.tournaments.rules.typed_start import read_start

BERLIN = "Europe/Berlin"


def moment(utc):
    return datetime.fromisoformat(utc).replace(tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("day", "now", "start"),
    [
        ("Friday", "2027-01-01 18:59", "2027-01-01 19:00"),
        ("Friday", "2027-01-01 19:00", "2027-01-08 19:00"),
        (None, "2027-01-01 19:30", "2027-01-02 19:00"),
        ("tomorrow", "2027-01-01 23:30", "2027-01-03 19:00"),  # past midnight in Berlin
    ],
)
def test_it_starts_at_the_next_such_day_and_time(day, now, start):
    assert read_start(day, "20:00", BERLIN, "de", moment(now)).starts_at == moment(start)


@pytest.mark.parametrize(
    ("now", "starts"),
    [
        ("2027-03-20", ["2027-03-21 01:30", "2027-03-28 01:30", "2027-04-04 00:30"]),
        ("2027-10-23", ["2027-10-24 00:30", "2027-10-31 00:30", "2027-11-07 01:30"]),
    ],
)
def test_a_time_that_the_clocks_skip_or_repeat_affects_only_that_week(now, starts):
    schedule = read_start("Sunday", "02:30", BERLIN, "de", moment(now))
    for start in starts:
        assert schedule.starts_at == moment(start)
        schedule = schedule.next_week(schedule.starts_at)


def test_weeks_that_have_passed_are_skipped():
    schedule = read_start("Friday", "20:00", BERLIN, "de", moment("2027-01-01"))
    assert schedule.next_week(moment("2027-01-20")).starts_at == moment("2027-01-22 19:00")
