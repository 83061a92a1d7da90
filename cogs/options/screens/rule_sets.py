"""A manager's page of the rules that the server keeps under a name, and its two questions."""

from collections.abc import Sequence

from bot.languages import _
from bot.screens.layout import (
    FELT,
    Component,
    Form,
    Layout,
    Style,
    bold,
    button,
    form,
    menu,
    option,
    panel,
    row,
    small,
    text,
)
from bot.screens.names import plain
from bot.screens.terms import TITLE_WIDTH, house_rules, preset_name
from bot.screens.words import dotted
from bot.tables.terms import SavedRules, Terms
from cogs.options.screens import OptionsAction
from cogs.options.screens.options import Owner, saved_rules_button
from cogs.options.store import MOST_RULE_SETS

# A set's summary is cut after this many house rules, so that five sets fit in one message.
MOST_LINES = 8


def rule_sets_screen(
    saved: Sequence[SavedRules], table_id: int, back_id: str | None, note: str = ""
) -> Layout:
    """The page. It saves a table's rules or, with a table id of 0, the server's defaults."""
    about = _(
        "A set keeps the game and its house rules, but not the length, speed, hints or rating. "
        "Any host can pick it in **Options**. There is room for {most}.",
        most=MOST_RULE_SETS,
    )
    deleting = None
    if saved:
        names = [option(each.name, each.id) for each in saved]
        deleting = menu(_id(table_id, "delete"), _("Delete one"), names)
    buttons = [button(_("Save current rules"), _id(table_id, "ask"), Style.GO)]
    if back_id:
        buttons.append(button(_("Back"), back_id))
    return panel(
        text("### " + _("Saved rules"), note, small(about)),
        *(text(_name(each), small(_contents(each))) for each in saved),
        deleting,
        row(*buttons),
        colour=FELT,
    )


def offer_to_save(refusal: str, owner: Owner) -> Layout:
    """For a manager who is refused a lobby's options, but may still save its rules."""
    return panel(text(refusal), row(saved_rules_button(owner)))


def name_form(table_id: int) -> Form:
    return form(_id(table_id, "save"), _("Save current rules"), _("Name"), TITLE_WIDTH)


def saved_note(name: str) -> str:
    return "✅ " + _("Saved as {name}.", name=bold(plain(name, TITLE_WIDTH)))


def replace_question(taken: SavedRules, table_id: int) -> Layout:
    question = _("There is already a set called {name}. Replace it?", name=_name(taken))
    agree = button(_("Replace it"), _id(table_id, f"replace {taken.id}"), Style.DANGER)
    return _question(question, taken, agree, table_id)


def delete_question(rule_set: SavedRules, table_id: int) -> Layout:
    question = _("Delete {name}? That can't be undone.", name=_name(rule_set))
    agree = button(_("Delete it"), _id(table_id, f"delete {rule_set.id}"), Style.DANGER)
    return _question(question, rule_set, agree, table_id)


def _question(question: str, rule_set: SavedRules, agree: Component, table_id: int) -> Layout:
    """A question that shows what would be lost, with a button to agree and one to keep it."""
    return panel(
        text(question, small(_contents(rule_set))),
        row(agree, button(_("Keep it"), _id(table_id, ""))),
    )


def _name(rule_set: SavedRules) -> str:
    return bold(plain(rule_set.name, TITLE_WIDTH))


def _contents(rule_set: SavedRules) -> str:
    """The set's game, and then how it differs from that."""
    lines = house_rules(Terms(rule_set.rules))
    if len(lines) > MOST_LINES:
        lines = [*lines[:MOST_LINES], "…"]
    return dotted(preset_name(rule_set.rules.preset), *lines)


def _id(table_id: int, detail: str) -> str:
    return OptionsAction.RULE_SETS.id(table_id, 0, detail)
