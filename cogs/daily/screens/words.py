"""Words and buttons that several of the daily deal's screens share."""

from collections.abc import Iterator, Sequence

from bot.languages import _, day_and_month, ngettext, number
from bot.players.levels import Level
from bot.screens.layout import Component, Style, button
from bot.screens.names import COMPUTER, names_of, plain
from bot.screens.words import dotted, level_name, medal, pts
from cogs.daily.days import date_of
from cogs.daily.screens import DailyAction
from cogs.daily.store.boards import DailyRow
from cogs.daily.store.games import TRIES


def title(day: int) -> str:
    return dotted(_("Daily deal"), day_and_month(date_of(day)))


def seat_names(player_name: str) -> tuple[str, str]:
    return plain(player_name), f"{COMPUTER} {level_name(Level.NORMAL)}"


def which_try(try_number: int) -> str:
    return _("Try {number} of {total}", number=try_number, total=TRIES)


def par_words(par: int | None) -> str | None:
    if not par:
        return None
    # NOTE: As in golf: the fewest turns in which the deal can be won.
    return "⛳ " + _("Par {turns}", turns=number(par))


def stars_key() -> str:
    return _("The week counts ⭐ 3, 2 or 1 for a win on try 1, 2 or 3, and 1 more for par.")


def reminder_button(day: int, *, reminded: bool) -> Component:
    if reminded:
        return daily_button(_("Stop reminders"), "remind off", day)
    return daily_button(_("Remind me"), "remind on", day)


def daily_button(
    label: str, detail: str, day: int = 0, move_number: int = 0, style: Style = Style.PLAIN
) -> Component:
    """A button of this cog. With a day, it reaches the presser's own game of that day."""
    return button(label, DailyAction.DAILY.id(day, move_number, detail), style)


def today_button() -> Component:
    return daily_button(_("Today's deal"), "today")


def play_button() -> Component:
    """Opens the presser's own daily deal, whichever day the button was posted on."""
    # NOTE: A button that starts or resumes the daily deal.
    return daily_button(_("Play"), "open", style=Style.GO)


def own_place(own: DailyRow, players: int) -> str:
    return _("You're **#{place}** of {field} here", place=number(own.place), field=number(players))


def day_lines(rows: Sequence[DailyRow], *, with_points: bool) -> Iterator[str]:
    """A line for each row of one day's board.

    Points are only for readers who have finished. A win by 50 would give away an eight.
    """
    for row, name in zip(rows, names_of(rows), strict=True):
        if not row.wins:
            # NOTE: On a leaderboard, beside the name of someone who did not win the daily deal.
            yield dotted(f"**{row.place}.** **{name}**", _("no win"))
            continue
        points = pts(row.points) if with_points else None
        # NOTE: On a leaderboard: which of three tries won. As short as can be.
        won_on = _("try {number}", number=row.tries)
        turns = ngettext("{count} turn", "{count} turns", row.turns)
        yield dotted(f"{medal(row.place)} **{name}**", won_on, turns, points)
