"""Giving cards other roles than their preset does."""

from collections.abc import Collection

from bot.engine.cards import Rank, Suit
from bot.engine.roles import PLAIN, Role, Special
from bot.engine.rules import Rules


def with_role(
    rules: Rules, rank: Rank | None, role: Role | None, suits: Collection[Suit] = ()
) -> Rules:
    """The rules with this role on a rank, or on some of its suits. The result may clash.

    A rank of None means the jokers, which stay wild. A role of None makes the cards ordinary.
    """
    return rules.with_special(Special(rank, role or PLAIN, tuple(suits)))
