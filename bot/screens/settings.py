"""A manager's pages: the server's defaults, its boards and its season."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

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


class People(NamedTuple):
    """Those whom a manager can take off the boards or put back."""

    ranked: Sequence[tuple[int, int, str]]  # the leaderboard's places, ids and names
    daily: Mapping[int, str]  # the daily deal's players
    taken_off: Mapping[int, str]


def server_screen(server: Server, people: People, page: int, note: str = "") -> Layout:
    """The page behind `More settings`. `page` is that of its menu of people."""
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
        *_listing_menus(people, page),
        back(),
        colour=FELT,
    )


def _listing_menus(people: People, page: int) -> list[Component | None]:
    """The menus that take people off the boards and put them back.

    They list the people on the boards, since Discord's own menu lacks those who left the server.
    """
    labels = {id_: f"{place}. {visible(name)}" for place, id_, name in people.ranked}
    for id_, name in people.daily.items():
        if id_ not in labels and id_ not in people.taken_off:
            labels[id_] = dotted(visible(name), _("Daily deal"))
    if not labels and not people.taken_off:
        return []
    pages = max(1, ceil(len(labels) / MENU_SIZE))
    page = min(page, pages - 1)
    about = _("This season's leaderboard and daily boards. Nobody's results are lost.")
    parts = [text(bold(_("Leaderboard")), small(about))]
    if shown := list(labels)[page * MENU_SIZE : (page + 1) * MENU_SIZE]:
        on_board = [option(labels[id_], id_) for id_ in shown]
        parts.append(menu(Action.SERVER.id(0, page, "unlist"), _("Take someone off"), on_board))
    if pages > 1:
        where = _("page {page} of {pages}", page=page + 1, pages=pages)
        parts.append(row(button(dotted(_("Next"), where), Action.SERVER.id(0, (page + 1) % pages))))
    if people.taken_off:
        off_board = [
            option(visible(name or people.daily.get(id_, "")) or str(id_), id_)
            for id_, name in people.taken_off.items()
        ]
        custom_id = Action.SERVER.id(0, page, "list")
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
