"""Advice in words: for one move as a hint, and in general as tips."""

from collections.abc import Iterator

from bot.engine.moves import Draw, Play, TurnMove
from bot.engine.rules import Rules
from bot.engine.views import SeatView
from bot.languages import N_, _
from bot.players.normal import Advice, Reason, advise
from bot.players.solver import Verdict
from bot.players.thinker import Hint
from bot.screens.layout import small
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

VERDICTS = {
    Verdict.WIN: N_("This hand is a certain win."),
    Verdict.DRAW: N_("Against best play, this hand is a draw."),
    Verdict.LOSS: N_("Against best play, this hand is lost whatever you play."),
}


def tips(rules: Rules) -> Iterator[str]:
    yield _("Keep wild cards for when you're stuck or going out.")
    if rules.scoring().uses_points:
        yield _("Shed high cards first.")
    yield _("Match a rank to move to your long suit.")
    yield _("Name the suit you hold most of.")
    yield _("Steer to suits that the next player drew on.")


def hint_words(own: SeatView, hint: Hint) -> str:
    """A hint for the seat on turn: the move, its reason, and how far to trust it."""
    move = hint.move
    leaves_one = isinstance(move, Play) and len(own.cards) - len(move.cards) == 1
    sentences = []
    if leaves_one and own.may_call:
        sentences.append(_("Press **Last card!** first."))
    advice = advise(own)
    if hint.verdict is not None and advice.reason is not Reason.GO_OUT:
        sentences += _with_verdict(move, hint.verdict)
    elif move == advice.move:
        sentences += _with_normals_reason(advice)
    else:
        sentences += _with_experts_reason(own, move)
    # A seat that plays several cards holds too many to call beforehand.
    if leaves_one and len(own.cards) > 2 and own.public.rules.last_card_call:
        sentences.append(_("Then press **Last card!**"))
    words = f"💡 {' '.join(sentences)}"
    if len(own.moves()) == 1:
        return words
    if hint.searched:
        source = _("This is what Expert would do.")
    else:
        source = _("This is only a rule of thumb.")
    return f"{words}\n{small(source)}"


def _with_normals_reason(advice: Advice) -> Iterator[str]:
    play = advice.move
    if not isinstance(play, Play):
        yield _(REASONS[advice.reason])
        return
    suit = ""
    if play.leaves:
        suit = suit_name(play.leaves)
    yield _(
        REASONS[advice.reason], cards=written(*play.cards), suit=suit, number=advice.held_in_suit
    )
    if play.suit and advice.reason is not Reason.NAME_SUIT:
        yield _("Name {suit}.", suit=suit)


def _with_verdict(move: TurnMove, verdict: Verdict) -> Iterator[str]:
    """A move that the solver chose. With nothing left to draw, it is a play or a pass."""
    if isinstance(move, Play):
        yield _("Play {cards}.", cards=written(*move.cards))
        if move.suit:
            yield _("Name {suit}.", suit=suit_name(move.suit))
    else:
        yield _("Keep the card and pass.")
    yield _(VERDICTS[verdict])


def _with_experts_reason(own: SeatView, move: TurnMove) -> Iterator[str]:
    """A move that no rule of thumb explains. Its only reason is how it did in Expert's search."""
    if isinstance(move, Play):
        yield _("Play {cards}: it does best in the long run.", cards=written(*move.cards))
        if move.suit:
            yield _("Name {suit}.", suit=suit_name(move.suit))
    elif not isinstance(move, Draw):
        yield _("Pass: it does best in the long run.")
    elif own.public.penalty:
        yield _("Take the cards: it does best in the long run.")
    else:
        yield _("Draw one card: it does best in the long run.")
        if not own.public.rules.draw_and_pass:
            yield _("It is then still your turn, so ask again.")
