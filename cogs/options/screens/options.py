"""The pages that change terms: the host's, for one table, and a manager's, for the server.

The first page has the choices that most people make. All the rest are behind one button.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.languages import _, listed
from bot.players.levels import Level
from bot.screens.ids import Action
from bot.screens.layout import (
    BUTTONS_A_ROW,
    FELT,
    Component,
    Layout,
    bold,
    button,
    divider,
    menu,
    option,
    panel,
    people_menu,
    row,
    rows,
    small,
    text,
    warning,
)
from bot.screens.scorings import words_for
from bot.screens.terms import (
    PRESET_WORDS,
    TURN_TIMES,
    house_rules,
    is_edited,
    preset_name,
    rules_name,
    turn_time,
)
from bot.screens.words import dotted, level_name
from bot.tables.lobby import MOST_INVITED
from bot.tables.terms import SavedRules, Terms
from bot.tables.views import TableView
from cogs.options.screens import OptionsAction
from cogs.options.screens.switch_forms import FORMS, ROLES_FORM

AS_EDITED = "edited"  # The value that stands for edited rules in the menu of presets.


class Owner(NamedTuple):
    """Whose terms the pages change: a table's, or the server's defaults."""

    action: Action
    table_id: int = 0

    def id(self, detail: str) -> str:
        return self.action.id(self.table_id, 0, detail)


SERVER = Owner(Action.DEFAULTS)


class Editing(NamedTuple):
    """What the pages behind the first one are rendered from."""

    owner: Owner
    terms: Terms
    note: str = ""  # The reason why the last change was refused, if it was.
    lobby: TableView | None = None  # The server's defaults have none.
    may_save: bool = False  # Whether to offer the page that saves rules under a name.


def options_screen(view: TableView, saved: Sequence[SavedRules], note: str = "") -> Layout:
    """The first page of a host's options."""
    owner = Owner(Action.AMEND, view.id)
    return panel(
        text(
            "### " + _("Table options"),
            warning(note) or small(_("Changes show in the lobby at once.")),
        ),
        *terms_menus(view.terms, owner, saved),
        *_computers_menu(view),
        row(button(_("More options"), owner.id("more"))),
        colour=FELT,
    )


def more_screen(editing: Editing) -> Layout:
    """The second page: the house rules in force, a button for each group, and who may join."""
    owner, terms = editing.owner, editing.terms
    changes = house_rules(terms)
    summary = dotted(*changes) or _("None yet. This is {name}.", name=rules_name(terms))
    buttons = [button(_("Special cards"), owner.id("cards"))]
    buttons += [form_button(owner, key) for key in FORMS if key != ROLES_FORM]
    if editing.may_save:
        buttons.append(saved_rules_button(owner))
    return panel(
        text("### " + _("House rules"), warning(editing.note), small(summary)),
        *rows(buttons, BUTTONS_A_ROW),
        *_guest_list(editing.lobby),
        divider(),
        row(button(_("Back"), owner.id("back"))),
        colour=FELT,
    )


def form_button(owner: Owner, key: str) -> Component:
    return button(_(FORMS[key].title), owner.id(f"form {key}"))


def saved_rules_button(owner: Owner) -> Component:
    return button(_("Saved rules"), OptionsAction.RULE_SETS.id(owner.table_id))


def terms_menus(terms: Terms, owner: Owner, saved: Sequence[SavedRules]) -> list[Component | None]:
    """The menus for the game, its length and its speed, each under its label."""
    length = words_for(terms.scoring).length_menu(terms)
    lengths = [
        option(label, value, chosen=value == length.chosen)
        for value, label in length.labels.items()
    ]
    speeds = [
        option(turn_time(seconds), seconds, chosen=seconds == terms.turn_seconds)
        for seconds in sorted({*TURN_TIMES, terms.turn_seconds})
    ]
    return [
        *labelled_menu(owner.id("preset"), _("Game"), _games(terms, saved)),
        *labelled_menu(owner.id(length.name), _("Length"), lengths),
        *labelled_menu(owner.id("turn"), _("Speed"), speeds),
    ]


def labelled_menu(
    custom_id: str, label: str, options: Iterable[Component]
) -> list[Component | None]:
    """A menu with its label above it, since a menu hides its placeholder once it has a choice."""
    return [text(bold(label)), menu(custom_id, label, options)]


def _games(terms: Terms, saved: Sequence[SavedRules]) -> list[Component]:
    """The entries of the menu of games: the presets, and the server's saved rules.

    Edited rules get an entry of their own. If their preset were shown as picked, picking it again
    to undo the edits would send nothing.
    """
    title, game = terms.truly_named(saved).title, terms.rules.preset
    unedited = not title and not is_edited(terms.rules)
    options = [
        option(_(name), preset, chosen=unedited and preset is game, about=_(about))
        for preset, (name, about) in PRESET_WORDS.items()
    ]
    options += [
        option(
            each.name,
            f"saved {each.id}",
            chosen=each.name == title,
            about=rules_name(Terms(each.rules)),
        )
        for each in saved
    ]
    if not any(each["default"] for each in options):
        # NOTE: In a menu, so at most 10 letters besides the name.
        name = _("{name}, edited", name=preset_name(game))
        about = _("As they are now. Pick another to reset them.")
        edited = option(name, AS_EDITED, chosen=True, about=about)
        options.insert(0, edited)
    return options


def _computers_menu(view: TableView) -> list[Component | None]:
    """The menu that adds and removes computers, or nothing if people fill the table."""
    options, levels = [], []
    if len(view.seats) < view.terms.most_players:
        for level in Level:
            options.append(option(_("Add: {level}", level=level_name(level)), f"add {level}"))
    for seat in view.seats:
        if seat.level:
            levels.append(level_name(seat.level))
            label = _("Remove {name}", name=seat.name)
            options.append(option(label, f"remove {seat.name}", about=levels[-1]))
    if not options:
        return []
    return [
        text(dotted(bold(_("Computers")), listed(levels))),
        menu(OptionsAction.COMPUTERS.id(view.id), _("Add or remove one"), options),
    ]


def _guest_list(lobby: TableView | None) -> list[Component | None]:
    """The part of the second page that invites people and locks a lobby to them."""
    if not lobby:
        return []
    if lobby.locked:
        lock = button(_("Let anyone join"), OptionsAction.LOCK.id(lobby.id, 0))
    else:
        lock = button(_("Lock to invited"), OptionsAction.LOCK.id(lobby.id, 1))
    return [
        text("### " + _("Who can join")),
        people_menu(OptionsAction.INVITE.id(lobby.id), _("Invite people"), MOST_INVITED),
        row(lock),
    ]
