"""The host's options and the lobby: what is shown is in force, and is said once."""

import pytest

from bot.engine.rules import PRESETS, Preset
from bot.languages import LANGUAGES, duration, speaking
from bot.routing.feature import WINDOW_SECONDS
from bot.routing.turn_times import read_turn_time, turn_times
from bot.screens.terms import TURN_TIMES
from bot.tables.lobby import READING_SECONDS
from bot.tables.switches import switched_on
from cogs.options.screens.switch_forms import AND, FORMS, ROLES_FORM
from tests import reading
from tests.play.scenes import outdated_form


async def options(club):
    return await club.press(club.ann, club.table, "Options")


async def forms(club):
    """Each form that Ann's options offer, with the page that it opens from."""
    more = await club.more_options()
    cards = await club.press(club.ann, more, "Special cards")
    found = []
    for key, (title, _groups) in FORMS.items():
        page = cards if key == ROLES_FORM else more
        if title in page.buttons:
            found.append((page, await club.open_form(club.ann, page, title)))
    return found


async def offered(club):
    """Whether each choice in all the forms is ticked."""
    await club.wait(WINDOW_SECONDS)
    ticks = {}
    for _page, form in await forms(club):
        ticks |= reading.choices(form)
    return ticks


async def rules_pages(club):
    first = await club.command(club.bob, "rules")
    return [
        first,
        *[await club.press(club.bob, first, label) for label in ("Fine print", "Scoring")],
    ]


async def test_someone_alone_plays_the_computer_in_one_press(club):
    await club.lobby(1)
    assert list(club.table.buttons)[:2] == ["Join", "Play the computer"]
    assert "Start" not in club.table.buttons
    await club.press(club.ann, club.table, "Play the computer")
    assert [seat.name for seat in club.state.seats] == ["Ann", "Pip"]
    assert any(map(reading.CARD.match, club.hand(club.ann).buttons))


async def test_a_friend_who_joins_first_is_not_dealt_in_with_a_computer(club):
    await club.lobby(1)
    alone = club.table
    assert "Only the host" in await club.press(club.bob, alone, "Play the computer")
    await club.press(club.bob, alone, "Join")
    assert "no longer alone" in await club.press(club.ann, alone, "Play the computer")
    assert "Play the computer" not in club.table.buttons
    await club.press(club.ann, club.table, "Start")
    assert [seat.name for seat in club.state.seats] == ["Ann", "Bob"]


async def test_the_first_page_has_game_length_speed_and_computers(club):
    await club.lobby(1)
    page = await options(club)
    labels = [line for line in page.words.splitlines() if not line.startswith(("#", "-#"))]
    assert labels == ["Game", "Length", "Speed", "Computers"]
    assert list(page.buttons) == ["More options"]
    assert (await club.choose(club.ann, page, "target", "hands 3")).ticked("target") == ["hands 3"]
    assert "3 hands · Rated" in club.table


async def test_the_lobby_leaves_out_the_usual_terms(club):
    await club.lobby()
    assert "\nRated · about 25 min\n" in club.table
    assert not any(usual in club.table for usual in ("Classic", "to 100", "a turn"))


async def test_slow_play_has_no_estimate_and_is_told_to_try_one_hand(club):
    await club.lobby(1)
    assert "about 25 min" in club.table
    page = await club.choose(club.ann, await options(club), "turn", "3600")
    assert "about" not in club.table
    assert "Try one hand" in club.table
    await club.choose(club.ann, page, "target", "0")
    assert "Try one hand" not in club.table


async def test_the_lobby_says_once_each_thing_that_changed_after_a_join(club):
    await club.lobby(1)
    await club.switch_on("jacks")
    assert "- Jacks skip" in club.table
    assert "⚠️" not in club.table
    await club.press(club.bob, club.table, "Join")
    page = await options(club)
    for which, value in (("turn", "30"), ("target", "250"), ("turn", "45")):
        await club.choose(club.ann, page, which, value)
    await club.switch_on("deal 8")
    await club.switch_on("decks 2")
    for line in ("- Jacks skip", "to 100 → to 250", "90 s → 45 s", "Deal 8 cards · 2 decks"):
        assert line in club.table
    for term in ("Jacks skip", "250", "45 s", "Deal 8", "2 decks"):
        assert club.table.words.count(term) == 1, term
    await club.wait(READING_SECONDS)
    await club.press(club.ann, club.table, "Start")
    assert [len(held) for held in club.state.match.hand.held] == [8, 8]
    assert len(club.state.match.hand.stock) == 87
    assert "cards are dealt" in await club.choose(club.ann, page, "preset", "Action")


async def test_undoing_a_change_warns_only_if_someone_joined_meanwhile(club):
    await club.lobby()
    page = await options(club)
    for seconds in ("30", "90"):
        await club.choose(club.ann, page, "turn", seconds)
    assert "⚠️" not in club.table
    await club.choose(club.ann, page, "turn", "30")
    await club.press(club.cy, club.table, "Join")
    await club.restart()
    await club.choose(club.ann, page, "turn", "90")
    assert "Turn time: 30 s → 90 s" in club.table


@pytest.mark.parametrize("length", ["250", "0", "hands 3"])
async def test_passing_through_other_games_keeps_the_length(club, length):
    await club.lobby(1)
    page = await club.choose(club.ann, await options(club), "target", length)
    for game in ("Countdown", "Hollywood", "Countdown", "Action"):
        page = await club.choose(club.ann, page, "preset", game)
    assert page.ticked("target") == [length]


async def test_a_length_chosen_meanwhile_replaces_the_one_set_aside(club):
    await club.lobby(1, hands=3)
    page = await club.choose(club.ann, await options(club), "preset", "Hollywood")
    await club.choose(club.ann, page, "target", "50")
    assert (await club.choose(club.ann, page, "preset", "Classic")).ticked("target") == ["50"]


@pytest.mark.parametrize("preset", ["Action", "Mau-Mau"])
async def test_every_choice_on_offer_changes_the_lobby_and_the_rules(club, preset):
    async def rules():
        return [page.words.replace(", house rules", "") for page in await rules_pages(club)]

    await club.lobby(1, rules=preset)
    first_page, lobby, usual = await options(club), club.table.words, await rules()
    for page, form in await forms(club):
        for field in form["components"]:
            is_radio = field["component"]["type"] == 21
            for choice in field["component"]["options"]:
                name = choice["value"]
                if not choice["default"]:
                    await club.tick(club.ann, page, form, on=[name])
                    assert set(name.split(AND)) <= switched_on(club.state.terms)
                elif is_radio:
                    continue
                else:
                    await club.tick(club.ann, page, form, off=[name])
                    assert name not in switched_on(club.state.terms)
                assert club.table.words != lobby, name
                if name in ("hints", "rated"):
                    await club.switch_on(name)
                else:
                    assert await rules() != usual, name
                    await club.choose(club.ann, first_page, "preset", preset)
                assert club.table.words == lobby
                await club.wait(WINDOW_SECONDS)


async def test_a_form_sent_as_it_opened_changes_nothing(club):
    await club.lobby(1)
    for preset in (Preset.PESTEN, Preset.COUNTDOWN):
        await club.choose(club.ann, await options(club), "preset", preset)
        for page, form in await forms(club):
            await club.tick(club.ann, page, form)
        assert club.state.terms.rules == PRESETS[preset]
        await club.wait(WINDOW_SECONDS)


async def test_a_switch_that_would_do_nothing_is_not_offered(club):
    await club.lobby(1, rules="Action")
    ticks = await offered(club)
    assert ticks["twos"]
    assert not {"mixed_stacking", "no_again_out"} & set(ticks)
    await club.switch_on("short_deck")
    assert "twos" not in await offered(club)
    await club.choose(club.ann, await options(club), "preset", "Countdown")
    assert not {"hollywood", "short_deck", "deal 5"} & set(await offered(club))


async def test_drawing_only_one_ends_passing_in_mau_mau(club):
    await club.lobby(1, rules="Mau-Mau")
    await club.switch_on("draw one")
    assert "- Draw only one" in club.table
    assert not club.state.terms.rules.draw_and_pass


async def test_a_menu_that_only_older_versions_posted_gets_todays_page(club):
    await club.lobby(1)
    terms, old_menu = club.state.terms, f"c8:{club.state.id}:0:amend:switches"
    page = await club.press(club.ann, await options(club), custom_id=old_menu, values=["jacks"])
    assert "More options" in page.enabled
    assert club.state.terms == terms


async def test_jokers_show_a_role_only_while_they_are_in_the_deck(club):
    await club.lobby(1)
    editor = await club.press(club.ann, await club.more_options(), "Special cards")
    editor = await club.choose(club.ann, editor, ":cards", "Joker")
    assert editor.ticked(":role") == []
    assert (await club.choose(club.ann, editor, ":role", "draw 5")).ticked(":role") == ["draw 5"]
    assert "With jokers" in club.table


async def test_a_combination_that_cannot_work_is_refused_with_the_reason(club):
    await club.lobby(7)
    assert "Try a target of 500" in club.table
    assert "needs Twos" in await outdated_form(club, on=["stacking"])
    page = await options(club)
    assert "at most 4 players, not 7" in await club.choose(club.ann, page, "preset", "Draw One")
    assert "too few to deal 8 each to 7" in await club.switch_on("deal 8", "decks 1")
    assert club.state.terms.rules.decks is None


async def test_only_the_host_opens_or_sends_a_form(club):
    await club.lobby()
    page, form = (await forms(club))[0]
    assert "Only the host" in await club.press(club.bob, page, "Playing")
    assert "Only the host" in await club.tick(club.bob, page, form, ["several"])
    assert not club.state.terms.rules.several


async def test_the_first_page_of_the_rules_has_all_that_can_cost_a_card(club):
    await club.lobby(1, rules="Pesten")
    first, fine_print, _scoring = await rules_pages(club)
    for rule in ("cost you two cards", "last card must be an ordinary one", "take the total"):
        assert rule in first
        assert rule not in fine_print
    assert "\n`+2` Twos make the next draw 2, and stack\n" in first
    assert "does nothing as the" not in fine_print  # no special card can be first or last


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("90", [90, 5400]),
        ("2", [120, 7200]),
        ("2h", [7200]),
        ("10 min", [600]),
        ("10 Mi", [600]),
        ("1.5 hours", [5400]),
        ("1h30", [5400]),
        ("2 min 30s", [150]),
        ("1 day", [86400]),
        ("", list(TURN_TIMES)),
    ],
)
def test_turn_time_suggests_what_was_typed(typed, seconds):
    assert [int(each.value) for each in turn_times(typed, "en-US")] == seconds


@pytest.mark.parametrize("language", LANGUAGES)
def test_turn_time_reads_the_times_that_the_bot_writes(language):
    for seconds in TURN_TIMES:
        with speaking(language):
            written = duration(seconds)
        assert [each.name for each in turn_times(written, language)] == [written]
        assert read_turn_time(written, language) == seconds


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        *(("de", "2 Stunden"), ("nl", "2u"), ("fr", "2 heures"), ("es", "2 horas")),
        *(("pt-BR", "120 minutos"), ("pl", "2 godziny"), ("pl", "2h")),
    ],
)
def test_turn_time_reads_units_in_other_languages(language, typed):
    assert [int(each.value) for each in turn_times(typed, language)] == [7200]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("soon", "isn't a time"), ("2 weeks", "isn't a time"), ("48h", "30 seconds to 24 hours")],
)
async def test_a_bad_turn_time_is_told_why_and_opens_no_table(club, typed, cause):
    first, *_usual = await club.ann.autocomplete(club.channel, "eights start", "turn-time", typed)
    assert cause in first["name"]
    for text in (typed, first["value"]):
        assert cause in await club.command(club.ann, "start", **{"turn-time": text})
    assert cause in await club.command(club.mod, "tournament", **{"turn-time": typed})
    assert not club.state


@pytest.mark.parametrize(
    ("typed", "shown"), [("2h", "2 h"), (" 1 Day", "24 h"), ("45", "45 s"), ("1h30", "90 min")]
)
async def test_turn_time_needs_no_suggestion(club, typed, shown):
    await club.lobby(1, **{"turn-time": typed})
    assert f"{shown} a turn" in club.table


async def test_two_hours_typed_into_the_command_opens_a_slow_table(club):
    [offer] = await club.ann.autocomplete(club.channel, "eights start", "turn-time", "2h")
    await club.lobby(1, **{"turn-time": offer["value"]})
    assert "2 h a turn" in club.table
