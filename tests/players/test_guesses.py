"""Guesses agree with what the seat has seen, and leave room for the truth."""

from collections import Counter
from random import Random

from hypothesis import given

from bot.engine.cards import DECK, Card, Suit
from bot.engine.hand import deal
from bot.engine.moves import Draw, Play
from bot.engine.turns import apply
from bot.engine.views import public_view, seat_view
from bot.players import bits
from bot.players.easy import any_card
from bot.players.guesses import Guesser
from bot.players.reading import read_hand
from tests.rigging import CLASSIC, cards, rig
from tests.strategies import examples, positions, seeds, tables


def faces(cards):
    return [bits.card_of(bit) for bit in bits.split(cards)]


def after(mine, theirs, top, stock, *moves):
    """The opponent leads. All other cards are in the stock."""
    placed = cards(f"{mine} {theirs} {top} {stock}")
    rest = " ".join(card for card in DECK if card not in placed)
    hand = rig(mine, theirs, top=top, stock=f"{stock} {rest}", turn=1)
    for move in moves:
        hand = apply(hand, hand.turn, move)
    return hand


def guessed_hands(hand):
    guesser = Guesser(seat_view(hand, 0), Random(1))
    return [faces(guesser.deal()[0][1]) for _ in range(300)]


def can_fill(places, held):
    """Whether each card can be given a place of its own, by augmenting paths."""
    owners = {}

    def settle(card, tried):
        for n, place in enumerate(places):
            if n not in tried and place & bits.pack([card]):
                tried.add(n)
                if n not in owners or settle(owners[n], tried):
                    owners[n] = card
                    return True
        return False

    return len(places) == len(held) and all(settle(card, set()) for card in held)


@examples(15)
@given(positions(), seeds)
def test_a_guess_deals_exactly_the_unseen_cards_in_the_right_numbers(hand, seed):
    hands, orders = Guesser(seat_view(hand, hand.turn), Random(seed)).deal()
    assert [sorted(order) for order in orders] == [sorted(orders[0])] * len(hands)
    dealt = orders[0] + [bit for held in hands for bit in bits.split(held)]
    assert len(set(dealt)) == len(dealt)
    assert Counter(map(bits.card_of, dealt)) == Counter(sum(hand.held, hand.stock))
    assert [held.bit_count() for held in hands] == [len(held) for held in hand.held]
    assert Counter(faces(hands[hand.turn])) == Counter(hand.held[hand.turn])


@examples(25)
@given(tables, seeds)
def test_the_reading_allows_the_true_hand_of_a_player_who_never_bluffs(table, seed):
    rng = Random(seed)
    hand = deal(*table, 0, rng)
    while not hand.outcome:
        seat = hand.turn
        assert can_fill(read_hand(public_view(hand), seat), hand.held[seat])
        hand = apply(hand, seat, any_card(seat_view(hand, seat), rng))


def test_the_seats_draw_from_different_parts_of_the_stock():
    hand = deal(CLASSIC, 4, 0, Random(1))
    _, orders = Guesser(seat_view(hand, 0), Random(1)).deal()
    assert len({card for order in orders for card in order[:7]}) == 28


def test_a_player_who_drew_is_dealt_nothing_that_fitted():
    hand = after("K♠ K♦", "2♣ 3♦", "5♥", "4♣ 9♥", Draw(), Play(Card("9♥")))
    guessed = {card for held in guessed_hands(hand) for card in held}
    assert guessed == {
        card
        for card in DECK
        if card.suit is not Suit.HEARTS and card.rank not in "58" and card not in hand.held[0]
    }


def test_a_bluffed_draw_is_forgotten_once_a_card_contradicts_it():
    moves = Draw(), Play(Card("9♥")), Play(Card("K♥"))
    hand = after("K♠ K♥ K♦", "2♥ 9♥ 3♦", "5♥", "4♣", *moves)
    exposed = apply(hand, 1, Play(Card("2♥")))

    def hearts(hand):
        return any(card.suit is Suit.HEARTS for held in guessed_hands(hand) for card in held)

    assert not hearts(hand)
    assert hearts(exposed)


def test_a_named_suit_is_usually_but_not_always_taken_to_be_held():
    hand = after("K♠ K♦", "8♠ 3♦", "5♥", "", Play(Card("8♠"), Suit.CLUBS))
    clubs = sum(card.suit is Suit.CLUBS for (card,) in guessed_hands(hand))
    assert 200 < clubs < 270
