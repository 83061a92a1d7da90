"""Working out the `Chart` of a rule set."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from bot.engine.cards import DECK, WILD_POINTS, Card, Rank
from bot.engine.chart import Chart, answers_among
from bot.engine.roles import PLAIN, Role

if TYPE_CHECKING:
    from bot.engine.rules import Rules

JOKERS_A_DECK = 2
SHORT_DECK = tuple(card for card in DECK if card.rank and not 2 <= card.rank.number <= 6)
MAU_MAU_POINTS = {Rank.JACK: 20, Rank.QUEEN: 3, Rank.KING: 4, Rank.ACE: 11}


def compile_chart(rules: Rules, number: int) -> Chart:
    """The chart for a seat whose own wild rank has this number. No rank has the number 0."""
    deck = _deck(rules)
    roles = rules.roles()
    for card, role in roles.items():
        if card.rank is None or card.rank.number == number:
            roles[card] = replace(role, wild=True)
    in_deck = {card: roles[card] for card in deck}
    wild = frozenset(card for card in in_deck if roles[card].wild)
    special = frozenset(card for card in in_deck if roles[card] != PLAIN)
    starters = frozenset(in_deck) - wild
    if rules.plain_starter:
        starters -= special
    return Chart(
        deck=deck,
        roles=roles,
        points={card: _points(rules, card, role) for card, role in roles.items()},
        wild=wild,
        barred=frozenset(card for card in special if _may_not_go_out(rules, roles[card])),
        starters=starters,
        answers=answers_among(in_deck, mixed=rules.mixed_stacking),
        wild_on_wild=not rules.no_wild_on_wild,
    )


def _deck(rules: Rules) -> tuple[Card, ...]:
    deck = DECK
    if rules.short_deck:
        deck = SHORT_DECK
    if rules.jokers:
        deck += (Card.JOKER,) * JOKERS_A_DECK
    return deck


def _points(rules: Rules, card: Card, role: Role) -> int:
    if card.rank is None:
        return WILD_POINTS
    if rules.mau_mau_points:
        return MAU_MAU_POINTS.get(card.rank, card.rank.plain_points)
    if role.wild:
        return WILD_POINTS
    return card.rank.plain_points


def _may_not_go_out(rules: Rules, special: Role) -> bool:
    """Whether the rules bar a special card with this role from being a seat's last."""
    return (
        rules.no_special_out
        or (rules.no_eight_out and special.wild)
        or (rules.no_again_out and special.again)
    )
