"""The options that are ticked on and off, and how ticking them changes terms.

The switches' names are in menus already posted, so they never change.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from bot.engine.cards import Rank, Suit
from bot.engine.limits import Clash
from bot.engine.roles import PLAIN, REVERSE, SKIP, Role, Special
from bot.engine.rules import Rules
from bot.tables import editing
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
# The switch "ordinary twos" is on while they have no role. It lets a form offer that as a choice.
ORDINARY_TWOS = Special(Rank.TWO, PLAIN)

# These switches are named after the fields that they set, in `Rules` and in `Terms`.
RULE_SWITCHES = (
    *("mixed_stacking", "last_card_call", "no_eight_out", "no_again_out", "no_special_out"),
    *("no_wild_on_wild", "several", "draw_and_pass", "draw_one", "draw_by_choice", "reshuffle"),
    *("jokers", "short_deck", "same_lead", "hollywood", "plain_starter", "mau_mau_points"),
)
TERMS_SWITCHES = ("hints", "rated")

# In each of these three groups one switch is on at a time. Turning it on sets these fields.
Fields = dict[str, Any]
DRAWINGS: dict[str, Fields] = {
    "draw many": {"draw_and_pass": False, "draw_one": False, "draw_by_choice": True},
    "draw many if stuck": {"draw_and_pass": False, "draw_one": False, "draw_by_choice": False},
    "draw one": {"draw_and_pass": False, "draw_one": True, "draw_by_choice": True},
    "draw one if stuck": {"draw_and_pass": False, "draw_one": True, "draw_by_choice": False},
    "draw and pass": {"draw_and_pass": True, "draw_one": False, "draw_by_choice": True},
}
DEALS: dict[str, Fields] = {f"deal {key}": {"deal": n} for key, n in editing.DEALS.items()}
DECKS: dict[str, Fields] = {f"decks {key}": {"decks": n} for key, n in editing.DECKS.items()}
_EXCLUSIVE = DRAWINGS | DEALS | DECKS

# Every switch, in the order of the bits of `as_number`.
_ALL = (*ROLE_SWITCHES, "stacking", "ordinary twos", *RULE_SWITCHES, *TERMS_SWITCHES, *_EXCLUSIVE)


def available(terms: Terms) -> set[str]:
    """The switches that mean something on these terms. The rest would do nothing, or be refused."""
    rules, scoring = terms.rules, terms.scoring
    chart = rules.chart(scoring.starting_number)
    specials = chart.specials()
    stacking_ranks = {special.rank for special in specials if special.role.stacks}
    has_again = any(special.role.again for special in specials)
    conditions = {
        "mixed_stacking": len(stacking_ranks) > 1,
        "no_eight_out": bool(chart.wild) and not rules.no_special_out,
        "no_again_out": has_again and not rules.no_special_out,
        "no_special_out": bool(specials),
        "no_wild_on_wild": bool(chart.wild),
        "plain_starter": any(not special.role.wild for special in specials),
        "hollywood": scoring.uses_points,
        "mau_mau_points": scoring.uses_points,
    }
    # Seats with numbers need every rank, and are dealt as many cards as their number.
    conditions |= dict.fromkeys(("short_deck", *DEALS), not scoring.starting_number)
    roles_on = _role_switches_on(rules)
    for name, special in ROLE_SWITCHES.items():
        can_flip = name in roles_on or _are_ordinary(rules, special)
        conditions[name] = can_flip and editing.in_deck(rules, special.rank)
    conditions["stacking"] = conditions["ordinary twos"] = conditions["twos"]
    return {name for name in _ALL if conditions.get(name, True)}


def switched_on(terms: Terms) -> set[str]:
    """The switches that are on and in force."""
    return set_in(terms) & available(terms)


def set_in(terms: Terms) -> set[str]:
    """The switches that the terms have on, even if other options leave them nothing to do."""
    rules = terms.rules
    on = {name for name in TERMS_SWITCHES if getattr(terms, name)}
    on |= {name for name in RULE_SWITCHES if getattr(rules, name)}
    on |= {name for name, fields in (DEALS | DECKS).items() if _has_fields(rules, fields)}
    return on | {drawing_of(rules)} | _role_switches_on(rules)


def drawing_of(rules: Rules) -> str:
    """The one of `DRAWINGS` that these rules use. Passing overrides their other two fields."""
    if rules.draw_and_pass:
        return "draw and pass"
    return next(name for name, fields in DRAWINGS.items() if _has_fields(rules, fields))


def with_switches(terms: Terms, were: Collection[str], are: Collection[str]) -> Terms:
    """The terms after someone changed the ticks of a form from `were` to `are`.

    Only the switches that they flipped change, since the rest of what they saw may be out of date.
    """
    turned_on, turned_off = set(are) - set(were), set(were) - set(are)
    flipped = turned_on | turned_off
    fields: Fields = {name: name in turned_on for name in RULE_SWITCHES if name in flipped}
    for name, its_fields in _EXCLUSIVE.items():
        if name in turned_on:
            fields |= its_fields
    rules = _with_role_switches(replace(terms.rules, **fields), turned_on, turned_off)
    flags: Fields = {name: name in turned_on for name in TERMS_SWITCHES if name in flipped}
    return replace(editing.with_edited_rules(terms, rules), **flags)


def as_number(names: Collection[str]) -> int:
    """Some switches as one number, with a bit for each, which is short enough for a custom id."""
    return sum(1 << bit for bit, name in enumerate(_ALL) if name in names)


def from_number(number: int) -> set[str]:
    """The switches that `as_number` wrote."""
    return {name for bit, name in enumerate(_ALL) if number & (1 << bit)}


def _role_switches_on(rules: Rules) -> set[str]:
    on = {name for name, special in ROLE_SWITCHES.items() if _all_have(rules, special)}
    if _all_have(rules, _STACKING_TWOS):
        on |= {"twos", "stacking"}
    if _all_have(rules, ORDINARY_TWOS):
        on.add("ordinary twos")
    return on


def _with_role_switches(rules: Rules, turned_on: set[str], turned_off: set[str]) -> Rules:
    """Give roles to the cards of the switches that are on, and take them from those turned off."""
    before = _role_switches_on(rules)
    after = (before - turned_off) | turned_on
    if "twos" in turned_off:
        after.discard("stacking")
    for name, special in ROLE_SWITCHES.items():
        if name in after:
            if name not in before:
                editing.require_in_deck(rules, special.rank)
                if not _are_ordinary(rules, special):
                    # The switch would silently replace their role.
                    raise Refused(Why.ROLE_TAKEN)
            rules = rules.with_special(special)
        elif name in before:
            rules = rules.with_special(replace(special, role=PLAIN))
            editing.require_something_to_cancel(rules, special.rank)
    if "stacking" in after:
        if "twos" not in after:
            raise Refused(Clash.NOTHING_TO_STACK)
        rules = rules.with_special(_STACKING_TWOS)
    return rules


def _has_fields(rules: Rules, fields: Fields) -> bool:
    return all(getattr(rules, field) == value for field, value in fields.items())


def _all_have(rules: Rules, special: Special) -> bool:
    """Whether all the special's cards have its role under these rules."""
    roles = rules.chart().roles
    return all(roles[card] == special.role for card in special.cards)


def _are_ordinary(rules: Rules, special: Special) -> bool:
    return _all_have(rules, replace(special, role=PLAIN))
