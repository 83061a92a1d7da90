"""A player's review of a finished hand: their mistakes, or else their closest decision."""

from bot.engine.cards import Suit
from bot.engine.moves import Draw, Play, TurnMove
from bot.languages import N_, _, percent
from bot.players.review import Comparison, Lesson, Review
from bot.screens.layout import FELT, Layout, notice, panel, small, text
from bot.screens.words import suit_name, written

LESSONS = {
    Lesson.GOES_OUT: N_("It goes out."),
    Lesson.PLAYS: N_("It gets rid of a card."),
    Lesson.KEEPS_WILD: N_("It keeps your wild card."),
    Lesson.WAITS: N_("It keeps that card for later."),
    Lesson.SHEDS_MORE: N_("It sheds more cards."),
    Lesson.ATTACKS: N_("It sets the next player back."),
    Lesson.STEERS: N_("The next player had drawn on that suit."),
    Lesson.LONGER_SUIT: N_("You hold more of that suit."),
    Lesson.HARDER_TO_FOLLOW: N_("Fewer unseen cards can follow it."),
    Lesson.WINS_MORE: N_("It won more often when played out."),
}


def thinking_screen() -> Layout:
    return notice(_("Looking back over the hand…"))


def review_screen(review: Review, hand_number: int) -> Layout:
    if review.mistakes:
        paragraphs = [f"{_made(each)} {_stronger(each)}" for each in review.mistakes]
    elif closest := review.closest:
        paragraphs = [
            "✅ " + _("No clear mistake. This was your closest decision:"),
            f"{_made(closest)} {_both_chances(closest)}",
        ]
    else:
        paragraphs = [_("No mistakes: you had no real choice to make in that hand.")]
    return panel(
        text("### " + _("Review of hand {number}", number=hand_number)),
        *map(text, paragraphs),
        text(small(_("Judged only by what you could see then."))),
        colour=FELT,
    )


def _made(comparison: Comparison) -> str:
    """A sentence that says which move this was, and what the player did."""
    top = _with_suit(written(comparison.top), comparison.named)
    fields = {"number": comparison.ordinal, "top": top}
    if isinstance(comparison.made, Play):
        return _(
            "**Move {number}**, on {top} you played {move}.", move=_move(comparison.made), **fields
        )
    if isinstance(comparison.made, Draw):
        return _("**Move {number}**, on {top} you drew.", **fields)
    return _("**Move {number}**, on {top} you passed.", **fields)


def _stronger(comparison: Comparison) -> str:
    stronger = _(
        "**{move}** was stronger: {yours} → {other} to win the hand.", **_chances(comparison)
    )
    return f"{stronger} {_(LESSONS[comparison.lesson or Lesson.WINS_MORE])}"


def _both_chances(comparison: Comparison) -> str:
    return _(
        "That gave {yours} to win the hand, and **{move}** gave {other}.", **_chances(comparison)
    )


def _chances(comparison: Comparison) -> dict[str, str]:
    """The fields of a sentence that compares the two moves."""
    yours, other = percent(comparison.made_chance), percent(comparison.other_chance)
    return {"move": _move(comparison.other), "yours": yours, "other": other}


def _move(move: TurnMove) -> str:
    if isinstance(move, Play):
        return _with_suit(written(*move.cards), move.suit)
    if isinstance(move, Draw):
        return _("Drawing")
    return _("Passing")


def _with_suit(cards: str, named: Suit | None) -> str:
    if named:
        return f"{cards} ({suit_name(named)})"
    return cards
