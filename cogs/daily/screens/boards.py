"""The server's side of the daily deal: its boards, its daily post, and the page that sets that."""

from collections.abc import Iterator

from bot.languages import _, listed, ngettext, number
from bot.screens.layout import (
    FELT,
    GOLD,
    Component,
    Layout,
    Mention,
    bold,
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
from bot.screens.words import at, dotted, medal, relative
from cogs.daily.days import Today, monday_of, start_of
from cogs.daily.screens import DailyAction
from cogs.daily.screens.words import (
    daily_button,
    day_lines,
    own_place,
    play_button,
    reminder_button,
    stars_key,
    title,
)
from cogs.daily.store.boards import DailyBoard
from cogs.daily.store.streaks import Streak

BEST_IN_THE_POST = 3
MENTIONS_A_MESSAGE = 50  # which stay well within a message's 2,000 characters


def today_board(board: DailyBoard, today: Today, *, finished: bool) -> Layout:
    """Today's board, for a reader who has or has not `finished` today's game."""
    resets = _("resets {when}", when=relative(today.ends_at))
    lines = day_lines(board.rows, with_points=finished)
    return panel(
        text(f"## 🏆 {title(today.day)}", small(resets), *lines),
        divider(),
        text(_footer(board)),
        row(_own_game_button(finished), daily_button(_("This week"), "week")),
        colour=GOLD,
    )


def week_board(board: DailyBoard, today: Today, *, finished: bool) -> Layout:
    resets = _("resets {when}", when=relative(start_of(monday_of(today.day) + 7, today.zone)))
    lines = []
    for each, name in zip(board.rows, names_of(board.rows), strict=True):
        if each.wins:
            won = ngettext("{count} win", "{count} wins", each.wins)
            lines.append(dotted(f"{medal(each.place)} **{name}**", f"⭐ {each.stars}", won))
        else:
            lines.append(dotted(f"**{each.place}.** **{name}**", _("no win")))
    return panel(
        text("## 🏆 " + _("Daily deal"), small(dotted(_("This week"), resets)), *lines),
        divider(),
        text(_footer(board), small(stars_key())),
        row(_own_game_button(finished), daily_button(_("Today"), "board")),
        colour=GOLD,
    )


def daily_post(yesterday: DailyBoard, last_week: DailyBoard | None, today: int) -> Layout:
    """The public post. It has no points, since someone may still be playing yesterday's deal."""
    news = []
    if yesterday.players:
        how_many = ngettext(
            "Yesterday, **{winners}** of {count} player won.",
            "Yesterday, **{winners}** of {count} players won.",
            yesterday.players,
            winners=number(yesterday.winners),
        )
        best = [each for each in yesterday.rows[:BEST_IN_THE_POST] if each.wins]
        news += [divider(), text(how_many, *day_lines(best, with_points=False))]
    if last_week and last_week.winners:
        top = [each for each in last_week.rows if each.place == 1]
        names = listed([bold(name) for name in names_of(top)])
        line = _("Last week went to {names}, with ⭐ {stars}.", names=names, stars=top[0].stars)
        news += [divider(), text(f"🏆 {line}")]
    return panel(
        text(f"## 🃏 {title(today)}", _("New cards, the same for everyone. You get three tries.")),
        *news,
        row(play_button()),
        colour=FELT,
    )


def reminders(user_ids: list[int]) -> Iterator[Mention]:
    """Plain messages to follow the post, since a phone shows no words for a mention in a panel."""
    buttons = [each for each in [row(play_button(), reminder_button(0, reminded=True))] if each]
    for first in range(0, len(user_ids), MENTIONS_A_MESSAGE):
        some = tuple(user_ids[first : first + MENTIONS_A_MESSAGE])
        words = _("Today's deal is ready, {names}", names=" ".join(map(at, some)))
        yield Mention(f"🃏 {words}", some, buttons)


def reminder_note(*, wanted: bool) -> str:
    if wanted:
        return "🔔 " + _("The daily post will mention you, until you stop it or skip three days.")
    return "🔕 " + _("The daily post won't mention you.")


def post_settings(channel_id: int | None, note: str = "") -> Layout:
    about = _(
        "Pick a channel for one post a day: yesterday's best, and a **Play** button. It comes at "
        "09:00 if the server has a time zone, or else at 00:15 UTC. It mentions only those who "
        "ask."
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
        return daily_button(_("My result"), "today")
    return play_button()


def entry_button(detail: str) -> Component:
    """The button that leads here from the leaderboard or the settings."""
    return daily_button(_("Daily deal"), detail)


def player_label(name: str) -> str:
    """Names a player in a manager's menu of everyone on the server's boards."""
    return dotted(visible(name), _("Daily deal"))


def streak_line(streak: Streak) -> str:
    return "🔥 " + _(
        "Daily deal streak: {now} now, {best} at best", now=streak.now, best=streak.best
    )
