"""The languages that players read, one gettext catalogue each in `locales/`.

Whoever renders a message names its language first, with `speaking`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ENGLISH = "en"
FOLDER = Path(__file__).with_name("locales")
LANGUAGES = (ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po")))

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
    """Fields are filled in after the lookup, and only once, so a name is never read as one."""
    return catalogue(_current.get()).gettext(message).format_map(fields)


def ngettext(one: str, many: str, count: int, /, **fields: object) -> str:
    message = catalogue(_current.get()).ngettext(one, many, count)
    return message.format_map({"count": count, **fields})


def pgettext(context: str, message: str, /, **fields: object) -> str:
    return catalogue(_current.get()).pgettext(context, message).format_map(fields)


def N_(message: str) -> str:  # noqa: N802 (gettext's name)
    """Marks a message in a table, to be translated with `_` where it is used."""
    return message
