"""The languages that players read, one gettext catalogue each in `locales/`.

Whoever renders a message names its language first, with `speaking`.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from fractions import Fraction
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import Literal

from babel import Locale
from babel.dates import format_skeleton
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal, format_percent
from babel.units import format_unit

ENGLISH = "en"
FOLDER = Path(__file__).with_name("locales")
LANGUAGES = (ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po")))

_UNITS = {"hour": 3600, "minute": 60, "second": 1}

_current = ContextVar("language", default=ENGLISH)
_cards_in_words = ContextVar("cards_in_words", default=False)


def language_for(locale: str) -> str:
    """Our language for one of Discord's locales, such as `pt-BR` or `es-419`, or else English."""
    with_region = locale.replace("-", "_")
    without_region = locale.partition("-")[0]
    for name in (with_region, without_region):
        if name in LANGUAGES:
            return name
    return ENGLISH


def current_language() -> str:
    return _current.get()


def cards_are_in_words() -> bool:
    """Whether the message being rendered is for one person who chose cards in words."""
    return _cards_in_words.get()


@contextmanager
def speaking(language: str, *, cards_in_words: bool = False) -> Iterator[None]:
    """Translate into this language within the block.

    An unknown one means English, since a saved table may name a language that has been removed.
    `cards_in_words` is not inherited from an outer block, so that one person's choice never
    reaches a public message that their press causes.
    """
    if language not in LANGUAGES:
        language = ENGLISH
    before = _current.set(language)
    words_before = _cards_in_words.set(cards_in_words)
    try:
        yield
    finally:
        _cards_in_words.reset(words_before)
        _current.reset(before)


@cache
def catalogue(language: str) -> NullTranslations:
    """A language's translations. They are compiled here, so a `.po` file needs no build step."""
    if language == ENGLISH:
        return NullTranslations()
    compiled = BytesIO()
    with (FOLDER / f"{language}.po").open(encoding="utf-8-sig") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)


def _(message: str, /, **fields: object) -> str:
    """Translate a message, and fill in its named fields."""
    return _filled(catalogue(_current.get()).gettext(message), message, fields)


def ngettext(one: str, many: str, count: int, /, **fields: object) -> str:
    """Like `_`, in the plural form for `count`, which also fills the field `{count}`."""
    translated = catalogue(_current.get()).ngettext(one, many, count)
    return _filled(translated, many, {"count": number(count), **fields})


def _filled(translated: str, english: str, fields: dict[str, object]) -> str:
    """Fill in the fields, in one pass so that braces in a player's name stay text.

    If the translation has a mistyped field, the English is used, so that no game stops for it.
    """
    try:
        return translated.format_map(fields)
    except (LookupError, ValueError):
        return english.format_map(fields)


def N_(message: str) -> str:  # noqa: N802 (gettext's name)
    """Flag a constant for the catalogues. It is translated later, with `_`, where it is used."""
    return message


def NC_(context: str, message: str) -> str:  # noqa: N802
    """Like `N_`, for a word whose translation depends on its context."""
    return message


def number(value: int) -> str:
    return _number(value, _current.get())


def decimal(value: Fraction) -> str:
    """A number with at most two decimal places, such as `2.67`."""
    return format_decimal(float(value), "0.##", locale=_locale(_current.get()))


def percent(share: float) -> str:
    return format_percent(share, locale=_locale(_current.get()))


def listed(items: Sequence[str], style: Literal["standard", "or"] = "standard") -> str:
    return format_list(items, style, _locale(_current.get()))


def duration(seconds: int) -> str:
    """A length of time in the largest unit that divides it exactly, such as `2 min` or `90 s`."""
    unit = next(unit for unit, size in _UNITS.items() if seconds % size == 0)
    return _measure(seconds // _UNITS[unit], unit, _current.get())


def day_and_month(day: date) -> str:
    """A date without its year, such as `29 Dec`."""
    return format_skeleton("MMMd", day, locale=_locale(_current.get()))


def own_name(language: str) -> str:
    """What a language calls itself, such as `Deutsch`."""
    name = Locale.parse(language).get_display_name() or language
    return name[0].upper() + name[1:]


@lru_cache(maxsize=1024)
def _number(value: int, language: str) -> str:
    return format_decimal(value, locale=_locale(language))


@lru_cache(maxsize=256)
def _measure(amount: int, unit: str, language: str) -> str:
    if language == ENGLISH:
        # The root locale has the international symbols, which are shorter than English's own.
        language = "root"
    return format_unit(amount, f"duration-{unit}", "short", locale=language)


@cache
def _locale(language: str) -> Locale:
    """Babel's formats for a language. Our English is British."""
    if language == ENGLISH:
        return Locale.parse("en_GB")
    return Locale.parse(language)
