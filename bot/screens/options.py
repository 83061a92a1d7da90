"""The menus that change terms: the host's, for one table, and a manager's, for the server."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from bot.engine.cards import Rank
from bot.engine.roles import CANCEL, PLAIN, Role, Special
from bot.engine.rules import PRESETS
from bot.languages import N_, _
from bot.players.levels import Level
from bot.screens.ids import Action
from bot.screens.layout import (
    FELT,
    Component,
    Layout,
    button,
    menu,
    option,
    panel,
    people_menu,
    row,
    small,
    text,
    warning,
)
from bot.screens.roles import effect, effects
from bot.screens.scorings import words_for
from bot.screens.terms import (
    PRESET_WORDS,
    SWITCHES,
    deal_label,
    decks_label,
    preset_name,
    turn_time,
)
from bot.screens.words import all_of, dotted, level_name, written
from bot.store.servers import RuleSet
from bot.tables.editing import DEALS, DECKS, ROLE_SWITCHES, ROLES, SUIT_SETS, switched_on
from bot.tables.lobby import MOST_INVITED
from bot.tables.terms import Terms
from bot.tables.views import TableView

T = TypeVar("T")

TURN_TIMES = (30, 45, 60, 90, 120, 300, 600, 1800, 3600, 4 * 3600, 12 * 3600, 24 * 3600)
JOKERS = "Joker"  # The value that stands for the jokers in the menu of ranks.
AS_EDITED = "edited"  # The value that stands for edited rules in the menu of presets.

_ROLE_HELP = {
    "wild": N_("It goes on any card, and names a suit."),
    "skip": N_("The next player loses the turn."),
    "reverse": N_("Play changes direction."),
    "cancel": N_("It wipes out a penalty of its own rank."),
    "stack": N_("The next player may pass the total on."),
}


class Owner(NamedTuple):
    """Whose terms the menus change."""

    action: Action
    table_id: int = 0

    def id(self, detail: str) -> str:
        return self.action.id(self.table_id, 0, detail)


SERVER = Owner(Action.DEFAULTS)


def options_screen(view: TableView, saved: Sequence[RuleSet], note: str = "") -> Layout:
    owner = Owner(Action.AMEND, view.id)
    computers = [
        option(_("Add a computer: {level}", level=level_name(level)), f"add {level}")
        for level in Level
    ]
    computers += [
        option(
            _("Remove {name} ({level})", name=seat.name, level=level_name(seat.level)),
            f"remove {seat.name}",
        )
        for seat in view.seats
        if seat.level
    ]
    if view.locked:
        lock = button(_("Let anyone join"), Action.LOCK.id(view.id, 0))
    else:
        lock = button(_("Lock to invited"), Action.LOCK.id(view.id, 1))
    return panel(
        text(
            "### " + _("Table options"),
            warning(note) or small(_("Changes show in the lobby at once.")),
        ),
        *terms_menus(view.terms, owner, saved),
        menu(Action.COMPUTERS.id(view.id), _("Add or remove a computer"), computers),
        people_menu(Action.INVITE.id(view.id), _("Invite people"), MOST_INVITED),
        row(cards_button(owner), lock),
        colour=FELT,
    )


def cards_button(owner: Owner) -> Component:
    return button(_("Special cards"), owner.id("cards"))


def cards_screen(terms: Terms, owner: Owner, rank: str, suits: str, note: str = "") -> Layout:
    """The editor of special cards: pick a rank, perhaps some of its suits, and then a role.

    `rank` and `suits` are the values picked so far. `rank` is empty until one is picked.
    """
    chart = terms.rules.chart()
    ranks = [each for each in Rank if any(card.rank is each for card in chart.deck)]
    choices = [
        option(
            all_of(each),
            each or JOKERS,
            chosen=(each or JOKERS) == rank,
            about=dotted(*effects(s for s in chart.specials() if s.rank is each)),
        )
        for each in (*ranks, None)
    ]
    role_menus = []
    if rank:
        role_menus = _role_menus(terms, owner, rank, suits)
    return panel(
        text(
            "### " + _("Special cards"),
            warning(note),
            *(f"- {line}" for line in effects(chart.specials())),
        ),
        menu(owner.id("cards"), _("Pick a rank"), choices),
        *role_menus,
        row(button(_("Back"), owner.id("back"))),
        colour=FELT,
    )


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
    """The entry that gives the special's cards its role. It is ticked if they all have it now."""
    role = special.role
    if special.rank is None:
        role = replace(role, wild=True)
    chosen = all(terms.rules.chart().roles[card] == role for card in special.cards)
    about = ""
    if explanation := _ROLE_HELP.get(key.split()[0]):
        about = _(explanation)
    return option(dotted(*effect(special)), key, chosen=chosen, about=about)


def terms_menus(terms: Terms, owner: Owner, saved: Sequence[RuleSet]) -> list[Component | None]:
    """The menus for the rules, the length of the match, the clock and the deal."""

    def single(name: str, prompt: str, labels: Mapping[T, str], chosen: object) -> Component | None:
        options = (option(label, value, chosen=value == chosen) for value, label in labels.items())
        return menu(owner.id(name), prompt, options)

    rules = terms.rules
    menus = [
        menu(owner.id("preset"), _("Rules"), _presets(terms, saved)),
        menu(owner.id("switches"), _("House rules"), _switches(terms), several=True),
    ]
    for length in words_for(terms.scoring).length_menus(terms):
        menus.append(single(length.name, length.prompt, length.labels, length.chosen))
    times = {each: turn_time(each) for each in sorted({*TURN_TIMES, terms.turn_seconds})}
    menus.append(single("turn", _("Turn time"), times, terms.turn_seconds))
    # A seat with a number is dealt that many cards, which leaves nothing to choose.
    if not terms.scoring.starting_number:
        deals = {value: deal_label(cards) for value, cards in DEALS.items()}
        menus.append(single("deal", _("Cards dealt"), deals, str(rules.deal or "auto")))
    decks = {value: decks_label(count, rules) for value, count in DECKS.items()}
    menus.append(single("decks", _("Decks"), decks, str(rules.decks or "auto")))
    return menus


def _presets(terms: Terms, saved: Sequence[RuleSet]) -> list[Component]:
    """The entries of the rules menu: the presets, and the server's saved rules.

    Edited rules get an entry of their own. If their preset were shown as picked, picking it again
    to undo the edits would send nothing.
    """
    options = [
        option(
            _("Rules: {name}", name=preset_name(preset)),
            preset,
            chosen=PRESETS[preset] == terms.rules and not terms.title,
            about=_(about),
        )
        for preset, (_name, about) in PRESET_WORDS.items()
    ]
    options += [
        option(
            _("Rules: {name}", name=each.name),
            f"saved {each.id}",
            about=_("Saved for this server."),
        )
        for each in saved
    ]
    if not any(each["default"] for each in options):
        name = terms.title or _("{name}, house rules", name=preset_name(terms.rules.preset))
        about = _("As they are now. Pick another to reset them.")
        options.insert(0, option(name, AS_EDITED, chosen=True, about=about))
    return options


def _switches(terms: Terms) -> list[Component]:
    on = switched_on(terms)
    options = [
        option(dotted(*effect(special)), name, chosen=name in on)
        for name, special in ROLE_SWITCHES.items()
    ]
    options += [
        option(_(switch.on), name, chosen=name in on, about=_(switch.about))
        for name, switch in SWITCHES.items()
    ]
    return options
