"""Finding a time zone for someone who knows their city or country, but not the zone's name.

The first search in a language reads every zone's file, so call `search` and `certain` in a thread.
"""

import unicodedata
from datetime import datetime, timedelta
from functools import cache
from itertools import chain
from time import time
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

import regex
from babel import Locale
from babel.core import get_global
from babel.dates import get_timezone_location

from bot.languages import ENGLISH, current_language

# The zones that are offered before any search, from west to east. They fill one menu.
COMMON = (
    *("America/Los_Angeles", "America/Denver", "America/Chicago", "America/Mexico_City"),
    *("America/Bogota", "America/New_York", "America/Argentina/Buenos_Aires", "America/Sao_Paulo"),
    *("UTC", "Europe/London", "Europe/Lisbon", "Europe/Madrid", "Europe/Paris"),
    *("Europe/Amsterdam", "Europe/Berlin", "Europe/Warsaw", "Europe/Athens", "Africa/Johannesburg"),
    *("Europe/Istanbul", "Asia/Dubai", "Asia/Kolkata", "Asia/Singapore", "Asia/Tokyo"),
    *("Australia/Sydney", "Pacific/Auckland"),
)
# Where a search finds several zones, these come first, and in this order.
_BEST_KNOWN = (
    *COMMON,
    *("America/Phoenix", "America/Toronto", "America/Santiago", "Europe/Moscow", "Europe/Kyiv"),
    *("Asia/Shanghai", "Asia/Jakarta", "Asia/Almaty", "Asia/Seoul"),
)
# Everyday names of countries, by their codes, which Babel does not have.
_NICKNAMES = {
    "GB": ("UK", "U.K.", "Britain", "Great Britain", "England", "Scotland", "Wales"),
    "US": ("US", "U.S.", "USA", "U.S.A."),
    "NL": ("Holland",),
    "AE": ("UAE",),
    "TR": ("Turkey",),
    "CZ": ("Czech Republic",),
}
_OFFSET = regex.compile(r"(?:utc|gmt)?([-+\u2212])([0-9]{1,2})(?::?([0-5][0-9]))?")


class _Names(NamedTuple):
    """What a zone is called, with each name simplified."""

    city: set[str]  # its official name too
    country: set[str]
    others: set[str]  # such as "EST" and "Central European Time", which many zones share


@cache
def known() -> frozenset[str]:
    """Return UTC and every zone that belongs to a country.

    The others are second names, or mislead: "Etc/GMT+2" is two hours behind.
    """
    places = {zone for zone in get_global("zone_territories") if "/" in zone and "Etc/" not in zone}
    return frozenset({"UTC", *available_timezones() & places})


def city_of(zone: str) -> str:
    """Return the city that a zone is named after, in the present language."""
    if zone == "UTC":
        return zone
    return get_timezone_location(zone, current_language(), return_city=True)


def search(typed: str, now: float) -> list[str]:
    """Return the zones that a city, country, everyday name or offset may mean, the best first."""
    if offset := _OFFSET.fullmatch("".join(typed.lower().split())):
        ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return _with_offset(ahead if offset[1] == "+" else -ahead, now)
    wanted, zones = _simplified(typed), _names(current_language())
    if not wanted:
        return []
    found = [zone for zone, names in zones.items() if wanted in names.city]
    found += [zone for zone, names in zones.items() if wanted in names.country]
    found += [zone for zone, names in zones.items() if wanted in names.others]
    for zone, names in zones.items():
        all_names = " " + " ".join(chain(*names))
        if all(f" {word}" in all_names for word in wanted.split()):
            found.append(zone)
    return list(dict.fromkeys(found))


def certain(typed: str, now: float) -> str | None:
    """Return the zone that a text names in full, if it can mean no other clock than that one's.

    A country is not certain if a city elsewhere has its name too, as South Georgia has.
    """
    if _OFFSET.fullmatch("".join(typed.lower().split())):
        return None
    wanted, zones = _simplified(typed), _names(current_language())
    meant = [zone for zone, names in zones.items() if wanted in names.city]
    if not meant and (meant := [zone for zone, names in zones.items() if wanted in names.country]):
        meant += [zone for zone in zones if wanted in words_of(zone.rpartition("/")[2])]
    if len({_offsets(zone, now) for zone in meant}) == 1:
        return meant[0]
    return None


def _with_offset(offset: timedelta, now: float) -> list[str]:
    """Return the zones that have this offset now, and first those that keep it all year."""
    offsets = {zone: _offsets(zone, now) for zone in _names(current_language())}
    found = [zone for zone in offsets if offsets[zone][0] == offset]
    return sorted(found, key=lambda zone: len(set(offsets[zone])))


def _offsets(zone: str, now: float) -> tuple[timedelta | None, ...]:
    return tuple(moment.utcoffset() for moment in _through_the_year(zone, now))


def _through_the_year(zone: str, now: float) -> list[datetime]:
    """Return a moment in each of a zone's next four seasons, beginning with now."""
    start = datetime.fromtimestamp(now, ZoneInfo(zone))
    return [start + timedelta(weeks=13 * season) for season in range(4)]


@cache
def _names(language: str) -> dict[str, _Names]:
    """Return every zone's names in a language and in English, with the best known zone first."""
    return {zone: _names_of(zone, language) for zone in (*_BEST_KNOWN, *sorted(known()))}


def _names_of(zone: str, language: str) -> _Names:
    code = get_global("zone_territories").get(zone, "")
    aliases = [alias for alias, meant in get_global("zone_aliases").items() if meant == zone]
    city = [zone, zone.rpartition("/")[2], *(alias for alias in aliases if "/" in alias)]
    country = list(_NICKNAMES.get(code, ()))
    others = [moment.tzname() or "" for moment in _through_the_year(zone, time())]
    for locale in (Locale.parse(language), Locale.parse(ENGLISH)):
        city.append(locale.time_zones.get(zone, {}).get("city", ""))
        country.append(locale.territories.get(code, ""))
        for length in locale.meta_zones.get(get_global("meta_zones").get(zone, ""), {}).values():
            others += length.values()
    # A zone with no abbreviation gives its offset in place of one.
    others = [name for name in others if not name.startswith(("+", "-"))]
    return _Names(*(set(map(_simplified, names)) - {""} for names in (city, country, others)))


def words_of(text: str) -> list[str]:
    """Split a text into its words and numbers, without capitals, accents or apostrophes."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("ł", "l"))
    return regex.findall(r"\p{L}+|\d{1,9}", regex.sub(r"[\p{M}'\u2019`]", "", letters))


def _simplified(name: str) -> str:
    return " ".join(words_of(name))
