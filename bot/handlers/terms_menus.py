"""What a press means on the menus of terms, which a host and a manager share."""

from collections.abc import Callable, Sequence

from bot.engine.cards import Rank
from bot.handlers.presses import Press, number_in, ticked_before, understood
from bot.screens.layout import Layout
from bot.screens.options import AS_EDITED, JOKERS, Owner, cards_screen
from bot.store.servers import RuleSet
from bot.tables import editing
from bot.tables.refusals import Refused, Why
from bot.tables.snapshot import load_terms
from bot.tables.terms import Terms
from bot.transport.request import Request

Edit = Callable[[Terms], Terms]


def edit_asked(request: Request, press: Press, saved: Sequence[RuleSet]) -> Edit | None:
    """None for a press that only turns a page."""
    menu, *about = press.detail.split() or [""]
    if menu in ("cards", "suits", "back") or press.values == (AS_EDITED,):
        return None

    def edit(terms: Terms) -> Terms:
        with understood():
            if menu == "switches":
                return editing.with_switches(
                    terms, ticked_before(request.interaction), press.values
                )
            [value] = press.values
            if menu == "role":
                rank, suits = about
                return editing.with_card_role(terms, _rank(rank), suits, value)
            if menu == "preset" and value.startswith("saved "):
                return _with_saved(terms, saved, number_in(value.removeprefix("saved ")))
            return editing.with_choice(terms, menu, value)

    return edit


def card_editor(press: Press, terms: Terms, note: str) -> Layout | None:
    """The editor, if that is the page that the press was on or leads to."""
    menu, *about = press.detail.split() or [""]
    if menu not in ("cards", "suits", "role"):
        return None
    picked = [*about, *press.values]  # a rank, then its suits, then a role
    rank, suits = picked[0] if picked else "", picked[1] if picked[1:] else "all"
    with understood():
        return cards_screen(terms, Owner(press.action, press.table_id), rank, suits, note)


def _rank(text: str) -> Rank | None:
    return None if text == JOKERS else Rank(text)


def _with_saved(terms: Terms, saved: Sequence[RuleSet], rule_set_id: int) -> Terms:
    for rule_set in saved:
        if rule_set.id == rule_set_id:
            return terms.with_rules(load_terms(rule_set.terms).rules, rule_set.name)
    raise Refused(Why.NO_SUCH_RULE_SET)
