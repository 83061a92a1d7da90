"""Hands laid out card by card, and random ones under any rules."""

from dataclasses import replace
from random import Random

from bot.engine.actions import ACTION_CARDS
from bot.engine.cards import Card, Suit, in_order
from bot.engine.hand import Hand, deal
from bot.engine.moves import Call, Catch, Draw, Play
from bot.engine.rules import PRESETS, Preset, Rules
from bot.engine.turns import apply
from bot.engine.views import seat_view

CLASSIC, DRAW_ONE, ACTION, HOLLYWOOD = PRESETS.values()
STACKING = replace(ACTION, stacking=True)


def cards(text):
    return tuple(Card(word) for word in text.split())


def rig(*held, top, stock="", rules=CLASSIC, turn=0, **state):
    """`top` lists the discards, with the top card last."""
    hands = tuple(in_order(cards(text)) for text in held)
    return Hand(rules, hands, ((),) * len(held), cards(stock), cards(top), turn, seed=1, **state)


def moved(hand, *moves):
    """Each move is the player on turn's: "draw", "call", "Q♥" or "8♦ ♣"."""
    for text in moves:
        card, _, suit = text.partition(" ")
        plain = {"draw": Draw(), "call": Call()}.get(text)
        hand = apply(hand, hand.turn, plain or Play(Card(card), Suit(suit) if suit else None))
    return hand


def counts(hand):
    return [len(held) for held in hand.held]


def random_rules(rng):
    """Any combination of options that can be dealt, and a table size for it."""
    while True:
        rules = Rules(
            rng.choice(list(Preset)),
            deal=rng.choice([None, 5, 7, 8]),
            decks=rng.choice([None, 1, 2]),
            actions=frozenset(a.name for a in ACTION_CARDS if rng.random() < 0.5),
            **{
                name: rng.random() < 0.5
                for name, kind in Rules.__annotations__.items()
                if kind is bool
            },
        )
        players = rng.randint(2, 7)
        if not rules.clash(100, players):
            return rules, players


def legal_moves(hand):
    """Every (seat, move) that the rules allow now."""
    seats = range(len(hand.held))
    moves = [(hand.turn, move) for move in seat_view(hand, hand.turn).moves()]
    moves += [(seat, Call()) for seat in seats if hand.may_call(seat)]
    if hand.exposed is not None:
        moves += [(seat, Catch()) for seat in seats if seat != hand.exposed]
    return moves


def random_hand(seed, rules=None, players=None):
    """Every position of one hand of random moves, from the deal to its end."""
    rng = Random(seed)
    if rules is None:
        rules, players = random_rules(rng)
    hand = deal(rules, players, 0, rng)
    for _ in range(2000):
        yield hand
        if hand.outcome:
            return
        hand = apply(hand, *rng.choice(legal_moves(hand)))
    raise AssertionError("the hand never ended")


def reshuffle_hidden(hand, seat, rng):
    """The same position to `seat` (None for a spectator), with all other secrets dealt afresh."""
    others = [n for n in range(len(hand.held)) if n != seat]
    pool = [*hand.stock, *(card for n in others for card in hand.held[n])]
    rng.shuffle(pool)
    held, fresh = list(hand.held), list(hand.fresh)
    for n in others:
        held[n] = in_order(pool.pop() for _ in hand.held[n])
        fresh[n] = held[n][: len(fresh[n])]
    must_play = hand.must_play
    if must_play and hand.turn != seat:
        must_play = held[hand.turn][0]
    return replace(
        hand,
        held=tuple(held),
        fresh=tuple(fresh),
        stock=tuple(pool),
        must_play=must_play,
        seed=rng.getrandbits(63),
    )
