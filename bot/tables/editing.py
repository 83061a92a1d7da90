"""How a choice in a menu changes terms. The menus' ids and values are promised: see `ids`."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from bot.engine.actions import ACTION_CARDS
from bot.engine.cards import Rank, Suit
from bot.engine.house_rules import with_role
from bot.engine.roles import AGAIN, BLACK, CANCEL, PLAIN, RED, REVERSE, SKIP, WILD, Role
from bot.engine.rules import Rules
from bot.tables.refusals import Refused, Why
from bot.tables.terms import Terms

ACTION_SWITCHES = tuple(action.name for action in ACTION_CARDS)
# Each is the name of a field.
RULE_SWITCHES = (
    *("stacking", "mixed_stacking", "last_card_call", "no_eight_out", "no_again_out"),
    *("no_special_out", "no_wild_on_wild", "several", "draw_and_pass", "draw_one"),
    *("draw_by_choice", "reshuffle", "jokers", "short_deck", "same_lead", "hollywood"),
    *("plain_starter", "mau_mau_points"),
)
TERMS_SWITCHES = ("hints", "rated")

DEALS = {"auto": None, "5": 5, "7": 7, "8": 8}
DECKS = {"auto": None, "1": 1, "2": 2}
ROLES = {
    "plain": PLAIN,
    "wild": WILD,
    "skip": SKIP,
    "reverse": REVERSE,
    "again": AGAIN,
    "cancel": CANCEL,
    **{f"draw {n}": Role(draws=n) for n in range(1, 6)},
    **{f"stack {n}": Role(draws=n, stacks=True) for n in range(1, 6)},
}
SUIT_SETS: dict[str, tuple[Suit, ...]] = {
    "all": (),
    "black": BLACK,
    "red": RED,
    **{suit.value: (suit,) for suit in Suit},
}


def switched_on(terms: Terms) -> set[str]:
    on = {name for name in TERMS_SWITCHES if getattr(terms, name)}
    return on | terms.rules.actions | {name for name in RULE_SWITCHES if getattr(terms.rules, name)}


def with_switches(terms: Terms, were: Collection[str], are: Collection[str]) -> Terms:
    """Only what was flipped changes, since the rest of an older panel may be out of date."""
    on = switched_on(terms) - (set(were) - set(are)) | (set(are) - set(were))
    if "twos" in were and "twos" not in are:
        on.discard("stacking")
    flags: dict[str, Any] = {name: name in on for name in RULE_SWITCHES}
    rules = replace(terms.rules, actions=frozenset(on.intersection(ACTION_SWITCHES)), **flags)
    was, now = set(terms.rules.action_cards), set(rules.action_cards)
    special = [card for card, role in terms.rules.roles().items() if role != PLAIN]
    for action in now - was:
        _require_in_deck(rules, action.rank)
        # It would hide that role, and the next edit of any card would lose it.
        if any(map(action.matches, special)):
            raise Refused(Why.ROLE_TAKEN)
    for action in was - now:
        _require_something_to_cancel(rules, action.rank)
    return replace(_edited(terms, rules), hints="hints" in on, rated="rated" in on)


def with_deal(terms: Terms, key: str) -> Terms:
    return _edited(terms, replace(terms.rules, deal=DEALS[key]))


def with_decks(terms: Terms, key: str) -> Terms:
    return _edited(terms, replace(terms.rules, decks=DECKS[key]))


def with_countdown(terms: Terms, start: int) -> Terms:
    return _edited(terms, replace(terms.rules, countdown=start))


def with_card_role(terms: Terms, rank: Rank | None, suits: str, role: str) -> Terms:
    """No rank is the jokers, and a role for them puts them in the deck."""
    rules = with_role(terms.rules, rank, ROLES[role], SUIT_SETS[suits])
    rules = rules if rank else replace(rules, jokers=True)
    _require_in_deck(rules, rank)
    _require_something_to_cancel(rules, rank)
    return _edited(terms, rules)


def _require_in_deck(rules: Rules, rank: Rank | None) -> None:
    if not any(card.rank is rank for card in rules.chart().deck):
        raise Refused(Why.NOT_IN_THE_DECK)


def _require_something_to_cancel(rules: Rules, rank: Rank | None) -> None:
    roles = [role for card, role in rules.roles().items() if card.rank is rank]
    if any(role.cancels for role in roles) and not any(role.draws for role in roles):
        raise Refused(Why.NOTHING_TO_CANCEL)


def _edited(terms: Terms, rules: Rules) -> Terms:
    return terms if rules == terms.rules else terms.with_rules(rules)
