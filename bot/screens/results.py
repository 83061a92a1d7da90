"""How a hand and a match ended: the news, the score sheet and the standings."""

from collections.abc import Iterator, Sequence

from bot.engine.scoring import Sheet
from bot.engine.views import PublicView
from bot.languages import N_, _, duration, listed
from bot.screens.attendance import unrated_lines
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
from bot.screens.scorings import stalling_rule, words_for
from bot.screens.words import dotted, medal, written
from bot.store.records import Placing
from bot.tables.endings import Ending
from bot.tables.terms import Terms
from bot.tables.views import TableView

_UNSCORED = {
    Ending.STOPPED: N_("The game was stopped, with no scores recorded."),
    Ending.ABANDONED: N_("Nobody came back, so the game closed with no scores recorded."),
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
        return _("The hand is blocked"), words.hand_drawn()
    winner = hand.outcome.winner
    name = names[winner]
    if hand.outcome.blocked:
        news = _("Blocked: {name} is lowest", name=name)
    else:
        news = _("{name} went out on {card}", name=name, card=written(hand.top))
    return news, words.hand_won(name, hand.outcome.points, hand.number_of(winner))


def review_button(match_id: int, hand_number: int) -> Component | None:
    """Hand 0 is none that the reader played."""
    return button(_("Review"), Action.REVIEW.id(match_id, hand_number)) if hand_number else None


def details_screen(
    hand: PublicView, names: Sequence[str], sheet: Sheet | None, review: Component | None = None
) -> Layout:
    """Everyone's remaining cards, and the arithmetic where points count."""
    (news, earned), scored = hand_news(hand, names), hand.rules.scoring().uses_points
    lines, values = [], []
    for seat, cards in enumerate(hand.shown):
        points = [hand.chart(seat).points[card] for card in cards]
        values.append(sum(points))
        if cards:
            sums = f"{' + '.join(map(str, points))} = " * (len(cards) > 1)
            lines.append(f"**{names[seat]}** {written(*cards)}")
            lines += [small(f"{sums}{values[-1]}")] * scored
    if scored and hand.outcome and (winner := hand.outcome.winner) is not None:
        own = values[winner]
        terms = [f"({v} − {own})" if own else str(v) for n, v in enumerate(values) if n != winner]
        working = f"{' + '.join(terms)} = " * (len(terms) > 1 or own > 0)
        total = f"{working}**{hand.outcome.points}**"
        earned = _("{name} scores {sum}", name=names[winner], sum=total)
    return panel(
        text(f"### {news}", *lines, earned),
        text(*words_for(sheet.scoring).breakdown(names, sheet)) if sheet else None,
        row(review),
        colour=FELT,
    )


def winners(placings: Sequence[Placing], names: Sequence[str]) -> list[str]:
    return [name for placing, name in zip(placings, names, strict=False) if placing.place == 1]


def match_news(view: TableView, names: Sequence[str]) -> str:
    if not view.ending or not view.ending.has_winner:
        return _("Everyone left") if view.ending is Ending.ALL_LEFT else _("Left unfinished")
    first = winners(view.placings, names)
    if len(first) > 1:
        return "🏆 " + _("{names} win!", names=listed(first))
    return "🏆 " + _("{name} wins!", name=first[0])


def place_line(placing: Placing, name: str, terms: Terms) -> str:
    change = placing.rating_change
    sign = "▲" if (change or 0) > 0 else "▼" if change else "±"
    return dotted(
        f"{medal(placing.place)} **{name}**",
        words_for(terms.scoring).final_score(placing.points, placing.hands_won),
        None if change is None else f"{sign}{abs(change)}",
        "*" + _("gone") + "*" if placing.absent and placing.user_id else None,
    )


def place_lines(placings: Sequence[Placing], names: Sequence[str], terms: Terms) -> list[str]:
    order = sorted(range(len(placings)), key=lambda seat: placings[seat].place)
    return [place_line(placings[seat], names[seat], terms) for seat in order]


def for_the_record(view: TableView, names: Sequence[str]) -> Iterator[str]:
    if view.match and view.match.sheet.stalled:
        yield stalling_rule()
    if view.ending is Ending.CLAIMED:
        yield _("The others had gone, so the win was claimed.")
    if not any(placing.rated for placing in view.placings):
        yield _("Casual: the leaderboard is unchanged.")
    yield from unrated_lines(view, names)
