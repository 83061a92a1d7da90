"""The graph of the scores at the end of a match of several hands."""

from itertools import accumulate

from bot.engine.scoring import Sheet
from bot.graphs import MARKERS, Graph, Point
from bot.languages import _
from bot.screens.figures import Figure
from bot.screens.names import names_of, visible
from bot.screens.scorings import words_for
from bot.screens.words import dotted
from bot.tables.views import TableView


def score_figure(view: TableView) -> Figure | None:
    """Each seat's score after each hand. It is None unless the match has ended after several."""
    if not view.placings or not view.match or len(view.match.sheet.hands) < 2:
        return None
    final = view.match.sheet
    blank = view.terms.blank_sheet(len(final.seats))
    sheets = list(accumulate(final.hands, Sheet.after, initial=blank))
    words = words_for(final.scoring)
    names = names_of(view.seats)
    lines: list[tuple[Point, ...]] = []
    keys, descriptions = [], []
    for seat in final.seats:
        scores = [words.total(sheet, seat) for sheet in sheets]
        marker = MARKERS[len(lines)]
        lines.append(tuple(enumerate(scores)))
        keys.append(f"{marker.character}\N{NO-BREAK SPACE}{names[seat]}")
        descriptions.append(f"{visible(view.seats[seat].name)}: {', '.join(map(str, scores[1:]))}.")
    title = _("Scores, hand by hand")
    alt_text = " ".join([f"{title}.", *descriptions])
    return Figure(Graph(tuple(lines)), alt_text, (title, dotted(*keys)))
