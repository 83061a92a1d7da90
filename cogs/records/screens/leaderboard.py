"""The leaderboard and one person's stats."""

from collections.abc import Iterable, Iterator, Sequence

from bot.graphs import Graph
from bot.languages import N_, _, ngettext, number
from bot.players.levels import Level
from bot.screens.figures import Figure
from bot.screens.layout import (
    GOLD,
    MENU_SIZE,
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
from bot.store.records import IDLE_DAYS, PROVISIONAL_UNDER, Period, Totals
from cogs.records.screens import RecordsAction
from cogs.records.views import Board, BoardRow, Measure, Stats

_RANKINGS = {
    (Measure.RATING, Period.SEASON): N_("By rating"),
    (Measure.WINS, Period.SEASON): N_("By wins"),
    (Measure.WINS, Period.MONTH): N_("By wins this month"),
    (Measure.WINS, Period.WEEK): N_("By wins this week"),
    (Measure.POINTS, Period.SEASON): N_("By points"),
    (Measure.POINTS, Period.MONTH): N_("By points this month"),
    (Measure.POINTS, Period.WEEK): N_("By points this week"),
}


def board_screen(board: Board, other_boards: Iterable[Sequence[Component]] = ()) -> Layout:
    """One page of the leaderboard, for whoever asked, with rows of buttons to other boards."""
    ranking = f"{board.measure} {board.period} {board.season}"
    rankings = [
        option(
            _(words),
            f"{measure} {period} {board.season}",
            chosen=(measure, period) == (board.measure, board.period),
        )
        for (measure, period), words in _RANKINGS.items()
        if period is Period.SEASON or board.season == board.seasons
    ]
    buttons = _page_buttons(board, ranking)
    if board.rows:
        buttons.append(
            button(_("Share"), RecordsAction.SHARE.id(0, board.page, f"board {ranking}"))
        )
    return panel(
        text(*_board_lines(board)),
        text(_own_line(board)),
        menu(RecordsAction.BOARD.id(detail="ranking"), _("Rank by"), rankings),
        _season_menu(RecordsAction.BOARD, f"{board.measure} {Period.SEASON} {{}}", board),
        row(*buttons),
        *(row(*buttons) for buttons in other_boards),
        colour=GOLD,
    )


def shared_board(board: Board) -> Layout:
    ranking = small(_(_RANKINGS[board.measure, board.period]))
    return panel(text(*_board_lines(board), ranking), colour=GOLD)


def season_end_screen(top: Board) -> Layout:
    """The announcement that a season has ended. `top` is the first page of its leaderboard."""
    first_three = [each for each in top.rows if each.place <= 3]
    names = names_of(each.totals for each in first_three)
    lines = [_first_line(top, each, name) for each, name in zip(first_three, names, strict=True)]
    if any(each.totals.provisional for each in first_three):
        lines.append(small(f"? {_provisional()}"))
    begun = _("Season {number} has begun. Good luck!", number=top.season + 1)
    return panel(
        text("## 🏁 " + _("Season {number} is over", number=top.season), *lines),
        text(begun),
        row(button(_("Leaderboard"), RecordsAction.BOARD.id(detail=f"rating season {top.season}"))),
        colour=GOLD,
    )


def stats_screen(stats: Stats, name: str, more: Sequence[str] = (), *, own: bool) -> Layout:
    """One person's record for a season. `more` has other cogs' lines. Only they can share it."""
    share = None
    if own:
        share = button(_("Share"), RecordsAction.SHARE.id(0, stats.season, "stats"))
    # The menu's values carry the name, because the records may not have it.
    value = f"{stats.user_id} {{}} {name[:40]}"
    return panel(
        *_stats_parts(stats, name, more),
        _season_menu(RecordsAction.STATS, value, stats),
        row(share),
        colour=GOLD,
    )


def shared_stats(stats: Stats, name: str, more: Sequence[str] = ()) -> Layout:
    return panel(*_stats_parts(stats, name, more), colour=GOLD)


def rating_figure(stats: Stats) -> Figure | None:
    """A graph of the rating over the season, or None before the first rated match."""
    ratings = stats.ratings
    if len(ratings) < 2:
        return None
    graph = Graph((tuple(enumerate(ratings)),), level=ratings[0])
    alt_text = _(
        "The rating went from {first} to {last}. Its highest was {high}, and its lowest {low}.",
        first=ratings[0],
        last=ratings[-1],
        high=max(ratings),
        low=min(ratings),
    )
    caption = _("Rating, match by match. Highest: {high}", high=max(ratings))
    return Figure(graph, alt_text, (caption,))


def season_name(season: int) -> str:
    return _("Season {number}", number=season)


def _page_buttons(board: Board, ranking: str) -> list[Component]:
    """Previous and Next, if the board has several pages."""
    if board.pages == 1:
        return []
    buttons = []
    for label, direction, step in ((_("Previous"), "Previous", -1), (_("Next"), "Next", 1)):
        page = board.page + step
        # The direction keeps the two ids apart even when they name the same page.
        custom_id = RecordsAction.BOARD.id(0, max(page, 0), f"{ranking} {direction}")
        buttons.append(button(label, custom_id, disabled=not 0 <= page < board.pages))
    return buttons


def _own_line(board: Board) -> str:
    """Where the asker is on the board, or why they are not."""
    if board.own_unlisted:
        return _("A manager has taken you off this season's boards. Your results are kept.")
    if board.own_back_at:
        return _(
            "You erased rated results here, so you're back on the boards {when}.",
            when=relative(board.own_back_at),
        )
    if board.own:
        place, figure = number(board.own.place), _ranked_by(board, board.own.totals)
        return _("You're **#{place}** with {figure}", place=place, figure=figure)
    if board.season < board.seasons:
        if board.rows:
            return _("You had no place in this season.")
        return _("Nobody had a place in this season.")
    if board.rows:
        return _("You're not here yet. Start a game with `/eights start`.")
    return _("Nobody is here yet. Start a rated game for two or more with `/eights start`.")


def _board_lines(board: Board) -> Iterator[str]:
    yield "## 🏆 " + _("Leaderboard")
    about = [season_name(board.season)]
    if board.pages > 1:
        about.append(_("page {page} of {pages}", page=board.page + 1, pages=board.pages))
    if board.resets_at:
        about.append(_("resets {when}", when=relative(board.resets_at)))
    yield small(dotted(*about))
    names = names_of(each.totals for each in board.rows)
    for each, name in zip(board.rows, names, strict=True):
        yield from _row_lines(board, each, name)
    if any(each.below and each.totals.provisional for each in board.rows):
        yield small(f"? {_provisional()}")
    if any(map(_is_idle, board.rows)):
        yield small("💤 " + _("No match in {number} days", number=IDLE_DAYS))


def _first_line(board: Board, each: BoardRow, name: str) -> str:
    """A person's place, name and figure.

    A medal takes a win, or on a board of points some points. Those listed below the rest get none.
    """
    earned = each.totals.points if board.measure is Measure.POINTS else each.totals.wins
    place = f"**{number(each.place)}.**"
    if earned and not each.below:
        place = medal(each.place)
    line = dotted(f"{place} **{name}**", _ranked_by(board, each.totals))
    if _is_idle(each):
        line += " 💤"
    return line


def _row_lines(board: Board, each: BoardRow, name: str) -> Iterator[str]:
    """A person's two lines on the board."""
    totals = each.totals
    yield _first_line(board, each, name)
    record = []
    if totals.wins:
        record.append(_wins(totals))
    record.append(ngettext("{count} match", "{count} matches", totals.matches))
    if totals.points:
        record.append(pts(totals.points))
    yield small(dotted(*record))


def _is_idle(each: BoardRow) -> bool:
    """Whether someone is listed below the rest for not having played lately."""
    return each.below and not each.totals.provisional


def _stats_parts(stats: Stats, name: str, more: Sequence[str]) -> list[Component | None]:
    """The heading, the record and the results against others. A graph goes after the heading."""
    lines = [_("No matches rated yet. Start one with `/eights start`.")]
    if stats.season < stats.seasons:
        lines = [_("No rated matches in this season.")]
    if stats.totals:
        lines = list(_record_lines(stats, stats.totals))
    if stats.unlisted:
        lines.append(small(_("Taken off this season's boards by a manager.")))
    return [
        text(f"## {plain(name)}", small(season_name(stats.season))),
        text(*lines, *more),
        text(*_duel_lines(stats)),
    ]


def _duel_lines(stats: Stats) -> Iterator[str]:
    """How the person has done against whoever asked, and against each level of computer."""
    duel = stats.against_asker
    if duel:
        yield _("Against you: **{won}** won, {lost} lost", won=duel.ahead, lost=duel.behind)
    for level in Level:
        duel = stats.against_levels.get(level)
        if duel:
            computer = f"{COMPUTER} {level_name(level)}"
            yield _(
                "Against {name}: **{won}** won, {lost} lost",
                name=computer,
                won=duel.ahead,
                lost=duel.behind,
            )


def _record_lines(stats: Stats, totals: Totals) -> Iterator[str]:
    place = None
    if stats.rank:
        place = _("**#{place}** of {field}", place=number(stats.rank), field=number(stats.field))
    yield dotted(_("Rating **{rating}**", rating=totals.rating), place)
    if totals.provisional:
        yield small(_provisional())
    yield ngettext(
        "Won **{wins}** of {count} match",
        "Won **{wins}** of {count} matches",
        totals.matches,
        wins=number(totals.wins),
    )
    if totals.hands_won:
        hands = ngettext("{count} hand", "{count} hands", totals.hands_won)
        yield _("Won {hands} and {points}", hands=hands, points=_points(totals.points))
    if totals.best_hand:
        yield _("Best hand: {points}", points=_points(totals.best_hand))
    if totals.best_streak:
        yield _("Win streak: {now} now, {best} at best", now=totals.streak, best=totals.best_streak)


def _ranked_by(board: Board, totals: Totals) -> str:
    """The rating, wins or points by which the board ranks this person."""
    if board.measure is Measure.WINS:
        return _wins(totals)
    if board.measure is Measure.POINTS:
        return pts(totals.points)
    if totals.provisional:
        return f"{totals.rating}?"
    return str(totals.rating)


def _wins(totals: Totals) -> str:
    return ngettext("{count} win", "{count} wins", totals.wins)


def _points(points: int) -> str:
    return ngettext("{count} point", "{count} points", points)


def _provisional() -> str:
    return _("Provisional: under {number} matches played to the end", number=PROVISIONAL_UNDER)


def _season_menu(action: RecordsAction, value: str, shown: Board | Stats) -> Component | None:
    """A menu of seasons, if there are several. `value` has {} where the season goes."""
    if shown.seasons == 1:
        return None
    # A menu has room for only so many seasons, so it holds those around the one shown.
    newest = min(shown.seasons, shown.season + MENU_SIZE // 2)
    options = (
        option(season_name(n), value.replace("{}", str(n), 1), chosen=n == shown.season)
        for n in range(newest, max(0, newest - MENU_SIZE), -1)
    )
    return menu(action.id(detail="season"), _("Season"), options)
