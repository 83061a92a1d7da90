"""How a hand and a match ended: the news, the score sheet and the standings."""

from collections.abc import Iterator, Sequence

from bot.engine.scoring import Sheet
from bot.engine.views import PublicView
from bot.languages import N_, _, duration, listed, number
from bot.screens.ids import Action
from bot.screens.layout import (
    FELT,
    Component,
    Layout,
    bold,
    button,
    notice,
    panel,
    row,
    small,
    text,
)
from bot.screens.words import dotted, medal, pts, written
from bot.store.records import Placing
from bot.tables.seats import Ending
from bot.tables.terms import Terms
from bot.tables.views import TableView

_PAD = "\N{FIGURE SPACE}"  # Discord trims ordinary spaces at the edge of inline code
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
    if not hand.outcome or hand.outcome.winner is None:
        nothing = _("Nobody's number drops.") if hand.numbers else _("Nobody scores.")
        return _("The hand is blocked"), nothing
    name, points = names[hand.outcome.winner], hand.outcome.points
    if hand.outcome.blocked:
        news = _("Blocked: {name} is lowest", name=name)
    else:
        news = _("{name} went out on {card}", name=name, card=written(hand.top))
    if hand.numbers:
        left = hand.numbers[hand.outcome.winner] - 1
        return news, _("{name} is down to **{number}**", name=name, number=left)
    return news, _("{name} scores **{points}**", name=name, points=number(points))


def review_button(match_id: int, hand_number: int) -> Component | None:
    """Hand 0 is none that the reader played."""
    return button(_("Review"), Action.REVIEW.id(match_id, hand_number)) if hand_number else None


def details_screen(
    hand: PublicView, names: Sequence[str], sheet: Sheet | None, review: Component | None = None
) -> Layout:
    """Everyone's remaining cards, and the arithmetic where points count."""
    (news, earned), scored = hand_news(hand, names), not hand.rules.countdown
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
        text(*sheet_lines(names, sheet)) if sheet and len(sheet.games) > 1 else None,
        row(review),
        colour=FELT,
    )


def figures(sheet: Sheet, seat: int) -> str:
    totals = sheet.numbers[seat : seat + 1] or [game.totals[seat] or 0 for game in sheet.games]
    return "/".join(map(str, totals))


def score_of(sheet: Sheet, seat: int) -> str | None:
    """A match of one hand has none."""
    if sheet.countdown:
        return _on(sheet.numbers[seat])
    if len(sheet.games) > 1:
        return figures(sheet, seat)
    return pts(sheet.points(seat)) if sheet.target or sheet.length > 1 else None


def sheet_lines(names: Sequence[str], sheet: Sheet) -> list[str]:
    """Numbers come first, in fixed width, so that columns line up whatever the names."""
    several = len(sheet.games) > 1
    width = max(3, *(len(str(total or 0)) for game in sheet.games for total in game.totals))

    def columns(cells: Sequence[object]) -> str:
        return f"`{_PAD.join(str(cell).rjust(width, _PAD) for cell in cells)}`"

    games = [f"{'✓' * (game.winner is not None)}{n}" for n, game in enumerate(sheet.games, 1)]
    lines = [f"{columns(games)} " + bold(_("Three games"))] * several
    for seat in sorted(sheet.seats, key=sheet.score, reverse=True):
        totals = [game.totals[seat] or ("-" if several else 0) for game in sheet.games]
        lines.append(f"{columns(sheet.numbers[seat : seat + 1] or totals)} {names[seat]}")
    return [*lines, *filter(None, [games_won(names, sheet)])]


def games_won(names: Sequence[str], sheet: Sheet) -> str | None:
    """Which of Hollywood's games have closed."""
    won = [
        _("{name} won game {number}", name=names[game.winner], number=n)
        for n, game in enumerate(sheet.games, 1)
        if game.winner is not None
    ]
    return small(f"🏆 {dotted(*won)}") if won and len(sheet.games) > 1 else None


def winners(placings: Sequence[Placing], names: Sequence[str]) -> list[str]:
    return [name for placing, name in zip(placings, names, strict=False) if placing.place == 1]


def match_news(view: TableView, names: Sequence[str]) -> str:
    if not view.ending or not view.ending.has_winner:
        return _("Everyone left") if view.ending is Ending.ALL_LEFT else _("Left unfinished")
    first = winners(view.placings, names)
    if len(first) > 1:
        return "🏆 " + _("{names} win!", names=listed(first))
    return "🏆 " + _("{name} wins!", name=first[0])


def standing(placing: Placing, name: str, terms: Terms) -> str:
    start, change = terms.rules.countdown, placing.rating_change
    sign = "▲" if (change or 0) > 0 else "▼" if change else "±"
    return dotted(
        f"{medal(placing.place)} **{name}**",
        _on(start - placing.hands_won) if start else pts(placing.points),
        None if change is None else f"{sign}{abs(change)}",
        "*" + _("gone") + "*" if placing.absent and placing.user_id else None,
    )


def standings(placings: Sequence[Placing], names: Sequence[str], terms: Terms) -> list[str]:
    order = sorted(range(len(placings)), key=lambda seat: placings[seat].place)
    return [standing(placings[seat], names[seat], terms) for seat in order]


def for_the_record(view: TableView, names: Sequence[str]) -> Iterator[str]:
    if view.ending is Ending.CLAIMED:
        yield _("The others had gone, so the win was claimed.")
    if not any(placing.rated for placing in view.placings):
        yield _("Casual: the leaderboard is unchanged.")
    elif unrated := [
        n for p, n in zip(view.placings, names, strict=False) if p.user_id and not p.rated
    ]:
        yield _("Unrated, for not playing from the start: {names}", names=listed(unrated))
    if repeats := [name for p, name in zip(view.placings, names, strict=False) if p.repeats]:
        yield _(
            "One player's forfeits count once a day, so this one did not count for {names}.",
            names=listed(repeats),
        )


def _on(countdown: int) -> str:
    # NOTE: A player's number in Countdown.
    return _("on {number}", number=countdown)
