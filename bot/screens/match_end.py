"""How a match ended, on the table and on a private hand."""

from collections.abc import Sequence

from bot.languages import _
from bot.screens.ids import Action
from bot.screens.layout import (
    GOLD,
    Component,
    Layout,
    Style,
    button,
    panel,
    row,
    small,
    text,
)
from bot.screens.names import names_of
from bot.screens.results import (
    closed_without_result,
    for_the_record,
    hand_news,
    match_news,
    place_line,
    place_lines,
    review_button,
)
from bot.screens.scorings import words_for
from bot.screens.table_parts import details_button, terms_line
from bot.screens.tournament import verdict_lines
from bot.screens.words import dotted
from bot.tables.views import Holding, MatchView, TableView


def final_screen(view: TableView, match: MatchView, names: Sequence[str]) -> Layout:
    last_hand = small(dotted(*hand_news(match.hand, names))) if match.hand.outcome else None
    return panel(
        text(terms_line(view, match), f"## {match_news(view, names)}", last_hand),
        text(
            *place_lines(view.placings, names, view.terms),
            words_for(match.sheet.scoring).games_won(names, match.sheet),
            *map(small, for_the_record(view, names)),
        ),
        row(
            _rematch_button(view),
            button(_("Leaderboard"), Action.BOARD.id(detail="open")),
            details_button(view, match),
        ),
        colour=GOLD,
    )


def own_final_screen(table: TableView, holding: Holding | None) -> Layout:
    if not table.placings or not table.match:
        return closed_without_result(table)
    names = names_of(table.seats + table.queue)
    seat = holding.number if holding else None
    own = None if seat is None else place_line(table.placings[seat], names[seat], table.terms)
    reader = None if seat is None else table.seats[seat].user_id
    again = _("Play again?") if table.policy.hosted else None
    return panel(
        text(
            f"### {match_news(table, names)}",
            own,
            *verdict_lines(table.verdict, table.seats, reader),
            *map(small, for_the_record(table, names)),
            again if holding else small(_("`/eights start` opens a new one.")),
        ),
        row(_rematch_button(table), review_button(table.id, holding.reviewable))
        if holding
        else None,
        colour=GOLD,
    )


def _rematch_button(view: TableView) -> Component | None:
    if not view.policy.hosted:
        return None
    return button(_("Rematch"), Action.REMATCH.id(view.id), Style.GO)
