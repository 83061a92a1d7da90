"""The related games and the card editor, through their buttons."""

import pytest

from bot.engine.rules import PRESETS, Preset
from bot.routing.feature import WINDOW_SECONDS
from bot.screens.terms import PRESET_WORDS
from tests.club import dealing
from tests.play.scenes import STOCK, outdated_form, play
from tests.rigging import COUNTDOWN, rig

RELATIVES = ("Mau-Mau", "Pesten", "Switch", "Huit américain")


async def open_editor(club):
    return await club.press(club.ann, await club.more_options(), "Special cards")


async def give(club, person, editor, rank, role, suits=None):
    editor = await club.choose(person, editor, ":cards", rank)
    if suits:
        editor = await club.choose(person, editor, ":suits", suits)
    return await club.choose(person, editor, ":role", role)


def test_every_preset_has_its_line():
    assert list(PRESET_WORDS) == list(PRESETS)


@pytest.mark.parametrize("preset", RELATIVES)
async def test_people_and_a_computer_play_it_to_the_end_across_a_restart(club, preset):
    await club.lobby(rules=preset, hands=1, level="Easy")
    assert PRESET_WORDS[Preset(preset)][1] in club.table
    await club.press(club.ann, club.table, "Start")
    await club.step()
    await club.restart()
    await club.play_out()
    assert "wins!" in club.table
    assert preset in await club.command(club.ann, "history")


async def test_countdown_is_won_by_going_out_on_one(club):
    await club.lobby(rules="Countdown")
    panel = await club.press(club.ann, club.table, "Options")
    await club.choose(club.ann, panel, "countdown", "3")
    await club.start_with(
        rig("3♣ 4♦", "4♠ 3♦", top="9♥", stock=STOCK, rules=COUNTDOWN, numbers=(3, 4))
    )
    assert "Play a nine, a heart or a three" in club.hand(club.ann)
    await play(club, "3♣ Clubs")
    assert list(club.hand(club.bob).enabled)[:1] == ["4♠ ★"]
    await club.play_out()
    assert "on 0 · ▲" in club.table
    assert "→ on 0" in await club.press(club.ann, await club.command(club.ann, "history"), "Scores")


async def test_a_drawn_card_that_fits_may_be_kept(club):
    await club.deal(rig("9♣ K♦", "10♣ Q♣", top="9♥", stock="K♥ Q♦"), rules="Mau-Mau")
    assert list((await play(club, "Draw")).enabled) == ["K♥", "Pass", "Hint"]
    await play(club, "Pass", "Draw")
    assert "Ann drew and passed · Bob drew and passed" in club.table


async def test_a_joker_answers_a_two_and_names_a_suit(club):
    await club.deal(rig("2♥ 3♣ 4♣", "Joker 5♣ 6♣", top="9♥", stock=STOCK), rules="Pesten")
    await play(club, "2♥")
    assert "Play a two or a joker, or take 2" in club.hand(club.bob)
    await play(club, "Joker Clubs")
    assert "Take 7" in club.hand(club.ann).enabled


async def test_three_nines_go_together_in_private_with_the_third_on_top(club):
    await club.deal(rig("9♥ 9♣ 9♦ 5♠ 5♣ 4♣", "3♦ 4♠", top="5♥", stock=STOCK), rules="Switch")
    table = club.table
    assert list((await club.tap(club.ann, "Play several")).buttons) == ["5♠ 5♣", "9♥ 9♦ 9♣", "Back"]
    await club.tap(club.ann, "9♥ 9♦ 9♣", "9♣")
    assert "Play 9♣ 9♥" in (await club.tap(club.ann, "9♥")).enabled
    assert club.table.components == table.components
    await club.tap(club.ann, "9♦", "Play 9♣ 9♥ 9♦")
    assert "on 9♦" in club.table
    assert "Ann played 9♣ 9♥ 9♦" in club.hand(club.bob)


async def test_several_wild_cards_name_one_suit_and_a_tap_still_plays_one_alone(club):
    await club.deal(rig("A♥ A♣ 3♦ 4♣", "3♠ 3♣ 4♠", top="5♥", stock=STOCK), rules="Switch")
    await club.tap(club.ann, "Play several", "A♥", "A♣", "Play A♥ A♣", "Spades")
    await play(club, "3♠")
    assert "Ann played A♥ A♣ and named spades · Bob played 3♠" in club.table
    assert "Play several" not in club.hand(club.ann).buttons


async def test_the_editor_puts_any_role_on_any_rank_and_the_game_follows(club):
    await club.lobby()
    editor = await open_editor(club)
    assert "Only one rank can be wild" in await give(club, club.ann, editor, "J", "wild")
    await give(club, club.ann, editor, "8", "plain")
    await give(club, club.ann, editor, "J", "wild")
    await give(club, club.ann, editor, "5", "draw 3", suits="red")
    assert "5♥ 5♦ make the next draw 3 · Eights are ordinary · Jacks are wild" in club.table
    rules = await club.command(club.bob, "rules")
    assert "\n`+3` 5♥ 5♦ make the next draw 3\n`★` Jacks are wild\n" in rules
    await club.start_with(rig("5♥ 8♣ J♣", "4♠ 6♠", top="9♥", stock=STOCK))
    assert "8♣" not in club.hand(club.ann).enabled
    await play(club, "5♥")
    assert "Bob took 3" in club.table


async def test_a_switch_never_replaces_a_role(club):
    await club.lobby(1)
    await give(club, club.ann, await open_editor(club), "J", "draw 3", suits="red")
    assert "already have a role" in await outdated_form(club, on=["jacks"])
    assert "J♥ J♦ make the next draw 3" in club.table
    await give(club, club.ann, await open_editor(club), "J", "plain")
    await club.switch_on("jacks")
    assert "Jacks skip" in club.table


async def test_a_role_that_could_never_act_is_refused(club):
    await club.lobby(1, rules="Switch")
    editor, lobby = await open_editor(club), club.table.words
    assert "its own rank" in await give(club, club.ann, editor, "5", "cancel", suits="red")
    assert "its own rank" in await give(club, club.ann, editor, "J", "skip", suits="black")
    jokers = await club.choose(club.ann, editor, ":cards", "Joker")
    assert "cancel" not in [option["value"] for option in jokers.menu(":role")["options"]]
    assert club.table.words == lobby
    await give(club, club.ann, editor, "2", "cancel", suits="red")
    assert "2♥ 2♦ cancel a penalty" in club.table
    await club.switch_on("queen of spades")
    await give(club, club.ann, editor, "Q", "cancel", suits="red")
    panel = await club.press(club.ann, club.table, "Options")
    assert "its own rank" in await club.switch_on(off=["queen of spades"])

    await club.wait(WINDOW_SECONDS)
    await club.choose(club.ann, panel, "preset", "Mau-Mau")
    assert "not in the 32-card deck" in await outdated_form(club, on=["twos"])
    assert "not in the 32-card deck" in await give(club, club.ann, editor, "5", "skip")


async def test_the_fine_print_has_the_rulings_that_surprise_people(club):
    await club.lobby(rules="Action")
    await club.switch_on("stacking")
    page = await club.press(club.bob, await club.press(club.bob, club.table, "Rules"), "Fine print")
    for ruling in (
        "An eight is no answer",
        "nothing between two players",
        "Drawing cancels a call",
    ):
        assert ruling in page


async def test_a_hint_to_play_several_says_to_call_afterwards(club):
    await club.deal(rig("9♥ 9♣ 4♦", "3♦ 4♠", top="5♥", stock=STOCK), rules="Switch")
    assert "more than one card. Then press Last card!" in await play(club, "Hint")


async def test_the_lobby_and_the_scoring_page_say_only_what_is_in_force(club):
    await club.lobby(rules="Pesten")
    await outdated_form(club, off=["twos"])
    assert "Twos are ordinary" in club.table
    assert "stuck" not in club.table
    await give(club, club.ann, await open_editor(club), "J", "plain", "black")
    page = await club.press(club.bob, await club.command(club.bob, "rules"), "Scoring")
    assert "J♥ J♦ = 50, Joker = 50, J♠ J♣ = 10, K = 10, Q = 10, A = 1" in page


async def test_countdown_needs_every_rank(club):
    await club.lobby(rules="Countdown")
    assert "needs all 52 cards" in await outdated_form(club, on=["short_deck"])


async def test_a_blocked_hand_of_countdown_lowers_no_number(club):
    await club.lobby(rules="Countdown")
    await club.switch_on(off=["reshuffle"])
    await club.start_with(rig("K♥ 2♣", "5♠ 4♣", top="9♥", stock="", rules=COUNTDOWN))
    await play(club, "K♥")
    assert "The stock ran out and nobody could play.\nNobody's number drops." in club.table


async def test_countdown_never_speaks_of_points(club):
    hand = rig("K♥ 2♥", "5♥ Q♣ 4♣", top="9♥", stock=STOCK, rules=COUNTDOWN)
    await club.deal(hand, rules="Countdown")
    assert "Play K♥: it's a close choice." in await play(club, "Hint")
    assert "high cards" not in await club.press(
        club.ann, await club.command(club.ann, "rules"), "Scoring"
    )
    await play(club, "K♥", "5♥", "2♥")
    details = await club.press(club.bob, club.table, "Details")
    assert details.words == "### Ann went out on 2♥\nBob 4♣ Q♣\nAnn is down to 7"
    await club.command(club.bob, "leave")
    await club.tap(club.ann, "Claim win")
    sheet = await club.press(club.ann, await club.command(club.ann, "history"), "Scores")
    assert "`1` Ann → on 7" in sheet


async def test_five_blocked_hands_end_countdown_and_the_table_says_why(club):
    await club.lobby(rules="Countdown")
    await club.switch_on(off=["reshuffle"])
    blocking = rig("K♥ 2♣", "5♠ 4♣", top="9♥", stock="", rules=COUNTDOWN)
    await club.start_with(blocking)
    for _ in range(4):
        await play(club, "K♥")
        with dealing(blocking):
            await club.press(club.ann, club.table, "Next hand")
    await play(club, "K♥")
    assert "Ann wins!\nFive hands in a row with no winner end the match." in club.table
    assert "Nobody wins" not in club.table
