"""The editor of special cards: pick a rank, perhaps some of its suits, and then a role."""

from dataclasses import replace

from bot.engine.cards import Rank
from bot.engine.roles import CANCEL, PLAIN, Role, Special
from bot.languages import N_, _
from bot.screens.layout import (
    FELT,
    Component,
    Layout,
    button,
    menu,
    option,
    panel,
    row,
    text,
    warning,
)
from bot.screens.roles import effects
from bot.screens.words import all_of, dotted, written
from bot.tables.editing import ROLES, SUIT_SETS, in_deck
from bot.tables.terms import Terms
from cogs.options.screens.options import Editing, Owner, form_button
from cogs.options.screens.switch_forms import ROLES_FORM, has_choices

JOKERS = "Joker"  # The value that stands for the jokers in the menu of ranks.

# NOTE: What a card can do, in at most 24 letters, and a line that explains it.
_ROLE_WORDS = {
    "plain": (N_("Nothing special"), N_("It is an ordinary card.")),
    "wild": (N_("Wild"), N_("It goes on any card, and names a suit.")),
    "skip": (N_("Skip"), N_("The next player loses the turn.")),
    "reverse": (N_("Reverse"), N_("Play changes direction.")),
    "again": (N_("Go again"), N_("Its player takes another turn.")),
    "cancel": (N_("Cancel a penalty"), N_("It wipes out a penalty of its own rank.")),
    "draw": (N_("Next draws {number}"), N_("The next player also loses the turn.")),
    "stack": (N_("Next draws {number}, stacks"), N_("The next player may pass the total on.")),
}


def cards_screen(editing: Editing, rank: str, suits: str) -> Layout:
    """The page that gives cards their roles: pick a rank, then its suits, then what it does.

    `rank` is empty until one is picked. `suits` is a key of `SUIT_SETS`, such as "black".
    """
    owner, terms = editing.owner, editing.terms
    role_menus = []
    if rank:
        role_menus = _role_menus(terms, owner, rank, suits)
    common_roles_button = None
    if has_choices(ROLES_FORM, terms):
        common_roles_button = form_button(owner, ROLES_FORM)
    return panel(
        text(
            "### " + _("Special cards"),
            warning(editing.note),
            *(f"- {line}" for line in effects(terms.rules.chart().specials())),
        ),
        menu(owner.id("cards"), _("Pick a rank"), _rank_options(terms, rank)),
        *role_menus,
        row(common_roles_button, button(_("Back"), owner.id("more"))),
        colour=FELT,
    )


def _rank_options(terms: Terms, picked: str) -> list[Component]:
    """An entry for each rank in the deck, and one for the jokers even if it has none."""
    rules = terms.rules
    options = []
    for rank in (*Rank, None):
        if in_deck(rules, rank):
            about = dotted(*effects(s for s in rules.chart().specials() if s.rank is rank))
        elif rank is None:
            about = _("None in the deck. A role adds them.")
        else:
            continue
        value = rank or JOKERS
        options.append(option(all_of(rank), value, chosen=value == picked, about=about))
    return options


def _role_menus(terms: Terms, owner: Owner, rank: str, suits: str) -> list[Component | None]:
    """The menus that follow the choice of a rank: its suits, if it has any, and its role."""
    menus = []
    of_rank = None
    if rank != JOKERS:
        of_rank = Rank(rank)
        which = (
            option(written(*Special(of_rank, PLAIN, some).cards), key, chosen=key == suits)
            for key, some in SUIT_SETS.items()
        )
        menus.append(menu(owner.id(f"suits {rank}"), _("Which suits"), which))
    roles = [
        _role_option(terms, key, Special(of_rank, role, SUIT_SETS[suits]))
        for key, role in ROLES.items()
        if _is_offered(terms, role, of_rank)
    ]
    menus.append(menu(owner.id(f"role {rank} {suits}"), _("Pick what it does"), roles))
    return menus


def _is_offered(terms: Terms, role: Role, rank: Rank | None) -> bool:
    if rank is None:
        # A joker is always wild, and has no other suit whose penalty it could cancel.
        return role not in (PLAIN, CANCEL)
    # Where seats have numbers, each already has the one wild rank that is allowed.
    return not (role.wild and terms.scoring.starting_number)


def _role_option(terms: Terms, key: str, special: Special) -> Component:
    """The entry that gives the special's cards its role.

    It is shown as picked if those cards are in the deck and all have that role now.
    """
    rules, role = terms.rules, special.role
    if special.rank is None:
        role = replace(role, wild=True)
    have_it = all(rules.chart().roles[card] == role for card in special.cards)
    label, about = _ROLE_WORDS[key.split()[0]]
    chosen = have_it and in_deck(rules, special.rank)
    return option(_(label, number=role.draws), key, chosen=chosen, about=_(about))
