"""Reading what someone types into the `turn-time` option, and suggesting times for it.

The option is text, because Discord's apps refuse "2h" in an integer option.
"""

import re
from functools import cache

from babel.units import format_unit
from discord.app_commands import Choice

from bot.languages import ENGLISH, duration, language_for, speaking
from bot.screens.refusals import explain
from bot.screens.terms import TURN_TIMES
from bot.tables.refusals import Refused, Why
from bot.tables.terms import MAX_TURN_SECONDS, MIN_TURN_SECONDS

_UNITS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400}
# An amount with any unit, and then perhaps a second one: "90", "1,5 Std.", "1h 30min" or "1h30".
_AMOUNT = r"([0-9]{1,6}(?:[.,][0-9]{1,3})?)\s*"
_UNIT = r"([^\W\d]+)\.?\s*"
_TIME = re.compile(rf"{_AMOUNT}(?:{_UNIT}(?:{_AMOUNT}(?:{_UNIT})?)?)?")

# What text that is no time is read as. The terms that it would go into refuse it.
NOT_A_TIME = -1


def read_turn_time(typed: str | None, locale: str) -> int | None:
    """The seconds in the text that was sent, if any was. A number with no unit is seconds."""
    if typed is None:
        return None
    return next(iter(_readings(typed, language_for(locale))), NOT_A_TIME)


def turn_times(typed: str, locale: str) -> list[Choice[str]]:
    """Suggestions for the text that is being typed.

    A number with no unit is offered as seconds, minutes and hours. Text that gives no allowed
    time gets a suggestion that says why, above the usual times.
    """
    language = language_for(locale)
    readings = _readings(typed, language)
    allowed = [seconds for seconds in readings if MIN_TURN_SECONDS <= seconds <= MAX_TURN_SECONDS]
    with speaking(language):
        times = [Choice(name=duration(each), value=str(each)) for each in allowed or TURN_TIMES]
        if allowed or not typed.strip():
            return times
        problem = explain(Refused(Why.TURN_TIME_OUT_OF_RANGE if readings else Why.NOT_A_TIME))
        # Discord takes a value of at most 100 characters.
        return [Choice(name=problem, value=typed[:100]), *times]


def _readings(typed: str, language: str) -> list[int]:
    """Every number of seconds that the text could mean."""
    found = _TIME.fullmatch(typed.strip().casefold())
    if not found:
        return []
    amount, unit, second_amount, second_unit = found.groups()
    if not unit:
        return [_seconds(amount, _UNITS[name]) for name in ("second", "minute", "hour")]
    sizes = _sizes_of(unit, language)
    if not second_amount:
        return [_seconds(amount, size) for size in sizes]
    readings = []
    for size in sizes:
        if second_unit:
            second_sizes = _sizes_of(second_unit, language)
        else:
            # "1h30" leaves out the minutes, which are the next smaller unit.
            second_sizes = [each for each in _UNITS.values() if each < size][-1:]
        for second_size in second_sizes:
            readings.append(_seconds(amount, size) + _seconds(second_amount, second_size))
    return list(dict.fromkeys(readings))


def _seconds(amount: str, size: int) -> int:
    return round(float(amount.replace(",", ".")) * size)


def _sizes_of(unit: str, language: str) -> list[int]:
    """The seconds in the unit with this name or, while it is half typed, in each that it starts."""
    names = _unit_names(ENGLISH) | _unit_names(language)
    if unit in names:
        return [names[unit]]
    return sorted({size for name, size in names.items() if name.startswith(unit)})


@cache
def _unit_names(language: str) -> dict[str, int]:
    """The seconds in each unit, by every name and abbreviation that Babel has for it."""
    names = {}
    for unit, size in _UNITS.items():
        for length in ("long", "short", "narrow"):
            for amount in (1, 2, 5, 1.5):  # These cover the plural forms of our languages.
                written = format_unit(amount, f"duration-{unit}", length, locale=language)
                names[re.sub(r"[\W\d]", "", written).casefold()] = size
    return names | {"secs": 1, "mins": 60, "hrs": 3600}
