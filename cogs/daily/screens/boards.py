"""The server's side of the daily deal: its boards, its daily post, and the page that sets that."""

from bot.languages import _, ngettext, number
from bot.screens.layout import (
    FELT,
    GOLD,
    Component,
    Layout,
    button,
    channel_menu,
    divider,
    panel,
    row,
    small,
    text,
    warning,
)
from bot.screens.names import names_of, visible
from bot.screens.server_settings import back
from bot.screens.words import dotted, medal, relative
from cogs.daily.days import DAY_SECONDS, monday_of, start_of
from cogs.daily.screens import DailyAction
from cogs.daily.screens.words import day_lines, own_place, play_button, title, turns_count
from cogs.daily.store.boards import DailyBoard, Streak

WEEK_SECONDS = 7 * DAY_SECONDS
BEST_IN_THE_POST = 3


def today_board(board: DailyBoard, today: int, *, finished: bool) -> Layout:
    """Today's board, for a reader who has or has not `finished` today's game."""
    resets = _("resets {when}", when=relative(start_of(today + 1)))
    week = button(_("This week"), DailyAction.DAILY.id(detail="week"))
    return panel(
        text(f"## 🏆 {title(today)}", small(resets), *day_lines(board.rows, with_points=finished)),
        divider(),
        text(_footer(board)),
        row(_own_game_button(finished), week),
        colour=GOLD,
    )


def week_board(board: DailyBoard, today: int, *, finished: bool) -> Layout:
    resets = _("resets {when}", when=relative(start_of(monday_of(today)) + WEEK_SECONDS))
    lines = []
    for each, name in zip(board.rows, names_of(board.rows), strict=True):
        if each.wins:
            won = ngettext("{count} win", "{count} wins", each.wins)
            turns = turns_count(each.winning_turns)
            lines.append(dotted(f"{medal(each.place)} **{name}**", won, turns))
        else:
            lines.append(dotted(f"**{each.place}.** **{name}**", _("no win")))
    return panel(
        text("## 🏆 " + _("Daily deal"), small(dotted(_("This week"), resets)), *lines),
        divider(),
        text(_footer(board)),
        row(_own_game_button(finished), button(_("Today"), DailyAction.DAILY.id(detail="board"))),
        colour=GOLD,
    )


def daily_post(yesterday: DailyBoard, today: int) -> Layout:
    """The public post. It has no points, since someone may still be playing yesterday's deal."""
    how_many = ngettext(
        "Yesterday, **{winners}** of {count} player won.",
        "Yesterday, **{winners}** of {count} players won.",
        yesterday.players,
        winners=number(yesterday.winners),
    )
    best = [each for each in yesterday.rows[:BEST_IN_THE_POST] if each.wins]
    return panel(
        text(f"## 🃏 {title(today)}", _("New cards, the same for everyone. You get one try.")),
        divider(),
        text(how_many, *day_lines(best, with_points=False)),
        row(play_button()),
        colour=FELT,
    )


def post_settings(channel_id: int | None, note: str = "") -> Layout:
    about = _(
        "Pick a channel for one post a day, just after midnight UTC: yesterday's best, and a "
        "**Play** button. It mentions nobody, and is skipped if nobody played."
    )
    return panel(
        text("### " + _("Daily deal"), warning(note), about),
        channel_menu(DailyAction.DAILY.id(detail="channel"), _("No daily post"), channel_id),
        back(),
        colour=FELT,
    )


def _footer(board: DailyBoard) -> str | None:
    """The reader's place, or why the board is empty."""
    if board.own:
        return own_place(board.own, board.players)
    if not board.rows:
        return _("Nobody here has finished yet.")
    return None


def _own_game_button(finished: bool) -> Component:
    if finished:
        return button(_("My result"), DailyAction.DAILY.id(detail="today"))
    return play_button()


def daily_button(detail: str) -> Component:
    """The button that leads here from the leaderboard or the settings."""
    return button(_("Daily deal"), DailyAction.DAILY.id(detail=detail))


def player_label(name: str) -> str:
    """Names a player in a manager's menu of everyone on the server's boards."""
    return dotted(visible(name), _("Daily deal"))


def streak_line(streak: Streak) -> str:
    return "🔥 " + _(
        "Daily deal streak: {now} now, {best} at best", now=streak.now, best=streak.best
    )
