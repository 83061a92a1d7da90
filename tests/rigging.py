"""Hands laid out card by card, and random ones under any rules."""

from dataclasses import replace
from random import Random

from bot.engine.cards import DECK, Card, Rank, Suit, in_order
from bot.engine.clashes import first_clash
from bot.engine.hand import Hand, deal
from bot.engine.moves import Call, Catch, Draw, Pass, Play
from bot.engine.roles import AGAIN, BLACK, CANCEL, PLAIN, RED, REVERSE, SKIP, WILD, Role, Special
from bot.engine.rules import PRESETS, Preset, Rules
from bot.engine.scoring import COUNTDOWN_STARTS
from bot.engine.turns import apply
from bot.engine.views import seat_view
from bot.tables.switches import ROLE_SWITCHES

CLASSIC = PRESETS[Preset.CLASSIC]
DRAW_ONE = PRESETS[Preset.DRAW_ONE]
ACTION = PRESETS[Preset.ACTION]
HOLLYWOOD = PRESETS[Preset.HOLLYWOOD]
MAU_MAU = PRESETS[Preset.MAU_MAU]
PESTEN = PRESETS[Preset.PESTEN]
SWITCH = PRESETS[Preset.SWITCH]
HUIT = PRESETS[Preset.HUIT_AMERICAIN]
COUNTDOWN = PRESETS[Preset.COUNTDOWN]
STACKING = ACTION.with_special(Special(Rank.TWO, Role(draws=2, stacks=True)))

ROLES = (
    PLAIN,
    CANCEL,
    SKIP,
    REVERSE,
    AGAIN,
    Role(draws=1),
    Role(draws=2, stacks=True),
    Role(draws=5, stacks=True),
    Role(skips=True, reverses=True),
)


def cards(text):
    return tuple(Card(word) for word in text.split())


def rig(*held, top, stock="", rules=CLASSIC, turn=0, **state):
    """`top` lists the discards, with the top card last."""
    hands = tuple(in_order(cards(text)) for text in held)
    if rules.countdown:
        state.setdefault("numbers", (rules.countdown,) * len(held))
    return Hand(rules, hands, ((),) * len(held), cards(stock), cards(top), turn, seed=1, **state)


def rig_endgame(mine, theirs, top, stock="", **state):
    """All other cards lie among the discards, so that few are unseen."""
    live = cards(f"{mine} {theirs} {top} {stock}")
    discards = " ".join([*(card for card in DECK if card not in live), top])
    return rig(mine, theirs, top=discards, stock=stock, **state)


def move(text):
    """One of "draw", "pass", "call", "Q♥", "8♦ ♣" and "9♥ 9♣", whose last card goes on top."""
    if plain := {"draw": Draw(), "pass": Pass(), "call": Call()}.get(text):
        return plain
    words = text.split()
    suit = Suit(words.pop()) if words[-1] in set(Suit) else None
    *under, top = map(Card, words)
    return Play(top, suit, tuple(under))


def moved(hand, *moves):
    """Each move is the player on turn's, written as for `move`."""
    for text in moves:
        hand = apply(hand, hand.turn, move(text))
    return hand


def counts(hand):
    return [len(held) for held in hand.held]


def with_role(rules, rank, role, suits=()):
    return rules.with_special(Special(rank, role or PLAIN, tuple(suits)))


def usual_target(rules):
    return 0 if rules.countdown else 100


def picked_rules(pick):
    """Rules and a table size, which may clash. `pick` takes one of a sequence, plainest first."""
    switches = {
        name: pick((False, True)) for name, kind in Rules.__annotations__.items() if kind is bool
    }
    specials = [special for special in ROLE_SWITCHES.values() if pick((False, True))]
    countdown = pick(COUNTDOWN_STARTS) if pick((False, False, False, True)) else 0
    if pick((False, True)) and ROLE_SWITCHES["twos"] in specials:
        specials.append(Special(Rank.TWO, Role(draws=2, stacks=True)))
    switches["hollywood"] &= not countdown
    rules = Rules(
        pick(tuple(Preset)),
        deal=pick((None, 5, 7, 8)),
        decks=pick((None, 1, 2)),
        two_decks_from=pick((6, 5)),
        specials=tuple(specials),
        countdown=countdown,
        **switches,
    )
    for _ in range(pick(range(7))):
        rank, role = pick((*Rank, None)), pick(ROLES)
        rules = with_role(rules, rank, role, pick(((), (), BLACK, (Suit.HEARTS,))))
        if rank and role.draws and pick((False, True)):
            rules = with_role(rules, rank, CANCEL, RED)
    if not countdown and (wild := pick((Rank.EIGHT, *Rank, None))):
        role = pick((WILD, WILD, replace(pick(ROLES), wild=True)))
        rules = with_role(rules, wild, role, pick(((), (), (), RED)))
    return rules, pick(range(2, 8))


def random_rules(rng):
    """Any combination of options that can be dealt, and a table size for it."""
    while True:
        rules, players = picked_rules(rng.choice)
        if not first_clash(rules, usual_target(rules), players):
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
    drawn = [(n, card) for n in others for card in held[n][: len(hand.drawn_by(n))]]
    drawn += [(n, card) for n, card in hand.drawn if n == seat]
    must_play = hand.must_play
    if must_play and hand.turn != seat:
        must_play = held[hand.turn][0]
    return replace(
        hand,
        held=tuple(held),
        fresh=tuple(fresh),
        drawn=tuple(drawn),
        stock=tuple(pool),
        must_play=must_play,
        seed=rng.getrandbits(63),
    )
