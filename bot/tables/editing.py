"""How a choice in a menu changes terms.

The names of the menus and their values are in messages already posted, so they never change.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from bot.engine.cards import Rank, Suit
from bot.engine.house_rules import with_role
from bot.engine.roles import AGAIN, BLACK, CANCEL, PLAIN, RED, REVERSE, SKIP, WILD, Role, Special
from bot.engine.rules import Clash, Rules
from bot.tables.refusals import Refused, Why
from bot.tables.terms import Terms

# These switches are shortcuts for giving cards a role. Each is on while its cards have that role.
ROLE_SWITCHES = {
    "twos": Special(Rank.TWO, Role(draws=2)),
    "queen of spades": Special(Rank.QUEEN, Role(draws=5), (Suit.SPADES,)),
    "jacks": Special(Rank.JACK, SKIP),
    "aces": Special(Rank.ACE, REVERSE),
}
# The twos have this role instead while the switch "stacking" is on as well.
_STACKING_TWOS = Special(Rank.TWO, Role(draws=2, stacks=True))
# These switches are named after the fields that they set, in `Rules` and in `Terms`.
RULE_SWITCHES = (
    *("mixed_stacking", "last_card_call", "no_eight_out", "no_again_out", "no_special_out"),
    *("no_wild_on_wild", "several", "draw_and_pass", "draw_one", "draw_by_choice", "reshuffle"),
    *("jokers", "short_deck", "same_lead", "hollywood", "plain_starter", "mau_mau_points"),
)
TERMS_SWITCHES = ("hints", "rated")

# What each value of a menu stands for.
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
    """The names of the switches that are on."""
    rules = terms.rules
    on = {name for name in TERMS_SWITCHES if getattr(terms, name)}
    on |= {name for name in RULE_SWITCHES if getattr(rules, name)}
    on |= {name for name, special in ROLE_SWITCHES.items() if _all_have(rules, special)}
    if _all_have(rules, _STACKING_TWOS):
        on |= {"twos", "stacking"}
    return on


def with_switches(terms: Terms, were: Collection[str], are: Collection[str]) -> Terms:
    """The terms after someone changed a menu's ticks from `were` to `are`.

    Only the switches that they flipped change, since the rest of their menu may be out of date.
    """
    turned_on, turned_off = set(are) - set(were), set(were) - set(are)
    before = switched_on(terms)
    after = (before - turned_off) | turned_on
    if "twos" in turned_off:
        after.discard("stacking")
    flags: dict[str, Any] = {name: name in after for name in RULE_SWITCHES}
    rules = _with_role_switches(replace(terms.rules, **flags), before, after)
    return replace(_edited(terms, rules), hints="hints" in after, rated="rated" in after)


def with_deal(terms: Terms, key: str) -> Terms:
    return _edited(terms, replace(terms.rules, deal=DEALS[key]))


def with_decks(terms: Terms, key: str) -> Terms:
    return _edited(terms, replace(terms.rules, decks=DECKS[key]))


def with_countdown(terms: Terms, start: int) -> Terms:
    return _edited(terms, replace(terms.rules, countdown=start))


def with_card_role(terms: Terms, rank: Rank | None, suits: str, role: str) -> Terms:
    """The terms after a choice in the card editor.

    A rank of None means the jokers, and giving them a role puts them in the deck.
    """
    rules = with_role(terms.rules, rank, ROLES[role], SUIT_SETS[suits])
    if rank is None:
        rules = replace(rules, jokers=True)
    _require_in_deck(rules, rank)
    _require_something_to_cancel(rules, rank)
    return _edited(terms, rules)


def _with_role_switches(rules: Rules, before: set[str], after: set[str]) -> Rules:
    """Give roles to the cards of the switches that are on, and take them from those turned off."""
    for name, special in ROLE_SWITCHES.items():
        if name in after:
            if name not in before:
                _require_in_deck(rules, special.rank)
                _require_ordinary(rules, special)
            rules = rules.with_special(special)
        elif name in before:
            rules = rules.with_special(replace(special, role=PLAIN))
            _require_something_to_cancel(rules, special.rank)
    if "stacking" in after:
        if "twos" not in after:
            raise Refused(Clash.NOTHING_TO_STACK)
        rules = rules.with_special(_STACKING_TWOS)
    return rules


def _all_have(rules: Rules, special: Special) -> bool:
    """Whether all the special's cards have its role under these rules."""
    roles = rules.chart().roles
    return all(roles[card] == special.role for card in special.cards)


def _require_ordinary(rules: Rules, special: Special) -> None:
    """Refuse a switch whose cards already have a role, which it would silently replace."""
    if not _all_have(rules, replace(special, role=PLAIN)):
        raise Refused(Why.ROLE_TAKEN)


def _require_in_deck(rules: Rules, rank: Rank | None) -> None:
    if not any(card.rank is rank for card in rules.chart().deck):
        raise Refused(Why.NOT_IN_THE_DECK)


def _require_something_to_cancel(rules: Rules, rank: Rank | None) -> None:
    """Refuse a rank in which one card cancels penalties but none gives any."""
    roles = [role for card, role in rules.roles().items() if card.rank is rank]
    if any(role.cancels for role in roles) and not any(role.draws for role in roles):
        raise Refused(Why.NOTHING_TO_CANCEL)


def _edited(terms: Terms, rules: Rules) -> Terms:
    """The terms with these rules. They lose their saved name only if the rules really changed."""
    if rules == terms.rules:
        return terms
    return terms.with_rules(rules)
