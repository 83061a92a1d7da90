"""The deck as application emoji."""

import re
from io import BytesIO

import pytest
from PIL import Image

from bot.screens.pictures import EMOJI_NAMES, SUIT_COLOURS
from bot.transport.emoji import RETRY_SECONDS, picture
from tests import reading
from tests.rigging import rig

HAND = rig("8♦ 4♣ 5♣", "5♥ 6♣", top="Q♥", stock="K♠")


def emoji(club):
    return {one.name: one.id for one in club.env.backend.application_emojis.values()}


def uploads(club):
    return sum(call.method == "POST" and "emojis" in call.path for call in club.calls())


def test_63_different_pictures_ship_within_discords_limits():
    pictures = {picture(name) for name in EMOJI_NAMES.values()}
    assert len(pictures) == 63
    assert all(Image.open(BytesIO(data)).size == (128, 128) for data in pictures)
    assert max(map(len, pictures)) < 256 * 1024


def large(club, seen):
    """The name of the emoji that a screen shows large."""
    url = reading.large_picture(seen.components)["media"]["url"]
    return next(name for name, emoji_id in emoji(club).items() if f"/{emoji_id}.png" in url)


async def test_the_table_and_the_hand_on_turn_show_the_top_card_or_the_named_suit_large(club):
    await club.deal(HAND)
    assert large(club, club.table) == large(club, club.hand(club.ann)) == "c8_QH"
    assert reading.large_picture(club.table.components)["description"] == "queen of hearts"
    assert not reading.large_picture(club.hand(club.bob).components)
    await club.tap(club.ann, "8♦", "Clubs")
    assert large(club, club.table) == large(club, club.hand(club.bob)) == "c8_clubs"
    assert club.table.components[0]["accent_color"] == SUIT_COLOURS["♣"]


async def test_each_seat_has_a_row_of_backs_and_each_hand_a_row_of_its_own_cards(club):
    await club.deal(HAND)
    lines = reading.markdown(club.table.components).splitlines()
    assert [line.count("c8_back2") for line in lines if "c8_" in line] == [3, 2]
    assert reading.pictured(club.table.components) == []
    assert reading.pictured(club.hand(club.ann).components) == ["8♦", "4♣", "5♣"]
    assert reading.pictured(club.hand(club.bob).components) == ["5♥", "6♣"]


@pytest.mark.parametrize(("rules", "name"), [("Classic", "c8_8D2"), ("Pesten", "c8_8D2_plain")])
async def test_an_eight_looks_special_only_where_it_is_wild(club, rules, name):
    await club.deal(HAND, rules=rules)
    assert set(re.findall(r"c8_8\w+", str(club.hand(club.ann).components))) == {name}


async def test_an_ending_pictures_the_cards_that_were_left_on_the_table_and_on_each_hand(club):
    await club.deal(rig("3♥", "K♣ 8♠", "7♣", top="9♥", stock="K♠"), target=0)
    await club.tap(club.ann, "3♥")
    for seen in (club.table, club.hand(club.ann), club.hand(club.cy)):
        assert large(club, seen) == "c8_trophy"
        assert "Ann wins!\nAnn went out on 3♥" in seen
        assert "Left in hand, for Ann to score\nBob · worth 60\nCy · worth 7" in seen
        assert reading.pictured(seen.components) == ["8♠", "K♣", "7♣"]


async def test_only_missing_pictures_are_uploaded(club):
    assert uploads(club) == 63
    del club.env.backend.application_emojis[emoji(club)["c8_QH"]]
    await club.restart()
    assert uploads(club) == 64


async def test_play_goes_on_in_text_while_uploads_are_refused_and_gains_pictures_later(club):
    club.env.backend.application_emojis.clear()
    club.env.inject_error("POST", "*/emojis", status=429)
    await club.restart()
    await club.deal(HAND)
    assert "# Q♥" in club.table
    assert "c8_" not in str([club.table.components, club.hand(club.ann).components])
    await club.wait(RETRY_SECONDS[0])
    await club.tap(club.ann, "Draw")
    assert large(club, club.table) == "c8_QH"


async def test_uploading_is_not_tried_for_ever(club):
    club.env.backend.application_emojis.clear()
    club.env.inject_error("POST", "*/emojis", status=403, times=None)
    await club.restart()
    await club.wait(20 * 3600)
    await club.wait(20 * 3600)
    assert uploads(club) == 63 + 1 + len(RETRY_SECONDS)


async def test_a_press_is_answered_in_text_when_discord_rejects_a_picture(club):
    await club.deal(HAND)
    club.env.inject_error("POST", "*/callback", status=400, code=50035, message="Invalid emoji")
    hand = await club.tap(club.ann, "Draw")
    assert "K♠" in hand.buttons
    assert "c8_" not in str(hand.components)
