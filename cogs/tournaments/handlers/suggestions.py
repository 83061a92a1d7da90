"""The suggestions for a day, a time and a time zone, each as its words and its value."""

from contextlib import suppress
from datetime import date, datetime, time

from babel.dates import format_skeleton

from bot.languages import current_language
from bot.screens.layout import MENU_SIZE
from bot.screens.refusals import explain
from bot.screens.words import dotted
from bot.tables.refusals import Refused
from cogs.tournaments.refusals import TournamentWhy
from cogs.tournaments.rules import zones
from cogs.tournaments.rules.typed_start import day_names, read_dates, read_start, spelled
from cogs.tournaments.screens.settings import zone_words

_USUAL_HOURS = (18, 19, 20, 21)


def for_day(typed: str, today: date, locale: str) -> dict[str, str]:
    """Offer the days whose names begin like the text, or else the date that it is read as."""
    names, beginning = list(day_names(today)), "".join(zones.words_of(typed))
    fitting = [name for name in names if "".join(zones.words_of(name)).startswith(beginning)]
    if not fitting:
        with suppress(Refused):
            return {_date_words(read_dates(typed, today, locale)[0]): typed}
    return {name: name for name in fitting or names}


def for_time(typed: str, day: str, zone: str | None, locale: str, now: float) -> dict[str, str]:
    """Say how a time is understood, in both ways if there are two, or else what is wrong."""
    texts = [typed] if typed.strip() else [spelled(time(hour), locale) for hour in _USUAL_HOURS]
    offers, problems = {}, {}
    for text in texts:
        try:
            start = read_start(day, text, zone or "UTC", locale, now).local
            offers[_start_words(start, zone, locale)] = text
        except Refused as refused:
            if refused.why is TournamentWhy.MORNING_OR_EVENING:
                said = refused.details
                texts += [f"{said['day']} {said[half]}".strip() for half in ("evening", "morning")]
            elif typed.strip():
                problems[explain(refused)] = typed
    return offers or problems


def for_zone(typed: str, now: float) -> dict[str, str]:
    found = zones.search(typed, now) if typed.strip() else zones.COMMON
    if not found:
        return {explain(Refused(TournamentWhy.UNKNOWN_ZONE)): typed}
    return {zone_words(zone, now): zone for zone in found[:MENU_SIZE]}


def _start_words(start: datetime, zone: str | None, locale: str) -> str:
    clock = spelled(start.time(), locale)
    if not zone:
        return clock  # the date depends on the zone
    return dotted(_date_words(start), clock, zones.city_of(zone))


def _date_words(day: date) -> str:
    return format_skeleton("MMMEd", day, locale=current_language())
