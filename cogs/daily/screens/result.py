"""How a daily game ended: in full for its player, and as squares for everyone else."""

from bot.languages import _, ngettext, number
from bot.screens.layout import (
    FELT,
    GOLD,
    Component,
    Layout,
    Style,
    button,
    divider,
    panel,
    row,
    small,
    text,
)
from bot.screens.names import plain
from bot.screens.results import hand_news, why_blocked
from bot.screens.words import dotted, pts, relative
from cogs.daily.days import start_of
from cogs.daily.screens import DailyAction
from cogs.daily.screens.game import expert_button, seat_names, today_button
from cogs.daily.screens.words import (
    day_lines,
    days_in_a_row,
    own_place,
    play_button,
    title,
    turns_count,
)
from cogs.daily.store.boards import DailyBoard
from cogs.daily.store.games import Result
from cogs.daily.views import Finished, Square, squares

_SQUARES = {Square.PLAYED: "🟩", Square.MADE_THEM_DRAW: "🟦", Square.DREW: "🟨"}
# A short game makes a neat block, and a long one takes wider lines so that they stay few.
NARROW_LINE, WIDE_LINE = 5, 10
MOST_NARROW_LINES = 4
LEADERS = 3


def result_screen(game: Finished, name: str, today: int) -> Layout:
    news, _earned = hand_news(game.hand, seat_names(name))
    more = [expert_button(game.day)]
    if game.board:
        more.append(button(_("Leaderboard"), DailyAction.DAILY.id(detail="board")))
    countdown = None
    if game.day < today:
        more.append(today_button())
    else:
        countdown = small(_("Next deal {when}", when=relative(start_of(today + 1))))
    return panel(
        text(small(title(game.day)), f"## {_headline(game.result)}", _margin(game.result)),
        text(small(why_blocked(game.hand) or news)),
        *_squares(game),
        text(_praise(game), _par_line(game.par), days_in_a_row(game.streak)),
        *_others(game.board),
        row(
            button(_("Share"), DailyAction.DAILY.id(game.day, 0, "share"), Style.GO),
            button(_("Review"), DailyAction.DAILY.id(game.day, 0, "review")),
        ),
        row(*more),
        text(countdown),
        colour=_colour(game.result),
    )


def shared_result(game: Finished, name: str) -> Layout:
    """The public post. It has no card, suit or points, so it spoils nothing."""
    par = None
    if game.par.won:
        # NOTE: As in golf: the number of turns that Expert needed.
        par = "⛳ " + _("Par {turns}", turns=number(game.par.turns))
    return panel(
        text(small(title(game.day)), f"## {_public_headline(game.result, plain(name))}"),
        *_squares(game),
        text(_praise(game), dotted(par, days_in_a_row(game.streak))),
        row(play_button()),
        colour=_colour(game.result),
    )


def _colour(result: Result) -> int:
    if result.won:
        return GOLD
    return FELT


def _headline(result: Result) -> str:
    turns = result.turns
    if result.won:
        return "🏆 " + ngettext("Won in {count} turn", "Won in {count} turns", turns)
    if result.points:  # they are what it was won or lost by, so a tie has none
        return ngettext("Lost after {count} turn", "Lost after {count} turns", turns)
    return ngettext("A tie after {count} turn", "A tie after {count} turns", turns)


def _public_headline(result: Result, name: str) -> str:
    if result.won:
        return "🏆 " + ngettext(
            "{name} won in {count} turn", "{name} won in {count} turns", result.turns, name=name
        )
    if result.points:
        return _("{name} lost this one", name=name)
    return _("{name} tied this one", name=name)


def _margin(result: Result) -> str | None:
    if not result.points:
        return None
    return ngettext("By **{count} point**", "By **{count} points**", abs(result.points))


def _squares(game: Finished) -> list[Component | None]:
    """The block of squares and its key, set apart between two dividing lines."""
    marks = [_SQUARES[square] for square in squares(game.hand.log)]
    width = NARROW_LINE
    if len(marks) > NARROW_LINE * MOST_NARROW_LINES:
        width = WIDE_LINE
    lines = ["".join(marks[start : start + width]) for start in range(0, len(marks), width)]
    # NOTE: What the squares mean: a card played; one that made the computer draw; a draw.
    key = _("🟩 play · 🟦 made it draw · 🟨 draw")
    return [divider(), text(*lines), text(small(key)), divider()]


def _par_line(par: Result) -> str:
    """Expert's own result. It may be a loss, on a day when no good deal was found in time."""
    if not par.won:
        return "⛳ " + _("No par: Expert didn't win this one.")
    figures = dotted(turns_count(par.turns), pts(par.points))
    return "⛳ " + _("Expert's par: {result}", result=figures)


def _praise(game: Finished) -> str | None:
    """A word for a win that is as good as Expert's result, or better."""
    if not game.result.won or game.result.merit < game.par.merit:
        return None
    if game.result.merit == game.par.merit:
        return "🎯 " + _("**Level with Expert!**")
    return "🌟 " + _("**Better than Expert!**")


def _others(board: DailyBoard | None) -> list[Component | None]:
    """The player's place among those who opened the deal here, and the leaders."""
    if not board or not board.own:
        return []
    if board.players == 1:
        return [text(small(_("You're the first to finish here. Share it, and see who follows.")))]
    leaders = day_lines(board.rows[:LEADERS], with_points=True)
    return [divider(), text(own_place(board.own, board.players), *leaders)]
