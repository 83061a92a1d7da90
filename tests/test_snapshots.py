"""A saved table loads equal."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.match import Match
from bot.engine.scoring import Sheet
from bot.tables.seats import Seat
from bot.tables.snapshot import Unreadable, dump_table, load_table
from bot.tables.table import Table
from bot.tables.terms import Terms
from tests.rigging import random_hand
from tests.strategies import examples, played_hands


def table_of(hand):
    players = len(hand.held)
    seats = tuple(Seat(f"P{n} '\"💥", 2**62 + n) for n in range(players))
    sheet = Sheet.blank(hand.rules.scoring(100), players)
    match = Match(hand, sheet.after(hand.outcome) if hand.outcome else sheet)
    return Table(2**62, 2, 3, seats[0].user_id, Terms(hand.rules), seats, match)


@examples(25)
@given(played_hands(), st.floats(0, 2e9))
def test_a_snapshot_of_any_position_under_any_options_loads_equal(positions, moved_at):
    for hand in positions[::3] + positions[-1:]:
        table = replace(table_of(hand), moved_at=moved_at)
        assert load_table(dump_table(table)) == table


def test_a_snapshot_has_a_format_number_and_names_no_module():
    saved = dump_table(table_of(next(random_hand(1))))
    assert saved.startswith('{"format":4,')
    assert "bot." not in saved
    with pytest.raises(Unreadable, match="/format"):
        load_table(saved.replace('"format":4', '"format":5'))


@pytest.mark.parametrize("damage", [{"turn": 9}, {"discards": ()}, {"fresh": ()}, {"exposed": 9}])
def test_a_snapshot_that_parses_but_cannot_be_played_is_unreadable(damage):
    with pytest.raises(Unreadable, match="do not add up"):
        load_table(dump_table(table_of(replace(next(random_hand(1)), **damage))))
