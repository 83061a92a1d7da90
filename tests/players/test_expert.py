"""What the search finds that table wisdom does not."""

import pytest

from bot.engine.cards import DECK, Card, Suit
from bot.engine.moves import Act, Draw, Event, Play
from bot.engine.views import seat_view
from bot.players.choice import choose
from bot.players.levels import Level
from tests.rigging import CLASSIC, DRAW_ONE, cards, rig


def endgame(mine, theirs, top, stock="", **state):
    """All other cards lie among the discards, so that few are unseen."""
    live = cards(f"{mine} {theirs} {top} {stock}")
    discards = " ".join([*(card for card in DECK if card not in live), top])
    return seat_view(rig(mine, theirs, top=discards, stock=stock, **state), 0)


def expert_moves(view):
    return {choose(Level.EXPERT, view, seed) for seed in range(3)}


def test_counts_cards_to_stop_an_opponent_going_out():
    view = endgame("9♥ 5♣", "Q♥", top="5♥")
    assert choose(Level.NORMAL, view, 0) == Play(Card("9♥"))
    assert expert_moves(view) == {Play(Card("5♣"))}


def test_names_a_suit_that_the_opponent_cannot_follow():
    view = endgame("8♠ 3♦ 4♦ 9♣", "K♦", top="5♥")
    assert choose(Level.NORMAL, view, 0).suit is Suit.DIAMONDS
    assert expert_moves(view) == {Play(Card("8♠"), Suit.CLUBS)}


@pytest.mark.parametrize(("rules", "move"), [(CLASSIC, Draw()), (DRAW_ONE, Play(Card("9♥")))])
def test_draws_by_choice_where_allowed_when_its_only_play_would_lose(rules, move):
    # The 9♥ loses wherever the 2♥ lies. Drawing the 5♣ would let all three cards run out.
    view = endgame("9♥ 9♣", "2♥", top="5♥", stock="5♣", rules=rules)
    assert expert_moves(view) == {move}


def test_goes_out_rather_than_draw():
    assert expert_moves(endgame("9♥", "2♣", top="5♥", stock="8♣")) == {Play(Card("9♥"))}


@pytest.mark.parametrize(("lacks", "holds"), ["♣♦", "♦♣"])
def test_reads_the_log_to_tell_which_unseen_card_is_held(lacks, holds):
    log = (Event(Act.DREW, 1, Card(f"7{lacks}"), Suit(lacks)),)
    view = endgame("5♣ 5♦", f"K{holds}", top="5♥", stock=f"Q{lacks}", log=log)
    assert expert_moves(view) == {Play(Card(f"5{lacks}"))}
