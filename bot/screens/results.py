"""How a hand and a match ended: the news, the score sheet and the standings."""

from collections.abc import Iterator, Sequence

from bot.engine.scoring import Sheet
from bot.engine.views import PublicView
from bot.languages import N_, _, duration, listed
from bot.screens.attendance import unrated_lines, why_casual_lines
from bot.screens.ids import Action
from bot.screens.layout import (
    FELT,
    Component,
    Layout,
    button,
    notice,
    panel,
    row,
    small,
    text,
)
from bot.screens.scorings import words_for
from bot.screens.words import dotted, medal, written
from bot.store.records import Placing
from bot.tables.policy import Ending
from bot.tables.terms import Terms
from bot.tables.views import TableView

_UNSCORED = {
    Ending.STOPPED: N_("The game was stopped, with no scores recorded."),
    Ending.ABANDONED: N_("Nobody came back, so the game closed with no scores recorded."),
    Ending.UNTOLD: N_("Nobody came back, so the game closed with no scores recorded."),
    Ending.ALL_LEFT: N_("Everyone left, so the game closed with no scores recorded."),
    Ending.IDLE: N_("This lobby closed after {time} without a word from its host."),
    Ending.EMPTY: N_("Everyone left, so this lobby closed."),
}


def closed_words(view: TableView) -> str:
    why = _UNSCORED.get(view.ending or Ending.EMPTY, N_("This game has closed."))
    return _(why, time=duration(view.terms.lobby_seconds))


def closed_without_result(view: TableView) -> Layout:
    return notice(closed_words(view), small(_("`/eights start` opens a new one.")))


def hand_news(hand: PublicView, names: Sequence[str]) -> tuple[str, str]:
    """How a finished hand ended, and what that earned."""
    words = words_for(hand.rules.scoring())
    if not hand.outcome or hand.outcome.winner is None:
        return _("Nobody wins the hand"), words.hand_drawn()
    winner = hand.outcome.winner
    name = names[winner]
    if hand.outcome.blocked:
        news = _("{name} wins the hand", name=name)
    else:
        news = _("{name} went out on {card}", name=name, card=written(hand.top))
    return news, words.hand_won(name, hand.outcome.points, hand.number_of(winner))


def why_blocked(hand: PublicView) -> str | None:
    """Why a hand ended with nobody going out, and how that was decided. Otherwise None."""
    if not hand.outcome or not hand.outcome.blocked:
        return None
    cause = _("The stock ran out and nobody could play.")
    if not hand.rules.scoring().uses_points:
        return cause
    if hand.outcome.winner is None:
        return f"{cause} " + _("The lowest hands are tied.")
    return f"{cause} " + _("The fewest points left wins, and scores the difference.")


def review_button(match_id: int, hand_number: int) -> Component | None:
    """Opens the review of a hand. The number 0 means that the reader has played none yet."""
    if not hand_number:
        return None
    return button(_("Review"), Action.REVIEW.id(match_id, hand_number))


def details_screen(
    hand: PublicView, names: Sequence[str], sheet: Sheet | None, review: Component | None = None
) -> Layout:
    """Everyone's remaining cards, and the arithmetic where points count."""
    news, earned = hand_news(hand, names)
    uses_points = hand.rules.scoring().uses_points
    lines, totals = [], []
    for seat, cards in enumerate(hand.shown):
        points = [hand.chart(seat).points[card] for card in cards]
        totals.append(sum(points))
        if cards:
            lines.append(f"**{names[seat]}** {written(*cards)}")
        if cards and uses_points:
            lines.append(small(_worked_sum(list(map(str, points)), str(sum(points)))))
    if uses_points and hand.outcome and hand.outcome.winner is not None:
        winner = hand.outcome.winner
        working = _worked_sum(_amounts_won(totals, winner), f"**{hand.outcome.points}**")
        earned = _("{name} scores {sum}", name=names[winner], sum=working)
    breakdown = []
    if sheet:
        breakdown = words_for(sheet.scoring).breakdown(names, sheet)
    return panel(
        text(f"### {news}", why_blocked(hand), *lines, earned),
        text(*breakdown),
        row(review),
        colour=FELT,
    )


def _amounts_won(totals: Sequence[int], winner: int) -> list[str]:
    """What the winner gets from each other seat: its total, less any of the winner's own."""
    others = [total for seat, total in enumerate(totals) if seat != winner]
    if totals[winner]:
        return [f"({total} − {totals[winner]})" for total in others]
    return list(map(str, others))


def _worked_sum(amounts: Sequence[str], total: str) -> str:
    """Such as "5 + 10 = 15". A single plain number needs no working."""
    if len(amounts) == 1 and amounts[0].isdigit():
        return total
    return f"{' + '.join(amounts)} = {total}"


def winners(placings: Sequence[Placing], names: Sequence[str]) -> list[str]:
    return [name for placing, name in zip(placings, names, strict=False) if placing.place == 1]


def match_news(view: TableView, names: Sequence[str]) -> str:
    """Who won a match that has places, or why nobody did."""
    if view.ending is Ending.ALL_LEFT:
        return _("Everyone left")
    if not view.ending or not view.ending.has_winner:
        return _("Left unfinished")
    first = winners(view.placings, names)
    if len(first) > 1:
        return "🏆 " + _("{names} win!", names=listed(first))
    return "🏆 " + _("{name} wins!", name=first[0])


def _place_line(placing: Placing, name: str, terms: Terms) -> str:
    parts = [f"{medal(placing.place)} **{name}**"]
    scored_nothing = terms.scoring.uses_points and not placing.points
    if not scored_nothing:
        parts.append(words_for(terms.scoring).final_score(placing.points, placing.hands_won))
    if placing.rating_change is not None:
        parts.append(_rating_change(placing.rating_change))
    if placing.absent and placing.user_id:
        parts.append("*" + _("gone") + "*")
    return dotted(*parts)


def _rating_change(change: int) -> str:
    if change > 0:
        return f"▲{change}"
    if change < 0:
        return f"▼{-change}"
    return "±0"


def place_lines(placings: Sequence[Placing], names: Sequence[str], terms: Terms) -> list[str]:
    """The standings of a match, from first to last, and a line that explains any arrows."""
    order = sorted(range(len(placings)), key=lambda seat: placings[seat].place)
    lines = [_place_line(placings[seat], names[seat], terms) for seat in order]
    if any(placing.rating_change for placing in placings):
        lines.append(small(_("Arrows show the change in rating.")))
    return lines


def for_the_record(view: TableView, names: Sequence[str]) -> Iterator[str]:
    """Sentences about anything unusual in how a match ended or was counted."""
    if view.ending is Ending.CLAIMED:
        yield _("The others had gone, so the win was claimed.")
    if any(placing.rated for placing in view.placings):
        yield from unrated_lines(view, names)
    else:
        yield _("Casual: the leaderboard is unchanged.")
        yield from why_casual_lines(view, names)
