"""Days and times as people type them. It is noon on Wednesday 6 January 2027, in Berlin."""

from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.screens.refusals import explain
from bot.tables.refusals import Refused
from cogs.tournaments.rules.typed_start import read_start

NOW = datetime.fromisoformat("2027-01-06T12:00+01:00").timestamp()
FRIDAY = "01-08 20:00"


def read(day, time, locale):
    """Return the start as month, day and time, or else the refusal's words."""
    try:
        return f"{read_start(day, time, 'Europe/Berlin', locale, NOW).local:%m-%d %H:%M}"
    except Refused as refused:
        return explain(refused)


@pytest.mark.parametrize(
    ("locale", "days", "meant"),
    [
        ("en-US", "Friday|fri.|on Friday|Fridays|every friday|next Friday|Friday night", "01-08"),
        ("en-US", "2027-01-08|Jan 8|January 8th, 2027|8 jan|1/8|1/8/27|Fri, Jan 8", "01-08"),
        ("en-GB", "8/1|08/01/2027|the 8th of January", "01-08"),
        ("de", "08.01.|8. Januar|am Freitag|freitags|Fr|Friday|Freitagabend", "01-08"),
        ("nl", "8-1|op vrijdag|vrijdagavond|8 januari", "01-08"),
        ("fr", "vendredi prochain|le 8 janv.|vendredi soir", "01-08"),
        ("es-ES", "el viernes|8 de enero|viernes por la noche", "01-08"),
        ("pt-BR", "sexta|na sexta-feira|sexta feira|8 de janeiro", "01-08"),
        ("pl", "piatek|w piątek|piątki|8 stycznia|8 styczeń", "01-08"),
        ("ja", "Friday|1/8", "01-08"),
        ("en-US", "|today|tonight|this evening|Wednesday", "01-06"),
        ("fr", "aujourd\u2019hui|aujourd'hui|aujourdhui|ce soir", "01-06"),
        ("es-419", "miercoles|MIÉRCOLES|esta noche", "01-06"),
        ("pl", "dzis|dzisiaj|w środę", "01-06"),
        ("es-ES", "manana|mañana", "01-07"),
        ("es-ES", "sabado", "01-09"),
        ("pl", "poniedzialek", "01-11"),
        ("en-US", "next Wednesday|13/1", "01-13"),
        ("en-US", "the 15th|Friday the 15th|Friday 15", "01-15"),
        ("en-GB", "3 Feb", "02-03"),
    ],
)
def test_a_day_is_read_as_people_write_it(locale, days, meant):
    for day in days.split("|"):
        assert read(day, "20:00", locale) == f"{meant} 20:00", day


@pytest.mark.parametrize(
    ("locale", "times", "meant"),
    [
        ("en-US", "20:00|8pm| 8 P.M. |8p|20|20h|2000|at 8pm", FRIDAY),
        ("de", "20 Uhr|um 20 Uhr|20.00", FRIDAY),
        ("fr", "20.30|20h30|8:30pm|20u30|à 20 h 30", "01-08 20:30"),
        ("en-US", "noon|12pm|12:00", "01-08 12:00"),
        ("pt-BR", "meio-dia|ao meio dia", "01-08 12:00"),
        ("en-US", "12am|0:00", "01-08 00:00"),
        ("fr", "minuit|midnight", "01-09 00:00"),
        ("en-US", "8am|08:00", "01-08 08:00"),
        ("de", "8:00|8 Uhr", "01-08 08:00"),
    ],
)
def test_a_time_is_read_as_people_write_it(locale, times, meant):
    for time in times.split("|"):
        assert read("Friday", time, locale) == meant, time


@pytest.mark.parametrize(
    ("locale", "text"),
    [
        ("en-US", "Friday 8pm"),
        ("en-US", "8 pm on Friday"),
        ("en-US", "Friday 2000"),
        ("en-US", "Jan 8, 8:00 PM"),
        ("en-US", "Friday night at 8"),
        ("en-US", "Friday 8pm!"),
        ("fr", "vendredi 20h"),
        ("fr", "vendredi 8 20h"),
        ("de", "Freitag 8 Uhr abends"),
        ("es-ES", "viernes a las 8 de la noche"),
        ("de", "08.01. um 20 Uhr"),
        ("de", "Freitagabend 8:00"),
        ("es-ES", "el viernes a las 20:00"),
        ("pl", "<t:1799434800:F>"),
    ],
)
def test_either_option_may_hold_both_day_and_time(locale, text):
    assert read(text, None, locale) == read(None, text, locale) == FRIDAY


@pytest.mark.parametrize(
    ("day", "time", "locale", "reason"),
    [
        (None, "8:00", "en-US", "8:00am or 8:00pm"),
        ("Friday 10:30", None, "en-GB", "10:30am or 10:30pm"),
        ("Freitag", "8", "de", "08:00 or 20:00"),
        ("31/12", "20:00", "en-GB", "four weeks"),
        ("4 Feb", "20:00", "en-GB", "four weeks"),
        (None, "<t:99999999999>", "en-GB", "four weeks"),
        (None, "<t:0>", "en-GB", "already passed"),
        ("today", "11am", "en-GB", "already passed"),
        ("2026-01-08", "20:00", "en-GB", "already passed"),
        ("Jan 8", None, "en-US", "Give a time"),
        ("Sonnabend", "20:00", "de", "know that day"),  # it begins like Sunday, and is Saturday
        ("vrijdagmiddag", "3:00", "nl", "know that day"),
        ("on " * 40 + "Friday", "20:00", "en-US", "know that day"),
        *(
            (day, "20:00", "en-GB", "know that day")
            for day in (
                "t",
                "?",
                "someday",
                "30/2",
                "Monday 8 Jan",
                "8",
                "Friday Monday",
                "1/2/3/4",
            )
        ),
        *(
            (None, time, "en-GB", "know that time")
            for time in ("24:00", "13pm", "0am", "20:60", "soon", "-1", "٢٠")
        ),
    ],
)
def test_what_is_unclear_or_out_of_reach_is_refused(day, time, locale, reason):
    assert reason in read(day, time, locale)


def test_a_time_that_looks_like_a_date_is_a_time():
    assert read("Saturday 12:30", None, "en-US") == "01-09 12:30"


def test_an_evening_overrules_no_am_and_begins_at_four():
    assert read("tonight", "6am", "en-US") == "01-07 06:00"
    assert read("Friday evening", "4:30", "en-US") == "01-08 16:30"


def test_the_small_hours_of_a_night_are_on_the_next_day():
    assert read("Friday night", "1am", "en-US") == "01-09 01:00"
    assert read("tonight", "12", "en-US") == "01-07 00:00"


@settings(derandomize=True, deadline=None)
@given(*[st.text("0123456789 ./:-janfripmé²", max_size=14)] * 2)
def test_any_text_gives_a_start_within_reach_or_a_refusal(day, time):
    result = read(day, time, "en-US")
    assert result.endswith(".") or "01-06 12:00" < result < "02-04"
