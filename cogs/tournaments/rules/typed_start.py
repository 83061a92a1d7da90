"""Reading a start from the day and time that someone typed, in their language or in English."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from babel import Locale
from babel.dates import get_day_names, get_month_names

from bot.languages import ENGLISH, N_, _, current_language, language_for, speaking
from bot.tables.refusals import Refused
from cogs.tournaments.refusals import TournamentWhy
from cogs.tournaments.rules.schedule import Schedule, local_time
from cogs.tournaments.rules.zones import words_of

MOST_DAYS_AHEAD = 28
TIMESTAMP = re.compile(r"<t:([0-9]{1,11})(?::[a-zA-Z])?>")  # Discord's way to write a moment

# Such as 20:00, 20.30, 20h30, 20 Uhr, 8pm and 8:30 p.m.
_TIME = re.compile(
    r"(?P<hour>[0-9]{1,2})(?:[:.hu]?(?P<minute>[0-5][0-9]))?"
    r"(?:(?P<half>[ap])\.?m?\.?|(?P<unit>h|hs|hrs|u|uhr|uur|heures?|horas?)|o.?clock)?"
)
_ORDINAL = re.compile(r"(?<=[0-9])(st|nd|rd|th|er|e|º)\b", re.IGNORECASE)
# Such as "the 15th" and "Friday 15". In "at 15", the number is a time.
_DAY_OF_MONTH = re.compile(_ORDINAL.pattern + r"|^[^\W\d]{3,}\W+[0-9]+\.?$", re.IGNORECASE)
_HALF_DAY = timedelta(hours=12)
_SMALL_HOURS = timedelta(hours=4)
_LONGEST_ENDING = 4  # "Sonnabend" is no form of "Sonntag"
_MOST_WORDS = 20  # a longer text is no day, and trying every way to split it would take seconds
_MOST_WORDS_IN_A_TIME = 4  # as in "20 h 30" and "8 : 30 pm"

# NOTE: Any number of words that people put around a day or a time, and that change nothing.
_FILLERS = N_("on at the this every of")
# NOTE: Any number of words for "next", as in "next Friday".
_NEXT = N_("next coming")
# NOTE: Any number of words for the evening, as in "Friday night". Alone, each means today.
_EVENING = N_("evening night tonight")
# NOTE: Any number of single words for 12:00.
_NOON = N_("noon midday")
# NOTE: A single word for 24:00.
_MIDNIGHT = N_("midnight")


def read_start(day: str | None, clock: str | None, zone: str, locale: str, now: float) -> Schedule:
    """Return the next start that a typed day and time mean, or refuse and say why.

    Either text may hold both, as in "Friday 8pm". `locale` is Discord's, such as `en-US`.
    """
    today = local_time(now, zone).date()
    if stamp := TIMESTAMP.search(f"{day} {clock}"):
        starts = [local_time(int(stamp[1]), zone)]
    else:
        with speaking(language_for(locale)):
            starts = _local_starts(day or "", clock or "", today, locale)
    for start in starts:
        if (start.date() - today).days > MOST_DAYS_AHEAD:
            raise Refused(TournamentWhy.TOO_FAR_AHEAD)
        if Schedule(start, zone).starts_at > now:
            return Schedule(start, zone)
    raise Refused(TournamentWhy.TIME_HAS_PASSED)


def _local_starts(day: str, clock: str, today: date, locale: str) -> list[datetime]:
    """Return every start that fits, the nearest first."""
    more_of_day = ""
    if not clock.strip():
        if _is_a_day(day, today, locale):
            raise Refused(TournamentWhy.DAY_NEEDS_TIME)
        day, clock = _split(day, TournamentWhy.UNKNOWN_DAY, today, locale)
    else:
        more_of_day, clock = _split(clock, TournamentWhy.UNKNOWN_TIME, today, locale)
        day = f"{day} {more_of_day}"
    dates = read_dates(day, today, locale)
    readings = _read_times(clock, locale)
    in_the_evening = any(word.endswith(_vocabulary(_EVENING)) for word in words_of(day))
    says_am = bool(re.search(r"[0-9] ?a", clock.lower()))
    if in_the_evening and (says_am or readings[0] < _SMALL_HOURS):
        readings = [readings[0] + 2 * _HALF_DAY]  # "Friday night at 1" is on Saturday
    elif in_the_evening and readings[0] <= _HALF_DAY:
        readings = [readings[0] + _HALF_DAY]
    if len(readings) > 1:
        midnight = datetime.combine(today, time())
        morning, evening = (spelled((midnight + each).time(), locale) for each in readings)
        raise Refused(
            TournamentWhy.MORNING_OR_EVENING, morning=morning, evening=evening, day=more_of_day
        )
    return [datetime.combine(each, time()) + readings[0] for each in dates]


def _split(typed: str, otherwise: TournamentWhy, today: date, locale: str) -> tuple[str, str]:
    """Split a text into a day, which may be empty, and a time. The time is sought from the end."""
    words = typed.replace(",", " ").split()
    for end in range(min(len(words), _MOST_WORDS), 0, -1):
        for start in range(max(end - _MOST_WORDS_IN_A_TIME, 0), end):
            day, clock = " ".join(words[:start] + words[end:]), " ".join(words[start:end])
            if _read_times(clock, locale) and _is_a_day(day, today, locale):
                return day, clock
    raise Refused(otherwise)


def _read_times(typed: str, locale: str) -> list[timedelta]:
    """Return each time that a text could mean, counted from the start of the day."""
    text = "".join(typed.lower().split()).rstrip("!?")
    if re.search(r"[0-9] [0-9]", typed):
        return []  # "8 20h" is a date and a time
    if "".join(words_of(text)) in _vocabulary(_NOON):
        return [_HALF_DAY]
    if "".join(words_of(text)) in _vocabulary(_MIDNIGHT):
        return [2 * _HALF_DAY]  # "Friday at midnight" is the end of Friday
    found = _TIME.fullmatch(text)
    if not found or int(found["hour"]) not in (range(1, 13) if found["half"] else range(24)):
        return []
    clock = timedelta(hours=int(found["hour"]), minutes=int(found["minute"] or 0))
    if found["half"]:
        return [clock % _HALF_DAY + (_HALF_DAY if found["half"] == "p" else timedelta())]
    if clock >= _HALF_DAY or text.startswith("0"):
        return [clock]
    if (found["minute"] or found["unit"]) and not _counts_to_twelve(locale):
        return [clock]
    return [clock, clock + _HALF_DAY]


def _counts_to_twelve(locale: str) -> bool:
    """Whether people write 8:00 for the evening too, as they do wherever English is spoken."""
    official = Locale.parse(locale, sep="-").time_formats["short"].pattern
    return "h" in official or locale.startswith(ENGLISH)


def spelled(clock: time, locale: str) -> str:
    """Write a time of day so that it is read back in only one way."""
    if _counts_to_twelve(locale):
        return f"{clock.hour % 12 or 12}:{clock:%M}{'am' if clock.hour < 12 else 'pm'}"
    return f"{clock:%H:%M}"


def _is_a_day(typed: str, today: date, locale: str) -> bool:
    try:
        read_dates(typed, today, locale)
    except Refused as refused:
        return refused.why is not TournamentWhy.UNKNOWN_DAY
    return True


def read_dates(typed: str, today: date, locale: str) -> list[date]:
    """Return the dates of the next four weeks that fit all of a text, or refuse if none does."""
    words = words_of(_ORDINAL.sub("", typed))
    has_a_time = re.search(r"[0-9]:[0-9]", typed)
    if has_a_time or len(words) > _MOST_WORDS or (typed.strip() and not words):
        raise Refused(TournamentWhy.UNKNOWN_DAY)
    numbers = [int(word) for word in words if word.isdecimal()]
    words = [word for word in words if not word.isdecimal() and word not in _vocabulary(_FILLERS)]
    if words and not numbers and set(words) <= set(_vocabulary(_EVENING)):
        return [today]
    month = None
    if numbers and (months := [word for word in words if _month_called(word)]):
        month = _month_called(months[-1])  # the last, since "mar" is a Spanish weekday too
        words.remove(months[-1])
    dates = _coming(today)
    for word in words:
        if word in _vocabulary(_NEXT):
            dates = [each for each in dates if each != today]
        elif word not in _vocabulary(_EVENING):
            dates = [each for each in _dates_called(word, today) if each in dates]
    if len(numbers) == 1 and not month and _DAY_OF_MONTH.search(typed.strip()):
        dates = [each for each in dates if each.day == numbers[0]]
    elif dates and numbers:
        named = _read_date(numbers, month, today, locale)
        if named not in _coming(today):
            passed = named < today
            raise Refused(TournamentWhy.TIME_HAS_PASSED if passed else TournamentWhy.TOO_FAR_AHEAD)
        dates = [each for each in dates if each == named]
    if not dates:
        raise Refused(TournamentWhy.UNKNOWN_DAY)
    return dates


def _coming(today: date) -> list[date]:
    return [today + timedelta(days=days) for days in range(MOST_DAYS_AHEAD + 1)]


def _read_date(numbers: list[int], month: int | None, today: date, locale: str) -> date:
    """Read a date's numbers. `month` is the one that was written as a word, if any was."""
    order = Locale.parse(locale, sep="-").date_formats["short"].pattern
    if month:
        numbers = [numbers[0], month, *numbers[1:]]
    elif numbers[0] > 31:  # the year leads, as in 2027-01-08
        numbers = numbers[::-1]
    elif numbers[0] <= 12 and order.index("M") < order.index("d"):
        numbers = numbers[1::-1] + numbers[2:]
    with suppress(ValueError, OverflowError):
        match numbers:
            case [day, month, year]:
                return date(2000 + year if year < 100 else year, month, day)
            case [day, month]:
                has_passed = (month, day) < (today.month, today.day)
                return date(today.year + has_passed, month, day)
    raise Refused(TournamentWhy.UNKNOWN_DAY)


def day_names(today: date) -> dict[str, list[date]]:
    """Return the days that have a name in the present language, with the dates that each means."""
    coming = _coming(today)
    days = {_("Today"): [today], _("Tomorrow"): [coming[1]]}
    weekdays = get_day_names("wide", "stand-alone", current_language())
    for weekday in range(7):
        days[weekdays[weekday].capitalize()] = [day for day in coming if day.weekday() == weekday]
    return days


def _dates_called(word: str, today: date) -> list[date]:
    for language in (current_language(), ENGLISH):
        with speaking(language):
            fitting = [dates for name, dates in day_names(today).items() if _fits(word, name)]
        if len(fitting) == 1:
            return fitting[0]
    return []


def _month_called(word: str) -> int | None:
    for language in (current_language(), ENGLISH):
        names = get_month_names("wide", "format", language)
        fitting = [month for month in range(1, 13) if _fits(word, names[month])]
        if len(fitting) == 1 and len(word) >= 3:
            return fitting[0]
    return None


def _fits(word: str, name: str) -> bool:
    """Whether a word begins a name, or is a form of it, such as "Fridays" or "Freitagabend"."""
    name = words_of(name)[0]
    if name.startswith(word) or word in [name + evening for evening in _vocabulary(_EVENING)]:
        return True
    stem = name[: max(4, len(name) - 3)]
    return word.startswith(stem) and len(word) <= len(stem) + _LONGEST_ENDING


def _vocabulary(words: str) -> tuple[str, ...]:
    """Return one of the lists of words above, in the present language and in English."""
    return tuple(words_of(f"{_(words)} {words}"))
