"""Lines and buttons that several screens of a table share."""

from bot.engine.views import PublicView
from bot.languages import _, ngettext
from bot.screens.ids import Action
from bot.screens.layout import (
    Component,
    Style,
    button,
    small,
)
from bot.screens.terms import goal, rules_name, stakes
from bot.screens.words import dotted, relative
from bot.tables.terms import Terms
from bot.tables.views import MatchView, StopVote, TableView

_USUAL = Terms()


def terms_worth_saying(view: TableView, match: MatchView) -> str:
    """The game, its length, the hand's number and its stakes, leaving out what is usual.

    Classic to 100 is said only once there are scores to compare with the target.
    """
    terms, parts = view.terms, []
    usual = not terms.title and (terms.rules, terms.scoring) == (_USUAL.rules, _USUAL.scoring)
    if not usual or match.sheet.hands:
        parts += [rules_name(terms), goal(terms)]
    if match.hand_number > 1:
        parts.append(_("hand {number}", number=match.hand_number))
    # A game against computers is always casual, and a closed table has a whole sentence about it.
    people = [seat for seat in view.seats if seat.user_id]
    if not view.rated and len(people) > 1 and not view.ending:
        parts.append(stakes(rated=False))
    return dotted(*parts)


def paused_line(closes_at: float) -> str:
    when = relative(closes_at)
    return "⏸️ " + _("**Paused** until someone is back. It closes {when}.", when=when)


def stop_request(vote: StopVote) -> str:
    return "🛑 " + ngettext(
        "The host wants to stop unscored. Waiting for {count} player; it lapses {when}.",
        "The host wants to stop unscored. Waiting for {count} players; it lapses {when}.",
        len(vote.waiting_for),
        when=relative(vote.lapses_at),
    )


def stop_refusal() -> str:
    return small(_("Not everyone agreed to stop, so the game goes on."))


def vote_buttons(table_id: int) -> list[Component]:
    return [
        button(_("Agree to stop"), Action.VOTE.id(table_id, 0, "yes"), Style.DANGER),
        button(_("Keep playing"), Action.VOTE.id(table_id, 0, "no")),
    ]


def next_hand_button(view: TableView, hand: PublicView) -> Component | None:
    """Deals the next hand, and so ends any pause. Only someone who is present may press it."""
    if not any(seat.attended for seat in view.seats + view.queue):
        return None
    return button(_("Next hand"), Action.NEXT_HAND.id(view.id, hand.move_number), Style.GO)


def next_hand_line(view: TableView) -> str | None:
    """When the next hand is dealt if nobody presses for it, or None if it waits for a press."""
    if view.paused or view.thread_locked or view.waits_for_one_person:
        return None
    return _("Next hand {when}", when=relative(view.deadline))


def details_button(view: TableView, match: MatchView) -> Component | None:
    if not match.hand.outcome:
        return None
    return button(_("Details"), Action.DETAILS.id(view.id, match.hand_number))
