"""A manager's pages: the server's defaults, and where and in which language it plays."""

from collections.abc import Sequence

from bot.languages import LANGUAGES, _, own_name
from bot.screens.ids import Action
from bot.screens.layout import (
    BUTTONS_A_ROW,
    FELT,
    MENU_SIZE,
    Component,
    Layout,
    button,
    divider,
    option,
    panel,
    row,
    rows,
    small,
    text,
    warning,
)
from bot.store.servers import Server
from bot.tables.terms import SavedRules, Terms
from cogs.options.screens.options import SERVER, labelled_menu, saved_rules_button, terms_menus

AUTOMATIC = "auto"  # The value that stands for no language in the menu of languages.


def settings_screen(
    terms: Terms, saved: Sequence[SavedRules], pages: Sequence[Component], note: str = ""
) -> Layout:
    """The first page: the terms that new tables start from, and the buttons for other `pages`."""
    about = small(_("New tables start from these. Changes are saved at once."))
    return panel(
        text("### " + _("Server settings"), warning(note) or about),
        *terms_menus(terms, SERVER, saved),
        row(button(_("House rules"), SERVER.id("more")), saved_rules_button(SERVER)),
        divider(),
        *rows([button(_("More settings"), Action.SERVER.id()), *pages], BUTTONS_A_ROW),
        colour=FELT,
    )


def server_menus(server: Server) -> list[Component | None]:
    places = (
        option(_("In the channel"), 0, chosen=not server.threads),
        option(_("Each in a thread"), 1, chosen=bool(server.threads)),
    )
    languages = [
        option(_("That of the host"), AUTOMATIC, chosen=not server.language),
        *(
            option(own_name(each), each, chosen=each == server.language)
            for each in LANGUAGES[: MENU_SIZE - 1]
        ),
    ]
    return [
        *labelled_menu(Action.SERVER.id(detail="threads"), _("Where games are played"), places),
        *labelled_menu(
            Action.SERVER.id(detail="language"), _("Language of public messages"), languages
        ),
    ]
