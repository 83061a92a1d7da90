"""How a day ended: in full for its player, and as marks for everyone else."""

from dataclasses import dataclass

from bot.engine.moves import Act
from bot.engine.views import PublicView
from bot.languages import _, ngettext
from bot.screens.layout import (
    BUTTONS_A_ROW,
    FELT,
    GOLD,
    Component,
    Layout,
    Style,
    divider,
    panel,
    row,
    rows,
    small,
    text,
)
from bot.screens.names import plain
from bot.screens.words import dotted, relative
from cogs.daily.days import Today
from cogs.daily.game import PLAYER, Log
from cogs.daily.screens.game import how_it_ended
from cogs.daily.screens.words import (
    daily_button,
    day_lines,
    own_place,
    par_words,
    play_button,
    reminder_button,
    seat_names,
    title,
    today_button,
    which_try,
)
from cogs.daily.store.boards import DailyBoard
from cogs.daily.store.games import Result

LEADERS = 3


@dataclass(frozen=True, slots=True)
class Finished:
    """A day that is over for one person."""

    day: int
    hand: PublicView  # at the end of the last try
    logs: tuple[Log, ...]  # one for each try
    result: Result
    par: int | None
    streak: int  # as it stood on that day
    board: DailyBoard | None  # None where there is nobody else, as in the bot's own DM


def result_screen(
    game: Finished, name: str, today: Today, *, shared: bool, reminded: bool | None, note: str = ""
) -> Layout:
    """`reminded` is None where there is no daily post to do the reminding."""
    day, result = game.day, game.result
    buttons = []
    if not shared:
        buttons.append(daily_button(_("Share"), "share", day, style=Style.GO))
    if game.par:
        buttons.append(best_line_button(day))
    buttons.append(daily_button(_("Review"), "review", day))
    if game.board:
        buttons.append(daily_button(_("Leaderboard"), "board"))
    if reminded is not None:
        buttons.append(reminder_button(day, reminded=reminded))
    countdown = None
    if day != today.day:  # it is later if it was opened in a zone further east
        buttons.append(today_button())
    else:
        countdown = small(_("Next deal {when}", when=relative(today.ends_at)))
    headline, margin, blocked = _("Not won this time"), None, None
    if result.won:
        headline = "🏆 " + ngettext("Won in {count} turn", "Won in {count} turns", result.turns)
        margin = ngettext("By **{count} point**", "By **{count} points**", result.points)
        if game.hand.outcome and game.hand.outcome.blocked:
            blocked = _("Each card that you still held counts as a turn.")
    return panel(
        text(small(dotted(title(day), which_try(result.tries))), note, f"## {headline}", margin),
        text(small(how_it_ended(game.hand, seat_names(name))), small(blocked)),
        *_marks_and_par(game),
        *_others(game.board),
        *rows(buttons, BUTTONS_A_ROW),
        text(countdown),
        colour=GOLD if result.won else FELT,
    )


def shared_result(game: Finished, name: str) -> Layout:
    """The public post. It has no card, suit or points, so it spoils nothing."""
    result, name = game.result, plain(name)
    headline = _("{name} lost this one", name=name)
    if result.won:
        headline = "🏆 " + ngettext(
            "{name} won in {count} turn", "{name} won in {count} turns", result.turns, name=name
        )
    return panel(
        text(small(dotted(title(game.day), which_try(result.tries))), f"## {headline}"),
        *_marks_and_par(game),
        row(play_button()),
        colour=GOLD if result.won else FELT,
    )


def best_line_button(day: int) -> Component:
    return daily_button(_("Best line"), "best", day)


def _marks_and_par(game: Finished) -> list[Component | None]:
    """A row of marks for each try, with their key, and then the par and the streak."""
    lines = []
    for try_number, log in enumerate(game.logs, 1):
        won = game.result.won and try_number == game.result.tries
        lines.append(_marks(log) + ("🏆" if won else "❌"))
    # NOTE: What the marks mean: a card played; one that made the computer draw; a draw.
    key = _("🟩 play · 🔷 made it draw · 🟡 draw")
    praise = "🎯 " + _("**Par! It can't be done faster.**") if game.result.at_par else None
    streak = "🔥 " + ngettext("{count}-day streak", "{count}-day streak", game.streak)
    figures = dotted(par_words(game.par), streak)
    return [divider(), text(*lines), text(small(key)), divider(), text(praise, figures)]


def _marks(log: Log) -> str:
    """A mark for each of the player's plays and draws, which tells no card or suit."""
    marks = []
    for event in log:
        if event.seat == PLAYER and event.act is Act.PLAYED:
            marks.append("🟩")
        elif event.seat == PLAYER and event.act is Act.DREW:
            marks.append("🟡")
        elif event.act is Act.DREW and marks[-1] == "🟩":
            marks[-1] = "🔷"  # the computer had to draw
    return "".join(marks)


def _others(board: DailyBoard | None) -> list[Component | None]:
    """The player's place among those who opened the deal here, and the leaders."""
    if not board or not board.own:
        return []
    if board.players == 1:
        return [text(small(_("You're the first to finish here. Share it, and see who follows.")))]
    leaders = day_lines(board.rows[:LEADERS], with_points=True)
    return [divider(), text(own_place(board.own, board.players), *leaders)]
