"""Words and buttons that several of the daily deal's screens share."""

from collections.abc import Iterator, Sequence

from bot.languages import _, day_and_month, ngettext, number
from bot.players.levels import Level
from bot.screens.layout import Component, Style, button
from bot.screens.names import COMPUTER, names_of
from bot.screens.words import dotted, level_name, medal, pts
from cogs.daily.days import date_of
from cogs.daily.screens import DailyAction
from cogs.daily.store.boards import DailyRow


def title(day: int) -> str:
    return dotted(_("Daily deal"), day_and_month(date_of(day)))


def computer_name(level: Level) -> str:
    return f"{COMPUTER} {level_name(level)}"


def turns_count(turns: int) -> str:
    return ngettext("{count} turn", "{count} turns", turns)


def days_in_a_row(days: int) -> str:
    return "🔥 " + ngettext("{count}-day streak", "{count}-day streak", days)


def play_button() -> Component:
    """Opens the presser's own daily deal, whichever day the button was posted on."""
    # NOTE: A button that starts or resumes the daily deal.
    return button(_("Play"), DailyAction.DAILY.id(detail="open"), Style.GO)


def own_place(own: DailyRow, players: int) -> str:
    return _("You're **#{place}** of {field} here", place=number(own.place), field=number(players))


def day_lines(rows: Sequence[DailyRow], *, with_points: bool) -> Iterator[str]:
    """A line for each row of one day's board.

    Points are only for readers who have finished. A win by 50 would give away an eight.
    """
    for row, name in zip(rows, names_of(rows), strict=True):
        # NOTE: On a leaderboard, beside the name of someone who did not win the daily deal.
        place, figure = f"**{row.place}.**", _("no win")
        if row.wins:
            place, figure = medal(row.place), turns_count(row.winning_turns)
        points = None
        if with_points:
            points = pts(row.points)
        yield dotted(f"{place} **{name}**", figure, points)
