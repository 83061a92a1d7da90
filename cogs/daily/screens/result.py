"""How a day ended: in full for its player, and as marks for everyone else."""

from bot.languages import _, ngettext
from bot.screens.layout import (
    BUTTONS_A_ROW,
    FELT,
    GOLD,
    Component,
    Layout,
    Style,
    button,
    divider,
    panel,
    row,
    rows,
    small,
    text,
)
from bot.screens.names import plain
from bot.screens.words import dotted, relative
from cogs.daily.screens import DailyAction
from cogs.daily.screens.game import how_it_ended
from cogs.daily.screens.words import (
    day_button,
    day_lines,
    days_in_a_row,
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
from cogs.daily.views import Finished, Mark, Today, marks

_MARKS = {Mark.PLAYED: "🟩", Mark.MADE_THEM_DRAW: "🔷", Mark.DREW: "🟡"}
LEADERS = 3


def result_screen(
    game: Finished, name: str, today: Today, *, shared: bool, reminded: bool | None, note: str = ""
) -> Layout:
    """`reminded` is None where there is no daily post to do the reminding."""
    day, result = game.day, game.result
    buttons = []
    if not shared:
        buttons.append(day_button(_("Share"), day, "share", style=Style.GO))
    if game.par:
        buttons.append(best_line_button(day))
    buttons.append(day_button(_("Review"), day, "review"))
    if game.board:
        buttons.append(button(_("Leaderboard"), DailyAction.DAILY.id(detail="board")))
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
        colour=_colour(result),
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
        colour=_colour(result),
    )


def best_line_button(day: int) -> Component:
    return day_button(_("Best line"), day, "best")


def _colour(result: Result) -> int:
    if result.won:
        return GOLD
    return FELT


def _marks_and_par(game: Finished) -> list[Component | None]:
    """A row of marks for each try, with their key, and then the par and the streak."""
    lines = []
    for try_number, log in enumerate(game.logs, 1):
        won = game.result.won and try_number == game.result.tries
        lines.append("".join(_MARKS[mark] for mark in marks(log)) + ("🏆" if won else "❌"))
    # NOTE: What the marks mean: a card played; one that made the computer draw; a draw.
    key = _("🟩 play · 🔷 made it draw · 🟡 draw")
    praise = "🎯 " + _("**Par! It can't be done faster.**") if game.result.at_par else None
    figures = dotted(par_words(game.par), days_in_a_row(game.streak))
    return [divider(), text(*lines), text(small(key)), divider(), text(praise, figures)]


def _others(board: DailyBoard | None) -> list[Component | None]:
    """The player's place among those who opened the deal here, and the leaders."""
    if not board or not board.own:
        return []
    if board.players == 1:
        return [text(small(_("You're the first to finish here. Share it, and see who follows.")))]
    leaders = day_lines(board.rows[:LEADERS], with_points=True)
    return [divider(), text(own_place(board.own, board.players), *leaders)]
