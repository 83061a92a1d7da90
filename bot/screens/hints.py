"""The Normal player's reasons in words: for one move as a hint, and in general as tips."""

from collections.abc import Iterator

from bot.engine.moves import Play
from bot.engine.rules import Rules
from bot.engine.views import SeatView
from bot.languages import N_, _
from bot.players.normal import Advice, Reason, advise
from bot.screens.words import suit_name, written

REASONS = {
    Reason.GO_OUT: N_("Play {cards}: you go out."),
    Reason.STUCK: N_("Draw: nothing fits."),
    Reason.BARRED: N_("Draw: you can't go out on that card."),
    Reason.TAKE_PENALTY: N_("Take the cards: you have no answer."),
    Reason.PASS_PENALTY: N_("Play {cards}: it passes the penalty on."),
    Reason.CANCEL_PENALTY: N_("Play {cards}: it cancels the penalty."),
    Reason.SPEND_BARRED: N_("Play {cards}: you couldn't go out on it later."),
    Reason.NAME_SUIT: N_("Play {cards} and name {suit}: you hold {number}."),
    Reason.SHED_SEVERAL: N_("Play {cards} together: it sheds more than one card."),
    Reason.ONLY_CARD: N_("Play {cards}: it's the only card you may play."),
    Reason.KEEP_WILD: N_("Play {cards}: it saves your wild card."),
    Reason.ATTACK: N_("Play {cards}: it sets the next player back."),
    Reason.GO_AGAIN: N_("Play {cards}: you go again, and can follow it."),
    Reason.STEER: N_("Play {cards}: the next player drew on {suit}."),
    Reason.LONG_SUIT: N_("Play {cards}: you hold {number} more in {suit}."),
    Reason.SHED_HIGH: N_("Play {cards}: it sheds the most points."),
    Reason.FITS: N_("Play {cards}: it's a close choice."),
}


def tips(rules: Rules) -> Iterator[str]:
    yield _("Keep wild cards for when you're stuck or going out.")
    if rules.scoring().uses_points:
        yield _("Shed high cards first.")
    yield _("Match a rank to move to your long suit.")
    yield _("Name the suit you hold most of.")
    yield _("Steer to suits that the next player drew on.")


def hint(own: SeatView) -> str:
    """Normal's move for the seat on turn, with its reason and any reminder to call."""
    advice = advise(own)
    sentences = []
    if advice.call_first:
        sentences.append(_("Press **Last card!** first."))
    if isinstance(advice.move, Play):
        sentences += _about_play(own, advice, advice.move)
    else:
        sentences.append(_(REASONS[advice.reason]))
    return f"💡 {' '.join(sentences)}"


def _about_play(own: SeatView, advice: Advice, play: Play) -> Iterator[str]:
    suit = ""
    if play.leaves:
        suit = suit_name(play.leaves)
    yield _(REASONS[advice.reason], cards=written(*play.cards), suit=suit, number=advice.held)
    if play.suit and advice.reason is not Reason.NAME_SUIT:
        yield _("Name {suit}.", suit=suit)
    # A seat that plays several cards holds too many to call beforehand.
    leaves_one = len(own.cards) - len(play.cards) == 1
    if play.under and leaves_one and own.public.rules.last_card_call:
        yield _("Then press **Last card!**")
