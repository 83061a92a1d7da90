"""How a hand ended, as one of its players sees it."""

from collections.abc import Sequence

from bot.engine.scoring import Sheet
from bot.engine.views import SeatView
from bot.languages import _
from bot.screens.hand_extras import HandExtras
from bot.screens.layout import FELT, Layout, bold, panel, small, text
from bot.screens.pictures import Pictures
from bot.screens.results import hand_news
from bot.screens.scorings import words_for
from bot.screens.words import dotted


def finished_hand_screen(
    own: SeatView, names: Sequence[str], pictures: Pictures, extras: HandExtras
) -> Layout:
    """A seat's view of a hand that is over. Its only buttons are those in `extras`."""
    news, points = hand_news(own.public, names)
    heading = bold(news)
    if own.public.outcome and own.public.outcome.winner == own.seat:
        heading = f"🎉 {heading}"
    return panel(
        text(extras.note, heading, points, scores_line(own.sheet, names, own.seat), *extras.lines),
        *extras.rows,
        colour=FELT,
    )


def scores_line(sheet: Sheet | None, names: Sequence[str], own: int) -> str | None:
    """Everyone's score in the match, or None if it keeps no running score."""
    if not sheet or sheet.scoring.is_one_hand:
        return None
    figures = words_for(sheet.scoring).figures
    others = [f"{names[seat]} {figures(sheet, seat)}" for seat in sheet.seats if seat != own]
    # NOTE: One's own score, and then the others' names with theirs.
    return small(_("Score: you {own} · {others}", own=figures(sheet, own), others=dotted(*others)))
