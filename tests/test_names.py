"""Names as they are shown."""

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from bot.screens.names import names_of, plain
from bot.tables.seats import Seat
from tests.strategies import examples

FAMILY = "👨\u200d👩\u200d👧\u200d👦"


def shown(*names):
    return list(names_of(Seat(name, n) for n, name in enumerate(names, 1)))


def test_two_people_of_one_name_are_numbered_whatever_the_seating():
    first, second = Seat("Sam", 1), Seat("Sam", 2)
    assert names_of([first, second]) == names_of([second, first])[::-1] == ("Sam", "Sam 2")


def test_long_names_that_start_alike_keep_their_ends():
    assert shown("Christopher Miller", "Christopher Millar") == ["Christ…Miller", "Christ…Millar"]


def test_nobody_passes_for_a_computer():
    assert names_of([Seat("🤖 Pip", 1), Seat("Pip", level="Easy")]) == ("Pip", "🤖 Pip")


@pytest.mark.parametrize("name", ["\u3164", "\u2800\u2800", "\u200d", "\ufe0f \u115f", "🤖"])
def test_a_name_that_cannot_be_seen_gets_a_stand_in(name):
    assert shown(name, name) == ["Player", "Player 2"]


@pytest.mark.parametrize("letter", [FAMILY, "🇳🇱", "e\u0301", "👍🏽", "कि"])
def test_a_name_is_cut_between_whole_letters(letter):
    assert set(regex.findall(r"\X", plain(letter * 20))) == {letter, "…"}


@pytest.mark.parametrize("name", ["Ann \U0001fae9", "می\u200cخواهم", "🏴\U000e0067\U000e007f"])
def test_new_emoji_and_joiners_are_kept(name):
    assert name in plain(name)


@examples(200)
@given(st.lists(st.text("Ss 2m\u200d\u3164…ｍ", max_size=20), min_size=2, max_size=10))
def test_no_two_names_read_alike(names):
    looks = {name.replace("\u200d", "").replace("ｍ", "m").casefold() for name in shown(*names)}
    assert len(looks) == len(names)
