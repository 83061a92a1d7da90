"""Giving cards other roles than their preset does."""

from collections.abc import Collection
from dataclasses import replace

from bot.engine.actions import ACTION_CARDS
from bot.engine.cards import Card, Rank, Suit
from bot.engine.roles import JOKER_ROLE, PLAIN, Role, Special, grouped
from bot.engine.rules import Rules


def with_role(
    rules: Rules, rank: Rank | None, role: Role | None, suits: Collection[Suit] = ()
) -> Rules:
    """Put a role, or none, on a rank or some of its suits. No rank is the jokers, which stay wild.

    The result may clash. Whatever `actions` and `stacking` can say is said with them, so their
    switches stay true, and undoing a change gives equal rules.
    """
    roles = rules.roles()
    roles |= dict.fromkeys(Special(rank, PLAIN, tuple(suits)).cards, role or PLAIN)
    actions, stacking = set(), False
    for action in ACTION_CARDS:
        cards = list(filter(action.matches, roles))
        for stacks in (False, True):
            if all(roles[card] == action.role(stacking=stacks) for card in cards):
                actions.add(action.name)
                stacking |= stacks
                roles |= dict.fromkeys(cards, PLAIN)
    joker = replace(roles[Card.JOKER], wild=True)
    roles[Card.JOKER] = PLAIN if joker == JOKER_ROLE else joker
    return replace(rules, specials=grouped(roles), actions=frozenset(actions), stacking=stacking)
