"""Everyone reads their own language at one table."""

import re
from dataclasses import replace
from gettext import NullTranslations
from types import SimpleNamespace

import pytest

from bot import languages
from bot.engine.rules import PRESETS
from bot.languages import LANGUAGES, catalogue
from bot.tables.terms import Terms
from cogs.options.screens.options import SERVER, terms_menus
from tests import reading
from tests.play.scenes import LONG, STOCK, play
from tests.rigging import rig
from tests.tour import tour

CYRILLIC = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "абцдефгхийклмнопярстужвьызАБЦДЕФГХИЙКЛМНОПЯРСТУЖВЬЫЗ",
)
# Cards, Discord's markup, the computer's name and the languages' own names.
NOT_ENGLISH = re.compile(
    r"\b[JQKA]\b|Joker|<[^>]*>|https://\S+|`/eights[^`]*`|Pip|Оma|UTC|Friday Eights|"
    + "|".join(re.escape(languages.own_name(each)) for each in LANGUAGES)
)
LABEL_WIDTH = 24  # How many characters of a menu's entry or placeholder a phone shows.


def locale_of(language):
    return {"es": "es-419"}.get(language, language.replace("_", "-"))


def in_language(language, message):
    return catalogue(language).gettext(message)


class Pseudo(NullTranslations):
    def gettext(self, message):
        parts = re.split(r"(\{\w+\}|`[^`]*`)", message)
        return "".join(part if n % 2 else part.translate(CYRILLIC) for n, part in enumerate(parts))

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


def all_words(seen):
    shown = [seen.words, *seen.buttons]
    for part in reading.parts(seen.components):
        shown.append(part.get("placeholder", ""))
        for option in part.get("options", ()):
            shown += [option["label"], option.get("description", "")]
    return "\n".join(shown)


def sizes(part):
    """Discord counts each field in its longest language."""
    for field in ("name", "description"):
        yield max(map(len, [part.get(field, ""), *part.get(f"{field}_localizations", {}).values()]))
    yield len(str(part.get("value", "")))
    for inner in (*part.get("options", ()), *part.get("choices", ())):
        yield from sizes(inner)


def synced(club):
    return next(call.json for call in reversed(club.calls()) if call.method == "PUT")[0]


async def test_hands_follow_their_readers_and_the_table_whoever_opened_it(club):
    club.speak("de", club.ann)
    club.speak("pl", club.bob)
    club.speak("ja", club.cy)
    await club.command(club.ann, "start")
    for person in (club.bob, club.cy):
        await club.press(
            person, club.table, custom_id=club.table.buttons[in_language("de", "Join")]
        )
    await club.start_with(rig("3♥ 4♣", "5♥ 6♣", "7♥ 9♣", top="9♥", stock=STOCK))
    for language, card, person in (
        ("de", "3♥", club.ann),
        ("pl", "5♥", club.bob),
        ("en", "7♥", club.cy),
    ):
        assert in_language(language, "Draw") in club.hand(person).buttons
        assert in_language("de", "My hand") in club.table.buttons
        await play(club, card)
    await club.restart()
    await club.wait(20)
    assert in_language("de", "My hand") in club.turn_mentions()[0].buttons
    assert in_language("pl", "Only the host or a moderator can do that.") in await club.command(
        club.bob, "stop"
    )


async def test_a_server_setting_fixes_the_public_language_at_once(club):
    await club.deal(LONG)
    page = await club.press(club.mod, await club.command(club.mod, "settings"), "More settings")
    await club.choose(club.mod, page, "language", "nl")
    assert in_language("nl", "My hand") in club.table.buttons
    await club.command(club.mod, "stop")
    await club.command(club.ann, "start")
    assert in_language("nl", "Add computer") in club.table.buttons
    assert "You're in!" in club.hand(club.ann)


@pytest.mark.parametrize("name", ["{count}", "%s %(n)d", "{0.__class__}"])
async def test_a_name_like_a_field_stays_text(club, name):
    club.people[1] = club.member(name)
    club.speak("de")
    await club.deal(LONG)
    await play(club, "2♥", "10♥", "Draw")
    assert club.table.words.replace("\\", "").count(name) == 2


async def test_the_commands_are_translated_but_for_their_names_and_values(club):
    command = synced(club)
    start = command["options"][0]
    served = {locale_of(language) for language in LANGUAGES[1:]} | {"es-ES"}
    assert sum(sizes(command)) <= 8000
    for subcommand in (command, *command["options"]):
        assert not subcommand.get("name_localizations")
        assert set(subcommand["description_localizations"]) == served
    for subcommand in command["options"]:
        options = subcommand.get("options", ())
        for locale in served:
            assert len({each["name_localizations"][locale] for each in options}) == len(options)
            assert all(each["description_localizations"][locale] for each in options)
    classic = start["options"][0]["choices"][0]
    assert (classic["value"], classic["name_localizations"]["de"]) == (
        "Classic",
        in_language("de", "Classic"),
    )


async def test_a_line_too_long_for_discord_stays_in_english(club, monkeypatch):
    monkeypatch.setattr(catalogue("de"), "gettext", lambda message: message * 40)
    monkeypatch.setattr(catalogue("de"), "pgettext", lambda *_: "two words")
    await club.restart()
    start = synced(club)["options"][0]
    assert "de" not in {
        *start["description_localizations"],
        *start["options"][0]["name_localizations"],
    }


def too_wide_for_a_phone(seen):
    """The labels in a message's menus that a phone would cut off. A person's name may be."""
    labels = []
    for part in reading.parts(seen.components):
        options = part.get("options", ())
        labels += [option["label"] for option in options]
        if not any(option["default"] for option in options):
            labels.append(part.get("placeholder", ""))
    unnamed = (label.replace("*", "").replace(reading.AS_TEXT, "") for label in labels)
    return [label for label in unnamed if len(label) > LABEL_WIDTH]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_name_of_every_edited_preset_fits_a_phone(language):
    with languages.speaking(language):
        for rules in PRESETS.values():
            menus = terms_menus(Terms(replace(rules, decks=2)), SERVER, [])
            assert not too_wide_for_a_phone(SimpleNamespace(components=menus))


@pytest.mark.parametrize("language", LANGUAGES)
async def test_every_screen_fits_discord_and_a_phone_with_the_longest_names(club, language):
    too_wide = []
    async for name, seen, _viewer in tour(club, ["*" * 32] * 6, locale_of(language)):
        # The layout cuts what is too long, so one at the very limit has lost its end.
        assert all(len(label) < 80 for label in seen.buttons), name
        entries = all_words(seen).removeprefix(seen.words).splitlines()
        assert all(len(entry) < 100 for entry in entries), name
        too_wide += too_wide_for_a_phone(seen)
    assert not too_wide


async def test_no_english_is_hard_coded_on_any_screen(club, monkeypatch):
    monkeypatch.setattr(languages, "LANGUAGES", (*LANGUAGES, "ru"))
    monkeypatch.setattr(languages, "catalogue", lambda language: Pseudo())
    for person in club.everyone:
        club.env.backend.get_user(person.id).name = f"Я{person.id % 100}"
    crowd = [f"Щ{n}" * 16 for n in range(6)]
    async for name, seen, _viewer in tour(club, crowd, "ru"):
        assert not re.findall(r"[A-Za-z]+", NOT_ENGLISH.sub("", all_words(seen))), name
