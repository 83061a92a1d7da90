"""Each reason that Review gives is checked on the engine, in fresh playouts of the two moves."""

from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from bot.engine.cards import DECK, Card, Suit, in_order
from bot.engine.moves import Act, Draw, Event, Play
from bot.engine.turns import apply
from bot.engine.views import seat_view
from bot.players import bits
from bot.players.expert import plans
from bot.players.guesses import Guesser
from bot.players.lessons import Lesson, Then, after_drawing, lesson
from bot.players.playout import Plan, Playout
from bot.players.reading import suits_drawn_on
from bot.players.trials import Trials
from tests.rigging import ACTION, CLASSIC, SWITCH, move, random_hand, rig, rig_endgame


def explain(hand, made, other):
    view = seat_view(hand, hand.turn)
    return lesson(view, *Trials(view, Random(1)).lines([made, other], 200))


def on_the_engine(hand, plan):
    """Every position of each of some playouts, on guesses that the lesson has not seen."""
    view, rng = seat_view(hand, hand.turn), Random(2)
    guesser, playout = Guesser(view, rng), Playout(view, rng.shuffle)
    for _ in range(60):
        (hands, orders), record = guesser.deal(), []
        playout.play(hands, [orders[0]] * len(hands), plan, record)
        held = tuple(in_order(map(bits.card_of, bits.split(cards))) for cards in hands)
        line = [replace(hand, held=held, stock=tuple(map(bits.card_of, orders[0])), log=())]
        for each in [each for _, each in record if each]:
            while not line[-1].playable(line[-1].turn):
                line.append(apply(line[-1], line[-1].turn, Draw()))
            line.append(apply(line[-1], line[-1].turn, each))
        yield line


def is_borne_out(why, hand, made, other):
    seat, chart = hand.turn, hand.chart(hand.turn)
    neighbour = (seat + hand.direction) % len(hand.held)

    def after_the_turn(holds):
        ends = (
            next((each for each in line if each.turn_number > hand.turn_number), line[-1])
            for line in on_the_engine(hand, other)
        )
        return fmean(map(holds, ends)) >= 0.85

    def less_often(count):
        theirs, own = (fmean(map(count, on_the_engine(hand, plan))) for plan in (other, made))
        return theirs < own

    def followed(line):
        return line[1].turn == neighbour and bool(line[1].playable(neighbour))

    def times_stuck(line):
        log = line[-1].log
        passes = len([each for each in log if each.act is Act.PASSED and each.seat == seat])
        return passes + len([e for e in line[:-1] if e.turn == seat and not e.playable(seat)])

    def wilds(position):
        return len([card for card in position.held[seat] if card in chart.wild])

    own, better = (apply(hand, seat, plan.move) for plan in (made, other))
    left = [seat_view(each, seat).suit_counts().get(each.suit, 0) for each in (own, better)]
    return {
        Lesson.PLAYS: lambda: len(better.held[seat]) < len(hand.held[seat]) <= len(own.held[seat]),
        Lesson.KEEPS_WILD: lambda: after_the_turn(lambda end: wilds(end) > wilds(own)),
        Lesson.EMPTIES_STOCK: lambda: after_the_turn(lambda end: end.exhausted),
        Lesson.WAITS: lambda: after_the_turn(lambda end: made.move.card in end.held[seat]),
        Lesson.STUCK_LESS: lambda: less_often(times_stuck),
        Lesson.SHEDS_MORE: lambda: len(better.held[seat]) < len(own.held[seat]),
        Lesson.ATTACKS: lambda: chart.roles[better.top].costs_turn and less_often(followed),
        Lesson.STEERS: lambda: (
            better.suit in suits_drawn_on(seat_view(hand, seat).public, neighbour)
            and less_often(followed)
        ),
        Lesson.HARDER_TO_FOLLOW: lambda: less_often(followed),
        Lesson.LONGER_SUIT: lambda: left[1] > left[0],
    }[why]()


def full_deal(mine, theirs, top, **state):
    stock = [card for card in DECK if card not in f"{mine} {theirs} {top}".split()]
    return rig(mine, theirs, top=top, stock=" ".join(stock), **state)


PLAIN = full_deal("9♥ 5♣ 2♣ 8♦ J♥ 9♠ 5♠", "3♠ 4♠", "5♥")
DREW_ON_CLUBS = (Event(Act.PLAYED, 0, Card("7♣")), Event(Act.DREW, 1, Card("7♣"), Suit.CLUBS, 1))
LAST_CARD = rig_endgame("9♠ 10♠ 7♦ 9♦ 9♣", "2♠ 4♥ K♦", top="Q♣", stock="3♥")
ONLY_A_WILD = full_deal("8♦ 2♣ 3♣", "3♠ 4♠", "5♥")
DRAW_ON = Plan(Draw(), until_fit=True)


@pytest.mark.parametrize(
    ("hand", "made", "other", "why"),
    [
        (PLAIN, "draw", "9♥", Lesson.PLAYS),
        (PLAIN, "8♦ ♣", "9♥", Lesson.KEEPS_WILD),
        (ONLY_A_WILD, "8♦ ♣", DRAW_ON, Lesson.KEEPS_WILD),
        (LAST_CARD, "9♣", "draw", Lesson.EMPTIES_STOCK),
        (PLAIN, "J♥", "draw", Lesson.WAITS),
        (full_deal("9♥ 2♣", "3♠ 4♠ 6♦", "5♥"), "9♥", DRAW_ON, None),
        (replace(PLAIN, rules=replace(CLASSIC, several=True)), "9♥", "9♥ 9♠", Lesson.SHEDS_MORE),
        (replace(PLAIN, rules=ACTION), "9♥", "J♥", Lesson.ATTACKS),
        (replace(PLAIN, log=DREW_ON_CLUBS), "9♥", "5♣", Lesson.STEERS),
        (PLAIN, "8♦ ♦", "8♦ ♣", Lesson.LONGER_SUIT),
        (rig_endgame("9♥ 5♣", "Q♥", top="5♥", stock="K♦"), "9♥", "5♣", Lesson.HARDER_TO_FOLLOW),
        (PLAIN, "9♥", "J♥", None),
    ],
)
def test_the_lesson_is_the_first_true_difference(hand, made, other, why):
    made, other = Plan(move(made)), other if other is DRAW_ON else Plan(move(other))
    assert explain(hand, made, other) is why
    assert why is None or is_borne_out(why, hand, made, other)


def test_a_card_that_is_played_after_the_draw_is_not_said_to_be_kept():
    two_left = rig_endgame("9♠ 10♠ 7♦ 9♦ 9♣", "2♠ 4♥ K♦", top="Q♣", stock="3♥ 4♦")
    assert explain(two_left, Plan(move("9♣")), Plan(Draw())) is not Lesson.WAITS
    assert explain(ONLY_A_WILD, Plan(move("8♦ ♣")), Plan(Draw())) is not Lesson.KEEPS_WILD


def test_reasons_hold_in_positions_of_random_play():
    given = set()
    for seed in range(45):
        rng = Random(seed)
        rules = (CLASSIC, ACTION, replace(SWITCH, reshuffle=False))[seed % 3]
        positions = list(random_hand(seed, rules, 2))[:-1]
        hand = rng.choice([each for each in positions if each.playable(each.turn) and each.stock])
        view = seat_view(hand, hand.turn)
        options = plans(view, view.moves()[0])
        made, other = options[0], rng.choice(options)
        if other.move != made.move and isinstance(made.move, Play):
            why = explain(hand, made, other)
            assert why is None or is_borne_out(why, hand, made, other), (seed, why)
            given.add(why)
    assert {Lesson.WAITS, Lesson.STUCK_LESS, None} <= given


@pytest.mark.parametrize(
    ("hand", "plan", "then"),
    [
        (LAST_CARD, Plan(Draw()), Card("9♣")),
        (ONLY_A_WILD, DRAW_ON, Then.NEW_CARD),
        (replace(PLAIN, rules=SWITCH), Plan(Draw()), Then.NEW_CARD),
    ],
)
def test_advice_to_draw_names_what_its_playouts_did_next(hand, plan, then):
    view = seat_view(hand, 0)
    assert after_drawing(view, *Trials(view, Random(1)).lines([plan], 200)) is then
