"""The aim for beginners, a hand's best moment, a match's awards and the tally."""

import pytest

from bot.engine.cards import DECK
from bot.engine.moves import Act, Event
from bot.engine.rules import Preset
from bot.engine.scoring import Outcome
from bot.engine.views import public_view
from bot.tables import moments
from bot.tables.moments import Kind, Moment
from tests.bench.moments import played
from tests.club import dealing
from tests.play.scenes import LONG, STOCK, beat, forget, one_card_each, play
from tests.rigging import MAU_MAU, SWITCH, rig

AIM = "Empty your hand first to win."
HOUR = 3600
# Bob has to draw ten cards before one fits.
BAD_LUCK = rig("3♥ 4♥", "5♣", top="9♥", stock="2♣ 4♣ 6♣ 7♣ 2♠ 4♠ 5♠ 6♠ 7♠ 5♥ K♦")
BIG_HAUL = "Big haul: Bob drew 10 cards in one turn."
TWO_EIGHTS = rig("3♥", "8♣ 8♦", top="9♥", stock=STOCK)
TREASURE = "Buried treasure: Bob was left with 2 wild cards."


def finished(*log, held=("", "5♣"), **state):
    return public_view(rig(*held, top="9♥", log=log, outcome=Outcome(0, 5), **state))


def drew(seat, count):
    return Event(Act.DREW, seat, count=count)


def plays(seat, count):
    return [Event(Act.PLAYED, seat, card) for card in DECK[:count]]


async def test_a_hand_says_the_aim_until_its_player_has_finished_a_match(club):
    await club.lobby()
    assert AIM in club.hand(club.bob)
    await club.start_with(LONG)
    assert AIM in club.hand(club.ann)
    assert AIM in club.hand(club.bob)
    assert AIM not in club.table
    await club.command(club.mod, "stop")
    await beat(club, club.ann, club.bob)

    await club.begin(3)
    await club.press(club.di, club.table, "Join")
    assert [AIM in club.hand(person) for person in club.people[:4]] == [False, False, True, True]
    await club.command(club.mod, "stop")
    await forget(club, club.ann)
    await club.lobby()
    assert AIM in club.hand(club.ann)


async def test_cards_left_in_hand_are_never_called_points(club):
    await club.deal(rig("3♥", "K♣ 7♦", top="9♥", stock=STOCK), target=0)
    await play(club, "3♥")
    assert "Ann · 17 pts" in club.table
    assert "Left in hand, for Ann to score\n" in club.table
    assert "Bob · worth 17" in club.table


async def test_a_hand_has_one_line_and_the_match_keeps_its_awards_through_a_restart(club):
    await club.deal(BAD_LUCK)
    await play(club, "3♥", "Draw", "5♥")
    assert "Big haul" not in club.table
    await play(club, "4♥")
    for seen in (club.table, club.hand(club.ann), club.hand(club.bob)):
        assert BIG_HAUL in seen
    await club.restart()
    with dealing(TWO_EIGHTS):
        await club.press(club.ann, club.table, "Next hand")
    await club.press(club.ann, await club.command(club.ann, "hand"), "3♥")
    for seen in (club.table, club.hand(club.ann)):
        assert f"{BIG_HAUL}\n💎 {TREASURE}" in seen


async def test_a_hand_with_two_moments_tells_only_the_best(club):
    stock = "2♣ 4♣ 6♣ 7♣ 2♠ 4♠ 5♠ 6♠ 7♠ 5♥ K♦"
    await club.deal(rig("3♥ 4♥", "5♣", "6♥ 8♣ 8♦ 8♠", top="9♥", stock=stock), target=500)
    await play(club, "3♥", "Draw", "5♥", "6♥", "4♥")
    assert "Cy was left with 3 wild cards" in club.table
    assert "Big haul" not in club.table


async def test_a_match_that_ends_in_the_middle_of_a_hand_tells_nothing_of_its_cards(club):
    await club.deal(rig("2♥ 3♥ 4♥", "10♥ 8♣ 8♦", top="9♥", stock=STOCK))
    await play(club, "2♥", "10♥")
    await club.command(club.bob, "leave")
    await club.tap(club.ann, "Claim win")
    assert "Ann wins!" in club.table
    assert "wild" not in club.table


def test_draws_add_up_within_a_turn_and_not_across_turns():
    one_turn = finished(drew(1, 1), Event(Act.RESHUFFLED, 1), drew(1, 9))
    assert moments.of_hand(one_turn) == (Moment(Kind.HUGE_DRAW, 1, 10),)
    assert not moments.of_hand(finished(drew(1, 5), *plays(0, 1), drew(1, 5)))


def test_a_comeback_is_the_most_cards_ever_held_by_whoever_went_out():
    log = drew(0, 5), *plays(0, 2), Event(Act.CAUGHT, 0, count=1, by=1), *plays(0, 12)
    assert moments.of_hand(finished(*log)) == (Moment(Kind.COMEBACK, 0, 13),)
    assert not moments.of_hand(finished(*log, held=("4♣", "5♣")))


@pytest.mark.parametrize(
    ("rules", "count", "told"),
    [(MAU_MAU, 4, False), (MAU_MAU, 6, True), (SWITCH, 10, False), (SWITCH, 15, True)],
)
def test_a_penalty_is_told_if_no_two_cards_could_have_given_it(rules, count, told):
    hand = finished(Event(Act.TOOK, 1, count=count), rules=rules)
    assert moments.of_hand(hand) == (Moment(Kind.STACKED_PENALTY, 1, count),) * told


def test_a_match_has_at_most_two_awards_and_no_two_of_a_kind():
    draws = [Moment(Kind.HUGE_DRAW, 0, 20), Moment(Kind.HUGE_DRAW, 1, 19)]
    others = [Moment(Kind.WILD_CARDS_LEFT, 0, 2), Moment(Kind.COMEBACK, 1, 18)]
    assert moments.best(others + draws) == (draws[0], others[1])


@pytest.mark.parametrize("preset", [Preset.CLASSIC, Preset.PESTEN])
def test_most_hands_have_no_line(preset):
    lines = [line for seed in range(12) for line in played(preset, seed)[0]]
    assert 0.6 < lines.count(None) / len(lines) < 1


async def test_two_people_see_the_evening_and_then_their_whole_record(club):
    ann, bob = club.people[:2]
    await beat(club, ann, bob)
    assert "Tonight" not in club.table
    await beat(club, ann, bob)
    assert "Tonight: Ann 2, Bob 0" in club.table
    await beat(club, bob, club.cy)
    await beat(club, bob, ann)
    for seen in (club.table, club.hand(ann)):
        assert "Tonight: Ann 2, Bob 1" in seen
        assert "All time" not in seen
    await club.wait(24 * HOUR)
    await beat(club, bob, ann)
    assert "Tonight" not in club.table
    await beat(club, bob, ann)
    assert "Tonight: Bob 2, Ann 0\nAll time: Bob 3, Ann 2" in club.table


async def test_the_tally_outlasts_someone_arriving(club):
    await beat(club, club.bob, club.ann)
    await beat(club, club.bob, club.ann)
    with one_card_each():
        await club.begin(3, target=0)
    await play(club, "3♥")
    assert "Tonight: Bob 2, Ann 1\n" in club.table


async def test_the_tally_leaves_out_what_was_voided_or_forgotten(club):
    await beat(club, club.ann, club.bob)
    sheet = await club.press(club.mod, await club.command(club.mod, "history"), "Scores")
    await club.press(club.mod, await club.press(club.mod, sheet, "Void"), "Void match")
    await beat(club, club.ann, club.bob)
    assert "Tonight" not in club.table
    await forget(club, club.bob)
    await beat(club, club.ann, club.bob)
    assert "Tonight" not in club.table
