"""Finding a time zone for someone who knows their city, but not the zone's official name."""

import unicodedata
from functools import cache
from zoneinfo import available_timezones

import regex
from babel.dates import get_timezone_location

from bot.languages import current_language

# The zones that are offered before any search, from west to east. They fill one menu.
COMMON = (
    *("America/Los_Angeles", "America/Denver", "America/Mexico_City", "America/Chicago"),
    *("America/Bogota", "America/New_York", "America/Argentina/Buenos_Aires", "America/Sao_Paulo"),
    *("UTC", "Europe/London", "Europe/Lisbon", "Europe/Madrid", "Europe/Paris"),
    *("Europe/Amsterdam", "Europe/Berlin", "Europe/Warsaw", "Europe/Athens", "Africa/Johannesburg"),
    *("Europe/Istanbul", "Asia/Dubai", "Asia/Kolkata", "Asia/Singapore", "Asia/Tokyo"),
    *("Australia/Sydney", "Pacific/Auckland"),
)
_REGIONS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")


@cache
def known() -> frozenset[str]:
    """Return UTC and every zone that is named after a continent or ocean, and a place there.

    The others are second names, or mislead: "Etc/GMT+2" is two hours behind.
    """
    places = {zone for zone in available_timezones() if zone.partition("/")[0] in _REGIONS}
    return frozenset({"UTC", *places})


def city_of(zone: str) -> str:
    """Return the city that a zone is named after, in the present language."""
    if zone == "UTC":
        return zone
    return get_timezone_location(zone, current_language(), return_city=True)


def search(typed: str) -> list[str]:
    """Return the zones with exactly this name or city, or else those with it in their name."""
    wanted = _simplified(typed)
    if not wanted:
        return []
    exact, partial = [], []
    for zone in sorted(known()):
        names = [_simplified(name) for name in (zone, zone.rpartition("/")[2], city_of(zone))]
        if wanted in names:
            exact.append(zone)
        elif any(wanted in name for name in names):
            partial.append(zone)
    return exact or partial


def words_of(text: str) -> list[str]:
    """Split a text into its words and numbers, without capitals, accents or apostrophes."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("ł", "l"))
    return regex.findall(r"\p{L}+|[0-9]{1,9}", regex.sub(r"[\p{M}'\u2019`]", "", letters))


def _simplified(name: str) -> str:
    return "".join(words_of(name))
