"""A manager's pages: the server's defaults, its boards and its season."""

from collections.abc import Mapping, Sequence

from bot.languages import LANGUAGES, _, own_name
from bot.screens import self_test
from bot.screens.ids import Action
from bot.screens.layout import (
    FELT,
    MENU_SIZE,
    Component,
    Layout,
    Style,
    bold,
    button,
    divider,
    menu,
    option,
    panel,
    role_menu,
    row,
    rows,
    small,
    text,
    warning,
)
from bot.screens.names import visible
from bot.screens.options import (
    BUTTONS_A_ROW,
    SERVER,
    labelled_menu,
    saved_rules_button,
    terms_menus,
)
from bot.screens.words import at, dotted
from bot.store.records import Board
from bot.store.servers import Server
from bot.tables.terms import SavedRules, Terms

AUTOMATIC = "auto"  # The value that stands for no language in the menu of languages.


def settings_screen(
    terms: Terms, saved: Sequence[SavedRules], season: int, note: str = ""
) -> Layout:
    """The first page: the terms that new tables start from, and a button for each other page."""
    about = small(_("New tables start from these. Changes are saved at once."))
    return panel(
        text("### " + _("Server settings"), warning(note) or about),
        *terms_menus(terms, SERVER, saved),
        row(button(_("House rules"), SERVER.id("more")), saved_rules_button(SERVER)),
        divider(),
        *rows(_page_buttons(season), BUTTONS_A_ROW),
        colour=FELT,
    )


def _page_buttons(season: int) -> list[Component]:
    """The buttons that open the pages about the server itself. Each such page ends with `back`."""
    return [
        button(_("More settings"), Action.SERVER.id()),
        button(_("Daily deal"), Action.DAILY.id(detail="settings")),
        button(_("Game nights"), Action.NIGHTS.id()),
        button(_("Start season {number}", number=season + 1), Action.SEASON.id(0, season, "ask")),
        self_test.start_button(),
    ]


def back() -> Component | None:
    """A row with the button that returns to the first page of the settings."""
    return row(button(_("Back"), SERVER.id("back")))


def server_screen(
    server: Server, board: Board, unlisted: Mapping[int, str], note: str = ""
) -> Layout:
    """The page behind `More settings`. `board` has the people who can be taken off it."""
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
    return panel(
        text("### " + _("More settings"), note or small(_("Changes are saved at once."))),
        *labelled_menu(Action.SERVER.id(detail="threads"), _("Where games are played"), places),
        *labelled_menu(
            Action.SERVER.id(detail="language"), _("Language of public messages"), languages
        ),
        text(
            bold(_("Organisers")),
            small(_("A role that may organise tournaments. With none, anyone may.")),
        ),
        role_menu(Action.SERVER.id(detail="organisers"), _("Anyone"), server.organiser_role),
        *_listing_menus(board, unlisted),
        back(),
        colour=FELT,
    )


def _listing_menus(board: Board, unlisted: Mapping[int, str]) -> list[Component | None]:
    """The menus that take people off the leaderboard and put them back.

    They list the people on the board, since Discord's own menu lacks those who left the server.
    """
    if not board.rows and not unlisted:
        return []
    parts = [
        text(
            bold(_("Leaderboard")),
            small(_("This season's leaderboard. Nobody's results are lost.")),
        )
    ]
    if board.rows:
        on_board = [
            option(f"{each.place}. {visible(each.totals.name)}", each.totals.user_id)
            for each in board.rows
        ]
        custom_id = Action.SERVER.id(0, board.page, "unlist")
        parts.append(menu(custom_id, _("Take someone off"), on_board))
    if board.pages > 1:
        next_page = Action.SERVER.id(0, (board.page + 1) % board.pages)
        where = _("page {page} of {pages}", page=board.page + 1, pages=board.pages)
        parts.append(row(button(dotted(_("Next"), where), next_page)))
    if unlisted:
        off_board = [option(visible(name) or str(id_), id_) for id_, name in unlisted.items()]
        custom_id = Action.SERVER.id(0, board.page, "list")
        parts.append(menu(custom_id, _("Put someone back"), off_board[:MENU_SIZE]))
    return parts


def listing_changed(user_id: int, *, listed: bool) -> str:
    """The note that says that someone was put back on the leaderboard, or taken off it."""
    if listed:
        return _("{name} is back on the boards.", name=at(user_id))
    return _("{name} is off this season's boards.", name=at(user_id))


def new_season_question(season: int) -> Layout:
    return panel(
        text(
            "### " + _("Start season {number}?", number=season + 1),
            _(
                "Ratings and totals start afresh. Season {number} stays on `/eights leaderboard`.",
                number=season,
            ),
        ),
        row(
            button(_("Start new season"), Action.SEASON.id(0, season, "yes"), Style.DANGER),
            button(_("Cancel"), Action.SEASON.id(0, season, "no")),
        ),
    )


def season_answer(current: int, *, begun: bool) -> str:
    """What a manager is told after agreeing to a new season, which another may have begun."""
    if begun:
        return _("Season {number} has begun. Good luck!", number=current)
    return _(
        "That question was out of date, so nothing changed. It's season {number}.", number=current
    )
