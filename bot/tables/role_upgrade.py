"""The upgrade of saved rules from format 2 to 3, after which `specials` holds every role.

Formats 1 and 2 saved four of the roles by name, in `actions` and `stacking`. The names' meanings
are repeated here as plain JSON, so that this step needs no change when the classes do.
"""

from typing import Any

_SUITS = ("♠", "♥", "♦", "♣")
_DEFAULT_SPECIALS = ({"rank": "8", "role": {"wild": True}},)
# The rank, the suits and the role of each name.
_ACTIONS: dict[str, tuple[str, tuple[str, ...], dict[str, Any]]] = {
    "twos": ("2", _SUITS, {"draws": 2}),
    "queen of spades": ("Q", ("♠",), {"draws": 5}),
    "jacks": ("J", _SUITS, {"skips": True}),
    "aces": ("A", _SUITS, {"reverses": True}),
}


def with_roles_as_specials(saved: dict[str, Any]) -> dict[str, Any]:
    """A copy of a saved object with every `rules` key upgraded. No list holds rules."""
    copy = dict(saved)
    for key, value in saved.items():
        if key == "rules":
            copy[key] = _upgraded_rules(value)
        elif isinstance(value, dict):
            copy[key] = with_roles_as_specials(value)
    return copy


def _upgraded_rules(saved: dict[str, Any]) -> dict[str, Any]:
    rules = dict(saved)
    names, stacking = rules.pop("actions", ()), rules.pop("stacking", False)
    specials = list(rules.get("specials", _DEFAULT_SPECIALS))
    for name in names:
        rank, suits, role = _ACTIONS[name]
        if name == "twos":
            role = {**role, "stacks": stacking}
        # An action replaced a card's other role, except that a wild card stayed wild. A special
        # that is later in the list replaces an earlier one in the same way.
        for suit in suits:
            wild = _is_wild(specials, rank, suit)
            specials.append({"rank": rank, "role": {**role, "wild": wild}, "suits": [suit]})
    return {**rules, "specials": specials}


def _is_wild(specials: list[dict[str, Any]], rank: str, suit: str) -> bool:
    for special in reversed(specials):
        if special["rank"] == rank and suit in (special.get("suits") or _SUITS):
            return bool(special["role"].get("wild"))
    return False
