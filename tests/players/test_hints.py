"""Whatever the position, a hint's reason and facts are true of it. The engine is the judge."""

from hypothesis import given

from bot.engine.moves import Act, Play
from bot.engine.turns import apply
from bot.engine.views import seat_view
from bot.players.normal import Reason, advise
from bot.players.reading import suits_drawn_on
from tests.strategies import examples, played_hands, with_each_preset


def claims_of_a_draw(hand, view):
    fitting = [card for card in view.cards if hand.fits(card)]
    return {
        Reason.STUCK: not fitting,
        Reason.BARRED: len(view.cards) == 1 and view.cards[0] in view.chart.barred,
        Reason.TAKE_PENALTY: hand.penalty and not view.playable,
    }


def claims_of_a_play(hand, view, advice):
    play, chart, counts = advice.move, view.chart, view.suit_counts()
    after = apply(hand, view.seat, play)
    acts = {event.act for event in after.log[len(hand.log) :]}
    kept = after.held[view.seat]
    tame = [card for card in view.playable if card not in chart.wild]
    points = [view.points(card) for card in tame if not hand.rules.countdown]
    attacked = after.penalty or acts & {Act.SKIPPED, Act.TOOK}
    finishers = [card for card in view.cards if card not in chart.barred]
    return {
        Reason.GO_OUT: not kept,
        Reason.PASS_PENALTY: hand.penalty and view.role(play.card).draws and attacked,
        Reason.CANCEL_PENALTY: Act.CANCELLED in acts,
        Reason.SPEND_BARRED: len(finishers) == 1 and finishers[0] in kept,
        Reason.NAME_SUIT: not tame and counts.get(play.suit) == max(counts.values()),
        Reason.SHED_SEVERAL: len(view.cards) - len(kept) > 1,
        Reason.ONLY_CARD: view.playable == (play.card,),
        Reason.KEEP_WILD: tame == [play.card] and len(view.playable) > 1,
        Reason.ATTACK: attacked,
        Reason.GO_AGAIN: Act.WENT_AGAIN in acts
        and any(chart.fits(card, after.top, after.named) for card in kept),
        Reason.STEER: advice.follower_drew,
        Reason.LONG_SUIT: 0
        < advice.held_in_suit
        >= max((counts[c.suit] - 1 for c in tame), default=0),
        Reason.SHED_HIGH: points and view.points(play.card) == max(points) > min(points),
        Reason.FITS: True,
    }


def check(hand):
    view = seat_view(hand, hand.turn)
    advice = advise(view)
    if not isinstance(advice.move, Play):
        assert claims_of_a_draw(hand, view)[advice.reason]
        return advice.reason
    assert claims_of_a_play(hand, view, advice)[advice.reason]
    after = apply(hand, view.seat, advice.move)
    own = seat_view(after, view.seat)
    assert advice.held_in_suit == own.suit_counts().get(after.suit, 0)
    assert advice.call_first == (view.may_call and len(own.cards) == 1)
    if advice.follower_drew and not (after.penalty or after.exhausted or after.outcome):
        assert after.suit in suits_drawn_on(view.public, after.turn)
    return advice.reason


def test_every_reason_is_given_and_only_when_it_is_true():
    given_reasons = set()

    @examples(20)
    @with_each_preset()
    @given(played_hands())
    def check_all(positions):
        given_reasons.update(map(check, positions[:-1]))

    check_all()
    assert given_reasons == set(Reason)
