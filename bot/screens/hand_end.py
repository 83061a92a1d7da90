"""How a hand ended: who won it, and what the others were left with."""

from collections.abc import Sequence

from bot.engine.scoring import Sheet
from bot.engine.views import PublicView, SeatView
from bot.languages import _, number
from bot.screens.hand_extras import HandExtras
from bot.screens.layout import FELT, Component, Layout, beside, divider, panel, small, text
from bot.screens.moments import moment_line
from bot.screens.pictures import TEXT_ONLY, Pictures, face, for_reader
from bot.screens.results import hand_news, why_blocked
from bot.screens.scorings import words_for
from bot.screens.words import dotted, in_words
from bot.tables import moments

# With more cards left than this in all, they are shown as text. A picture takes about 35 of a
# message's 4,000 characters.
MOST_PICTURES = 60


def finished_hand_screen(
    own: SeatView, names: Sequence[str], pictures: Pictures, extras: HandExtras
) -> Layout:
    """A seat's view of a hand that is over. Its only buttons are the rows in `extras`."""
    pictures = for_reader(pictures)
    return panel(
        text(extras.note),
        *hand_result(own.public, names, pictures, own.seat),
        text(scores_line(own.sheet, names), *extras.lines),
        *extras.rows,
        colour=FELT,
    )


def hand_result(
    hand: PublicView, names: Sequence[str], pictures: Pictures, reader: int | None = None
) -> list[Component | None]:
    """The news with the winning card beside it, everyone's remaining cards, and a dividing line.

    `reader` is the seat whose private hand this is for, if any.
    """
    news, earned = hand_news(hand, names)
    picture = None
    if hand.outcome and hand.outcome.winner is not None:
        winner = hand.outcome.winner
        if winner == reader:
            news = f"🎉 {news}"
        if not hand.outcome.blocked:
            picture = pictures.large(face(hand.top, hand.chart(winner)), in_words(hand.top))
    best_moment = [moment_line(moment, names) for moment in moments.of_hand(hand)[:1]]
    return [
        beside(text(f"## {news}", why_blocked(hand), earned), picture),
        text(*cards_left_lines(hand, names, pictures)),
        text(*best_moment),
        divider(),
    ]


def cards_left_lines(hand: PublicView, names: Sequence[str], pictures: Pictures) -> list[str]:
    """A line for each seat that still holds cards: the cards, whose they are and their worth.

    Only points that were won are called points, so that a big number here does not look good.
    """
    if sum(hand.counts) > MOST_PICTURES:
        pictures = TEXT_ONLY
    uses_points, outcome = hand.rules.scoring().uses_points, hand.outcome
    heading = _("Left in hand")
    if uses_points and outcome and outcome.winner is not None and not outcome.blocked:
        heading = _("Left in hand, for {name} to score", name=names[outcome.winner])
    lines = [small(heading)]
    for seat, cards in enumerate(hand.shown):
        if not cards:
            continue
        chart, cost = hand.chart(seat), None
        if uses_points:
            # NOTE: The value of the cards that someone was left with. It is not their score.
            cost = _("worth {points}", points=number(chart.value(cards)))
        lines.append(dotted(f"{pictures.cards(cards, chart)} {names[seat]}", cost))
    return lines


def scores_line(sheet: Sheet | None, names: Sequence[str]) -> str | None:
    """The match's score, with the leader first. Seats that have no score yet are left out."""
    if not sheet or sheet.scoring.is_one_hand:
        return None
    words = words_for(sheet.scoring)
    scores = [
        f"{names[seat]} **{words.figures(sheet, seat)}**"
        for seat in sorted(sheet.seats, key=sheet.score, reverse=True)
        if words.total(sheet, seat)
    ]
    if not scores:
        return None
    return _("Score: {scores}", scores=dotted(*scores))
