"""How a choice in a menu changes terms.

The names of the menus and their values are in messages already posted, so they never change.
"""

from dataclasses import replace

from bot.engine.cards import Rank, Suit
from bot.engine.roles import AGAIN, BLACK, CANCEL, PLAIN, RED, REVERSE, SKIP, WILD, Role, Special
from bot.engine.rules import Rules
from bot.tables.refusals import Refused, Why
from bot.tables.terms import Terms, same_game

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


def with_countdown(terms: Terms, start: int) -> Terms:
    return with_edited_rules(terms, replace(terms.rules, countdown=start))


def with_card_role(terms: Terms, rank: Rank | None, suits: str, role: str) -> Terms:
    """The terms after a choice in the card editor.

    A rank of None means the jokers, and giving them a role puts them in the deck.
    """
    rules = terms.rules.with_special(Special(rank, ROLES[role], SUIT_SETS[suits]))
    if rank is None:
        rules = replace(rules, jokers=True)
    require_in_deck(rules, rank)
    require_something_to_cancel(rules, rank)
    return with_edited_rules(terms, rules)


def in_deck(rules: Rules, rank: Rank | None) -> bool:
    """Whether the deck has cards of this rank. A rank of None means the jokers."""
    return any(card.rank is rank for card in rules.chart().deck)


def require_in_deck(rules: Rules, rank: Rank | None) -> None:
    if not in_deck(rules, rank):
        raise Refused(Why.NOT_IN_THE_DECK)


def require_something_to_cancel(rules: Rules, rank: Rank | None) -> None:
    """Refuse a rank in which one card cancels penalties but none gives any."""
    roles = [role for card, role in rules.roles().items() if card.rank is rank]
    if any(role.cancels for role in roles) and not any(role.draws for role in roles):
        raise Refused(Why.NOTHING_TO_CANCEL)


def with_edited_rules(terms: Terms, rules: Rules) -> Terms:
    """The terms with these rules. They lose their saved name only if the game really changed."""
    if rules == terms.rules:
        return terms
    if same_game(rules, terms.rules):
        return terms.with_rules(rules, terms.title)
    return terms.with_rules(rules)
