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
from bot.tables.views import MatchView, StopVote, TableView


def terms_line(view: TableView, match: MatchView) -> str:
    only_one = match.hand_number == 1 and match.sheet.scoring.is_one_hand
    hand = None if only_one else _("hand {number}", number=match.hand_number)
    return small(dotted(rules_name(view.terms), goal(view.terms), hand, stakes(rated=view.rated)))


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
    if view.paused:
        return None
    return button(_("Next hand"), Action.NEXT_HAND.id(view.id, hand.move_number), Style.GO)


def next_hand_line(view: TableView) -> str | None:
    return None if view.paused else small(_("Next hand {when}", when=relative(view.deadline)))


def details_button(view: TableView, match: MatchView) -> Component | None:
    details = button(_("Details"), Action.DETAILS.id(view.id, match.hand_number))
    return details if match.hand.outcome else None
