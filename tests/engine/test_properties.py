"""What holds in every position of random hands under random combinations of options."""

from collections import Counter
from dataclasses import fields
from random import Random

import pytest
from hypothesis import given

from bot.engine.cards import Card, Suit, in_order
from bot.engine.limits import MAX_PLAYABLE
from bot.engine.moves import Call, Catch, Draw, IllegalMove, Pass, Play
from bot.engine.roles import Role
from bot.engine.rules import Rules
from bot.engine.turns import apply
from bot.engine.views import public_view, seat_view
from tests.rigging import legal_moves, reshuffle_hidden
from tests.strategies import examples, house_tables, played_hands, seeds


def test_the_strategy_varies_every_option_and_every_part_of_a_role():
    drawn = []

    @examples(40)
    @given(house_tables())
    def collect(table):
        drawn.append(table[0])

    collect()
    roles = [special.role for rules in drawn for special in rules.specials]
    for kind, values in ((Rules, drawn), (Role, roles)):
        for field in fields(kind):
            assert len({getattr(value, field.name) for value in values}) > 1, field.name


@examples(25)
@given(played_hands())
def test_cards_are_conserved(positions):
    rules, players = positions[0].rules, len(positions[0].held)
    dealt = Counter(rules.chart().deck * rules.decks_used(players))
    for hand in positions:
        assert Counter(sum(hand.held, hand.stock + hand.discards)) == dealt


@examples(50)
@given(played_hands())
def test_every_hand_ends_and_until_then_has_a_move_and_few_playable_cards(positions):
    *playing, last = positions
    assert last.outcome
    for hand in playing:
        view = seat_view(hand, hand.turn)
        assert view.moves()
        assert len(view.playable) <= MAX_PLAYABLE


@examples(20)
@given(played_hands(), seeds)
def test_any_move_not_offered_is_refused(positions, seed):
    rng = Random(seed)
    for hand in positions[::-3]:
        legal = [] if hand.outcome else legal_moves(hand)
        for seat, held in enumerate(hand.held):
            tries = [Draw(), Pass(), Call(), Catch(), Play(rng.choice(list(Card)))]
            if len(held) > 2:
                top = rng.choice(held)
                rest = list(held)
                rest.remove(top)
                alike = in_order(card for card in rest if card.rank is top.rank)
                suit = rng.choice([None, None, *Suit]) if len(alike) < len(rest) else None
                tries += [Play(top, suit, under) for under in ((), alike, (rng.choice(rest),))]
            for move in tries:
                if (seat, move) not in legal:
                    with pytest.raises(IllegalMove):
                        apply(hand, seat, move)


@examples(4)
@given(played_hands())
def test_a_hand_holds_nothing_that_a_later_move_could_change(positions):
    # Only a value that is immutable all the way down can be hashed.
    assert len(set(positions)) == len(positions)


@examples(20)
@given(played_hands(), seeds)
def test_hidden_cards_never_change_another_seats_view_or_the_public_one(positions, seed):
    rng = Random(seed)
    for hand in positions[:-1:3]:
        seat = rng.randrange(len(hand.held))
        assert seat_view(reshuffle_hidden(hand, seat, rng), seat) == seat_view(hand, seat)
        assert public_view(reshuffle_hidden(hand, None, rng)) == public_view(hand)


@examples(12)
@given(played_hands())
def test_the_log_names_no_card_but_those_turned_face_up(positions):
    face_up = {card for hand in positions for card in hand.discards}
    named = {card for event in positions[-1].log for card in (event.card, *event.under)}
    assert named - {None} <= face_up
