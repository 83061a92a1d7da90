"""What the pages of `/eights settings` share, whichever cog they belong to."""

from collections.abc import Sequence

from bot.languages import _
from bot.screens.ids import Action
from bot.screens.layout import (
    FELT,
    Component,
    Layout,
    button,
    panel,
    row,
    small,
    text,
)

FIRST_PAGE = Action.DEFAULTS.id(detail="back")


def back() -> Component | None:
    """A row with the button that returns to the first page of the settings."""
    return row(button(_("Back"), FIRST_PAGE))


def more_screen(parts: Sequence[Component | None], note: str) -> Layout:
    """The page behind `More settings`, with each cog's menus."""
    heading = text("### " + _("More settings"), note or small(_("Changes are saved at once.")))
    return panel(heading, *parts, back(), colour=FELT)
