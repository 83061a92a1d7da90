"""The menus that change terms: the host's, for one table, and a manager's, for the server."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.engine.actions import ACTION_CARDS
from bot.engine.cards import Rank
from bot.engine.roles import Special
from bot.engine.rules import COUNTDOWN_STARTS, MAX_HANDS, PRESETS
from bot.languages import N_, _, ngettext, number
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
from bot.tables.editing import DEALS, DECKS, ROLES, SUIT_SETS, switched_on
from bot.tables.lobby import MOST_INVITED
from bot.tables.terms import Terms
from bot.tables.views import TableView

TARGETS = (0, 50, 100, 150, 200, 250, 300, 400, 500, 750, 1000, 2000, 5000)
TURN_TIMES = (30, 45, 60, 90, 120, 300, 600, 1800, 3600, 4 * 3600, 12 * 3600, 24 * 3600)
JOKERS = "Joker"  # in place of a rank
AS_EDITED = "edited"  # in place of a preset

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
    lock = _("Let anyone join") if view.locked else _("Lock to invited")
    return panel(
        text(
            "### " + _("Table options"),
            warning(note) or small(_("Changes show in the lobby at once.")),
        ),
        *terms_menus(view.terms, owner, saved),
        menu(Action.COMPUTERS.id(view.id), _("Add or remove a computer"), computers),
        people_menu(Action.INVITE.id(view.id), _("Invite people"), MOST_INVITED),
        row(cards_button(owner), button(lock, Action.LOCK.id(view.id, int(not view.locked)))),
        colour=FELT,
    )


def cards_button(owner: Owner) -> Component:
    return button(_("Special cards"), owner.id("cards"))


def cards_screen(terms: Terms, owner: Owner, rank: str, suits: str, note: str = "") -> Layout:
    """Pick a rank, perhaps some of its suits, and then what it does."""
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
    return panel(
        text(
            "### " + _("Special cards"),
            warning(note),
            *(f"- {line}" for line in effects(chart.specials())),
        ),
        menu(owner.id("cards"), _("Pick a rank"), choices),
        *_role_menus(terms, owner, rank, suits) if rank else (),
        row(button(_("Back"), owner.id("back"))),
        colour=FELT,
    )


def _role_menus(terms: Terms, owner: Owner, rank: str, suits: str) -> list[Component | None]:
    of_rank = None if rank == JOKERS else Rank(rank)
    held = {
        terms.rules.chart().roles[card]
        for card in Special(of_rank, ROLES["plain"], SUIT_SETS[suits]).cards
    }
    roles = [
        option(
            dotted(*effect(Special(of_rank, role, SUIT_SETS[suits]))),
            key,
            chosen=held == {role if of_rank else replace(role, wild=True)},
            about=_(about) if (about := _ROLE_HELP.get(key.split()[0])) else "",
        )
        for key, role in ROLES.items()
        # A joker is always wild and has no other suit to cancel. In Countdown no rank can be wild.
        if not (key == "wild" and terms.rules.countdown if of_rank else key in ("plain", "cancel"))
    ]
    which = (
        option(written(*Special(of_rank, ROLES["plain"], some).cards), key, chosen=key == suits)
        for key, some in SUIT_SETS.items()
    )
    return [
        menu(owner.id(f"suits {rank}"), _("Which suits"), which) if of_rank else None,
        menu(owner.id(f"role {rank} {suits}"), _("Pick what it does"), roles),
    ]


def terms_menus(terms: Terms, owner: Owner, saved: Sequence[RuleSet]) -> list[Component | None]:
    def single(
        which: str, prompt: str, choices: Iterable[tuple[str, object, bool]]
    ) -> Component | None:
        options = (option(label, value, chosen=chosen) for label, value, chosen in choices)
        return menu(owner.id(which), prompt, options)

    rules, targets = terms.rules, sorted({*TARGETS, terms.target})
    times = sorted({*TURN_TIMES, terms.turn_seconds})
    starts = ((_("Start on {number}", number=n), n, n == rules.countdown) for n in COUNTDOWN_STARTS)
    by_points = [
        single(
            "target",
            _("Or play to a target"),
            ((_target(n), n, n == terms.target and not terms.hands) for n in targets),
        ),
        single(
            "hands",
            _("Or play a number of hands"),
            ((_hands(n), n, n == terms.hands) for n in range(1, MAX_HANDS + 1)),
        ),
    ]
    deals = ((deal_label(n), key, n == rules.deal) for key, n in DEALS.items())
    decks = ((decks_label(n, rules), key, n == rules.decks) for key, n in DECKS.items())
    return [
        menu(owner.id("preset"), _("Rules"), _presets(terms, saved)),
        menu(owner.id("switches"), _("House rules"), _switches(terms), several=True),
        *([single("countdown", _("Countdown"), starts)] if rules.countdown else by_points),
        single("turn", _("Turn time"), ((turn_time(n), n, n == terms.turn_seconds) for n in times)),
        None if rules.countdown else single("deal", _("Cards dealt"), deals),
        single("decks", _("Decks"), decks),
    ]


def _presets(terms: Terms, saved: Sequence[RuleSet]) -> list[Component]:
    """Edited rules get an entry of their own, since picking the one shown would send nothing."""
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
    actions = {
        action.name: Special(
            action.rank, action.role(stacking=False), (action.suit,) if action.suit else ()
        )
        for action in ACTION_CARDS
    }
    return [option(dotted(*effect(s)), name, chosen=name in on) for name, s in actions.items()] + [
        option(_(switch.on), name, chosen=name in on, about=_(switch.about))
        for name, switch in SWITCHES.items()
    ]


def _target(points: int) -> str:
    return _("Play to {target}", target=number(points)) if points else _("Play one hand")


def _hands(hands: int) -> str:
    return ngettext("Play {count} hand", "Play {count} hands", hands)
