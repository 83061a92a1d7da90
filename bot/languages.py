"""The languages that players read, one gettext catalogue each in `locales/`.

Whoever renders a message names its language first, with `speaking`.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import Literal

from babel import Locale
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


def language_for(locale: str) -> str:
    """From one of Discord's locales, such as `pt-BR` or `es-419`."""
    names = locale.replace("-", "_"), locale.partition("-")[0]
    return next((name for name in names if name in LANGUAGES), ENGLISH)


def current_language() -> str:
    return _current.get()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """A saved table may name a language whose file has since been removed."""
    before = _current.set(language if language in LANGUAGES else ENGLISH)
    try:
        yield
    finally:
        _current.reset(before)


@cache
def catalogue(language: str) -> NullTranslations:
    """Compiled here, so that a checkout or a corrected file needs no build step."""
    if language == ENGLISH:
        return NullTranslations()
    compiled = BytesIO()
    with (FOLDER / f"{language}.po").open(encoding="utf-8-sig") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)


def _(message: str, /, **fields: object) -> str:
    return _filled(catalogue(_current.get()).gettext(message), message, fields)


def ngettext(one: str, many: str, count: int, /, **fields: object) -> str:
    translated = catalogue(_current.get()).ngettext(one, many, count)
    return _filled(translated, many, {"count": number(count), **fields})


def _filled(translated: str, english: str, fields: dict[str, object]) -> str:
    """Only once, so that a name is never read as a field. A mistyped one must not stop a game."""
    try:
        return translated.format_map(fields)
    except (LookupError, ValueError):
        return english.format_map(fields)


def N_(message: str) -> str:  # noqa: N802 (gettext's name)
    """Marks a message in a table, to be translated with `_` where it is used."""
    return message


def NC_(context: str, message: str) -> str:  # noqa: N802
    """As `N_`, for a word that needs its context."""
    return message


def number(value: int) -> str:
    return _number(value, _current.get())


def percent(share: float) -> str:
    return format_percent(share, locale=_locale(_current.get()))


def listed(items: Sequence[str], style: Literal["standard", "or"] = "standard") -> str:
    return format_list(items, style, _locale(_current.get()))


def duration(seconds: int) -> str:
    """In the largest unit that divides it."""
    unit = next(unit for unit, size in _UNITS.items() if seconds % size == 0)
    return _measure(seconds // _UNITS[unit], unit, _current.get())


def own_name(language: str) -> str:
    name = Locale.parse(language).get_display_name() or language
    return name[0].upper() + name[1:]


@lru_cache(maxsize=1024)
def _number(value: int, language: str) -> str:
    return format_decimal(value, locale=_locale(language))


@lru_cache(maxsize=256)
def _measure(amount: int, unit: str, language: str) -> str:
    # English takes the international symbols, which are shorter than its own abbreviations.
    return format_unit(
        amount, f"duration-{unit}", "short", locale="root" if language == ENGLISH else language
    )


@cache
def _locale(language: str) -> Locale:
    return Locale.parse("en_GB" if language == ENGLISH else language)
