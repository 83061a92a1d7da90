"""What holds in every position of random hands under random combinations of options."""

from collections import Counter
from random import Random

import pytest

from bot.engine.cards import DECK, Suit
from bot.engine.moves import Call, Catch, Draw, IllegalMove, Play
from bot.engine.turns import apply
from bot.engine.views import public_view, seat_view
from tests.rigging import legal_moves, random_hand, reshuffle_hidden


def positions(hands):
    return (hand for seed in range(hands) for hand in random_hand(seed))


def test_cards_are_conserved():
    for hand in positions(150):
        cards = Counter([*hand.stock, *hand.discards, *(c for held in hand.held for c in held)])
        assert cards == Counter(DECK * hand.rules.decks_used(len(hand.held)))


def test_every_hand_ends_and_until_then_the_player_on_turn_has_a_move():
    for seed in range(300):
        *playing, last = random_hand(seed)
        assert last.outcome
        assert all(seat_view(hand, hand.turn).moves() for hand in playing)


def test_any_move_not_offered_is_refused_and_changes_nothing():
    rng = Random(0)
    for hand in positions(40):
        before = hash(hand)
        legal = [] if hand.outcome else legal_moves(hand)
        for seat, held in enumerate(hand.held):
            tries = [Draw(), Call(), Catch(), Play(rng.choice(DECK))]
            if len(held) > 1:
                tries.append(Play(rng.choice(held), rng.choice([None, *Suit])))
            for move in tries:
                if (seat, move) not in legal:
                    with pytest.raises(IllegalMove):
                        apply(hand, seat, move)
        assert hash(hand) == before


def test_hidden_cards_never_change_another_seats_view_or_the_public_one():
    rng = Random(0)
    for hand in positions(60):
        if not hand.outcome:
            seat = rng.randrange(len(hand.held))
            assert seat_view(reshuffle_hidden(hand, seat, rng), seat) == seat_view(hand, seat)
            assert public_view(reshuffle_hidden(hand, None, rng)) == public_view(hand)


def test_the_log_names_no_card_but_those_turned_face_up():
    for seed in range(60):
        tops = set()
        for hand in random_hand(seed):
            tops.add(hand.top)
        assert {event.card for event in hand.log} - {None} <= tops
