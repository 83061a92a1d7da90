"""The leaderboard and one person's stats."""

from collections.abc import Iterator

from bot.languages import N_, _, ngettext, number
from bot.players.levels import Level
from bot.screens.ids import Action
from bot.screens.layout import (
    GOLD,
    Component,
    Layout,
    button,
    menu,
    option,
    panel,
    row,
    small,
    text,
)
from bot.screens.names import COMPUTER, names_of, plain
from bot.screens.words import dotted, level_name, medal, pts, relative
from bot.store.records import PROVISIONAL_UNDER, Board, Measure, Period, Standing, Stats

_MENU_SIZE = 25
_RANKINGS = {
    (Measure.RATING, Period.SEASON): N_("By rating"),
    (Measure.WINS, Period.SEASON): N_("By wins"),
    (Measure.WINS, Period.MONTH): N_("By wins this month"),
    (Measure.WINS, Period.WEEK): N_("By wins this week"),
    (Measure.POINTS, Period.SEASON): N_("By points"),
    (Measure.POINTS, Period.MONTH): N_("By points this month"),
    (Measure.POINTS, Period.WEEK): N_("By points this week"),
}


def board_screen(board: Board) -> Layout:
    detail = f"{board.measure} {board.period} {board.season}"

    def turn(label: str, which: str, page: int) -> Component:
        # Each needs an id of its own even when both are disabled.
        custom_id = Action.BOARD.id(0, max(page, 0), f"{detail} {which}")
        return button(label, custom_id, disabled=not 0 <= page < board.pages)

    if not board.rows:
        own = _("Nobody is here yet. Start a rated game for two or more with `/eights start`.")
    elif board.own:
        place, figure = number(board.own[0]), _figure(board, board.own[1])
        own = _("You're **#{place}** with {figure}", place=place, figure=figure)
    else:
        own = _("You're not here yet. Start a game with `/eights start`.")
    rankings = (
        option(
            _(words),
            f"{measure} {period} {board.season}",
            chosen=(measure, period) == (board.measure, board.period),
        )
        for (measure, period), words in _RANKINGS.items()
        if period is Period.SEASON or board.season == board.seasons
    )
    pages = [
        turn(_("Previous"), "Previous", board.page - 1),
        turn(_("Next"), "Next", board.page + 1),
    ]
    share = button(_("Share"), Action.SHARE.id(0, board.page, f"board {detail}"))
    return panel(
        text(*_board_lines(board)),
        text(own),
        menu(Action.BOARD.id(detail="ranking"), _("Rank by"), rankings),
        _season_menu(Action.BOARD, f"{board.measure} {Period.SEASON} {{}}", board),
        row(*pages * (board.pages > 1), share if board.rows else None),
        colour=GOLD,
    )


def shared_board(board: Board) -> Layout:
    ranking = small(_(_RANKINGS[board.measure, board.period]))
    return panel(text(*_board_lines(board), ranking), colour=GOLD)


def stats_screen(stats: Stats, name: str, *, own: bool) -> Layout:
    share = button(_("Share"), Action.SHARE.id(0, stats.season, "stats"))
    # The name rides along, as the records may not have it.
    value = f"{stats.user_id} {{}} {name[:40]}"
    return panel(
        *_stats_parts(stats, name),
        _season_menu(Action.STATS, value, stats),
        row(share) if own else None,
        colour=GOLD,
    )


def shared_stats(stats: Stats, name: str) -> Layout:
    return panel(*_stats_parts(stats, name), colour=GOLD)


def season_name(season: int) -> str:
    return _("Season {number}", number=season)


def _board_lines(board: Board) -> Iterator[str]:
    yield "## 🏆 " + _("Leaderboard")
    yield small(
        dotted(
            season_name(board.season),
            _("page {page} of {pages}", page=board.page + 1, pages=board.pages) * (board.pages > 1),
            _("resets {when}", when=relative(board.resets_at)) if board.resets_at else None,
        )
    )
    names = names_of(one for _place, one in board.rows)
    for (place, one), name in zip(board.rows, names, strict=True):
        yield dotted(f"{medal(place)} **{name}**", _figure(board, one))
        matches = ngettext("{count} match", "{count} matches", one.matches)
        yield small(dotted(_wins(one), matches, pts(one.points)))
    if board.measure is Measure.RATING and any(one.provisional for _place, one in board.rows):
        yield small(f"? {_provisional()}")


def _stats_parts(stats: Stats, name: str) -> list[Component | None]:
    lines = list(_record_lines(stats, stats.standing)) if stats.standing else []
    if stats.titles:
        lines.append(
            "👑 " + ngettext("{count} tournament title", "{count} tournament titles", stats.titles)
        )
    against = []
    if duel := stats.against_asker:
        against.append(
            _("Against you: **{won}** won, {lost} lost", won=duel.ahead, lost=duel.behind)
        )
    for level in Level:
        if duel := stats.against_levels.get(level):
            foe = f"{COMPUTER} {level_name(level)}"
            against.append(
                _(
                    "Against {name}: **{won}** won, {lost} lost",
                    name=foe,
                    won=duel.ahead,
                    lost=duel.behind,
                )
            )
    nothing = None if stats.standing else _("No matches rated yet. Start one with `/eights start`.")
    return [
        text(f"## {plain(name)}", small(season_name(stats.season)), nothing, *lines),
        text(*against),
    ]


def _record_lines(stats: Stats, one: Standing) -> Iterator[str]:
    place = _("**#{place}** of {field}", place=number(stats.rank), field=number(stats.field))
    yield dotted(_("Rating **{rating}**", rating=one.rating), place if stats.rank else None)
    if one.provisional:
        yield small(_provisional())
    yield ngettext(
        "Won **{wins}** of {count} match",
        "Won **{wins}** of {count} matches",
        one.matches,
        wins=number(one.wins),
    )
    hands = ngettext("{count} hand", "{count} hands", one.hands_won)
    yield _("Won {hands} and {points}", hands=hands, points=_points(one.points))
    yield _("Best hand: {points}", points=_points(one.best_hand))
    yield _("Win streak: {now} now, {best} at best", now=one.streak, best=one.best_streak)


def _figure(board: Board, one: Standing) -> str:
    return {
        Measure.RATING: f"{one.rating}{'?' * one.provisional}",
        Measure.WINS: _wins(one),
        Measure.POINTS: pts(one.points),
    }[board.measure]


def _wins(one: Standing) -> str:
    return ngettext("{count} win", "{count} wins", one.wins)


def _points(points: int) -> str:
    return ngettext("{count} point", "{count} points", points)


def _provisional() -> str:
    return _("Provisional: under {number} matches", number=PROVISIONAL_UNDER)


def _season_menu(action: Action, value: str, shown: Board | Stats) -> Component | None:
    """`value` has {} where the season goes."""
    if shown.seasons == 1:
        return None
    # A menu is short, so it holds the seasons around the one shown.
    newest = min(shown.seasons, shown.season + _MENU_SIZE // 2)
    options = (
        option(season_name(n), value.replace("{}", str(n), 1), chosen=n == shown.season)
        for n in range(newest, max(0, newest - _MENU_SIZE), -1)
    )
    return menu(action.id(detail="season"), _("Season"), options)
