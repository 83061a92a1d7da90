"""Every message, in every language."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

from bot import languages
from bot.languages import FOLDER, LANGUAGES, _, catalogue, language_for, speaking
from bot.screens.words import cards_count
from tests.catalogues import read

ROOT = Path(__file__).parents[1]
TRANSLATED = LANGUAGES[1:]
MARKERS = {"_": 1, "N_": 1, "NC_": 2, "ngettext": 2}  # with how many arguments name the message


def in_the_source():
    for path in (*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and (count := MARKERS.get(getattr(node.func, "id", ""))):
                words = tuple(getattr(argument, "value", None) for argument in node.args[:count])
                if all(isinstance(each, str) for each in words):
                    yield words


def key(message):
    words = message.id if message.pluralizable else (message.id,)
    return (message.context, *words) if message.context else tuple(words)


def messages(name):
    return [message for message in read(FOLDER / name) if message.id]


def marks(words):
    """What a translation must keep: fields, commands and emphasis."""
    fields = {field for _text, field, *_rest in Formatter().parse(words) if field is not None}
    return fields, set(re.findall(r"`/eights[^`]*`", words)), words.count("**")


def test_the_six_languages_serve_discords_locales_and_english_the_rest():
    locales = ["de", "nl", "fr", "es-ES", "es-419", "pt-BR", "pl", "en-GB", "ja"]
    assert " ".join(map(language_for, locales)) == "de nl fr es es pt_BR pl en en"


@pytest.mark.parametrize("name", ["messages.pot", *(f"{each}.po" for each in TRANSLATED)])
def test_the_source_and_the_catalogues_hold_the_same_messages(name):
    assert set(map(key, messages(name))) == set(in_the_source()), "run `make catalogues`"


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_message_is_translated_with_the_same_fields(language, capsys):
    whole = read(FOLDER / f"{language}.po")
    assert not capsys.readouterr().out  # where Babel says what it found wrong
    assert "model" in whole.header_comment
    for message in messages(f"{language}.po"):
        forms = message.string if message.pluralizable else (message.string,)
        assert len(forms) == (whole.num_plurals if message.pluralizable else 1), message.id
        assert all(forms), message.id
        assert not message.fuzzy, message.id
        assert all(marks(form) == marks(key(message)[-1]) for form in forms), message.id


def test_polish_counts():
    with speaking("pl"):
        counted = [cards_count(count) for count in (0, 1, 2, 5, 12, 21, 22)]
    assert counted == ["0 kart", "1 karta", "2 karty", "5 kart", "12 kart", "21 kart", "22 karty"]


def test_a_missing_or_mistyped_entry_falls_back_to_english(tmp_path, monkeypatch):
    entries = {"Join": "Entra", "Leave": "", "Stock {number}": "Mazzo {numero}"}
    saved = "".join(f'msgid "{key}"\r\nmsgstr "{words}"\r\n\r\n' for key, words in entries.items())
    (tmp_path / "it.po").write_bytes(saved.encode("utf-8-sig"))
    monkeypatch.setattr(languages, "FOLDER", tmp_path)
    monkeypatch.setattr(languages, "LANGUAGES", ("en", "it"))
    with speaking("it"):
        assert (_("Join"), _("Leave"), _("Start")) == ("Entra", "Leave", "Start")
        assert _("Stock {number}", number=3) == "Stock 3"
    catalogue.cache_clear()
