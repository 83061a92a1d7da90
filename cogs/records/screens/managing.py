"""What a manager sees of the leaderboard's settings: who is on it, and its season."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from bot.languages import _
from bot.screens.ids import Action
from bot.screens.layout import (
    MENU_SIZE,
    Component,
    Layout,
    Style,
    bold,
    button,
    menu,
    option,
    panel,
    row,
    small,
    text,
)
from bot.screens.names import visible
from bot.screens.server_settings import FIRST_PAGE
from bot.screens.words import at, channel_link, day_and_time, dotted
from cogs.records.screens import RecordsAction
from cogs.records.seasons import Calendar, Length


class People(NamedTuple):
    """Those whom a manager can take off the boards or put back."""

    ranked: Sequence[tuple[int, int, str]]  # the leaderboard's places, ids and names
    others: Mapping[int, str]  # labels for those on other cogs' boards
    taken_off: Mapping[int, str]


def listing_menus(people: People, page: int) -> list[Component | None]:
    """The menus that take people off the boards and put them back.

    They list the people on the boards, since Discord's own menu lacks those who left the server.
    """
    labels = {id_: f"{place}. {visible(name)}" for place, id_, name in people.ranked}
    for id_, label in people.others.items():
        if id_ not in labels and id_ not in people.taken_off:
            labels[id_] = label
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
            option(visible(name) or people.others.get(id_, str(id_)), id_)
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


def season_length_menu(calendar: Calendar | None) -> list[Component | None]:
    about = _("Each new season starts ratings and totals afresh.")
    if calendar:
        about = _(
            "Season {number} ends {when}. Its first three will be posted in {channel}.",
            number=calendar.season,
            when=day_and_time(calendar.turns_at),
            channel=channel_link(calendar.channel_id),
        )
    labels = {
        Length.OPEN_ENDED: _("Started by a manager"),
        Length.MONTH: _("Each month"),
        Length.QUARTER: _("Each quarter"),
    }
    months = calendar.months if calendar else Length.OPEN_ENDED
    options = [option(label, each.value, chosen=each == months) for each, label in labels.items()]
    return [
        text(bold(_("Seasons")), small(about)),
        menu(RecordsAction.SEASON.id(detail="length"), _("Seasons"), options),
    ]


def new_season_button(season: int) -> Component:
    return button(
        _("Start season {number}", number=season + 1), RecordsAction.SEASON.id(0, season, "ask")
    )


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
            button(_("Start new season"), RecordsAction.SEASON.id(0, season, "yes"), Style.DANGER),
            button(_("Cancel"), FIRST_PAGE),
        ),
    )


def season_answer(current: int, *, begun: bool) -> str:
    """What a manager is told after agreeing to a new season, which another may have begun."""
    if begun:
        return _("Season {number} has begun. Good luck!", number=current)
    return _(
        "That question was out of date, so nothing changed. It's season {number}.", number=current
    )
