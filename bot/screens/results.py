"""A hand's result, the score sheet and the final standings."""

from collections.abc import Sequence

from bot.engine.cards import value
from bot.engine.scoring import Sheet
from bot.engine.views import PublicView
from bot.screens.ids import Action
from bot.screens.layout import GOLD, Layout, Style, button, divider, panel, row, small, text
from bot.screens.pictures import TEXT_ONLY, Pictures
from bot.screens.words import count, listed, medal, player, who, written
from bot.store.records import Placing, record_winners
from bot.tables.seats import Ending
from bot.tables.views import MatchView, TableView

# A picture takes about 30 of a message's 4,000 characters.
MOST_PICTURES = 54
_CHEER = "🎉 🎊 🎉 🎊 🎉"
_PAD = "\N{FIGURE SPACE}"  # Discord trims ordinary spaces at the edge of inline code


def hand_result(view: TableView, hand: PublicView, pictures: Pictures, heading: str) -> list[str]:
    """Everyone's remaining cards, and the arithmetic."""
    if not hand.outcome:
        return []
    if sum(hand.counts) > MOST_PICTURES:
        pictures = TEXT_ONLY
    winner, values = hand.outcome.winner, [value(cards) for cards in hand.shown]
    lines = []
    for seat, cards, total in zip(view.seats, hand.shown, values, strict=True):
        if cards:
            sums = " + ".join(str(card.points) for card in cards)
            sums = f"{sums} = {total}" if len(cards) > 1 else count(total, "point")
            faces = "".join(map(pictures.inline, cards))
            lines.append(f"**{who(seat)}** {faces or written(*cards)}")
            lines.append(small(f"{written(*cards)} · {sums}" if faces else sums))
    if winner is None:
        return [f"{heading} Blocked, and a tie", *lines, "Nobody scores."]
    name, own = who(view.seats[winner]), values[winner]
    terms = [f"({v} − {own})" if own else str(v) for n, v in enumerate(values) if n != winner]
    working = f"{' + '.join(terms)} = " if len(terms) > 1 or own else ""
    news = f"Blocked: {name} is lowest" if own else f"{name} went out on {written(hand.top)}"
    return [f"{heading} {news}", *lines, f"{name} scores {working}**{hand.outcome.points}**"]


def running_scores(view: TableView, sheet: Sheet) -> list[str]:
    return sheet_lines([who(seat) for seat in view.seats], sheet)


def sheet_lines(names: Sequence[str], sheet: Sheet) -> list[str]:
    """Numbers come first, in fixed width, so that columns line up whatever the names."""
    width = max(3, *(len(str(total or 0)) for game in sheet.games for total in game.totals))

    def columns(cells: Sequence[object]) -> str:
        return f"`{_PAD.join(str(cell).rjust(width, _PAD) for cell in cells)}`"

    several = len(sheet.games) > 1
    games = [f"G{number}" for number, _ in enumerate(sheet.games, 1)]
    lines = [f"{columns(games)} **Three games**" if several else "**Scores**"]
    for seat in sorted(range(len(names)), key=sheet.merit, reverse=True):
        totals = [game.totals[seat] or ("-" if several else 0) for game in sheet.games]
        trophies = "🏆" * sheet.games_won(seat) * several
        lines.append(f"{columns(totals)} {trophies}{names[seat]}")
    return lines


def winners(placings: Sequence[Placing]) -> list[str]:
    return [player(p.name, p.level) for p in placings if p.place == 1]


def standings(placings: Sequence[Placing]) -> list[str]:
    lines = []
    for placing in sorted(placings, key=lambda placing: placing.place):
        name = player(placing.name, placing.level)
        line = f"{medal(placing.place)} **{name}** · {placing.points:,} pts"
        if change := placing.rating_change:
            line += f" · {'▲' if change > 0 else '▼'}{abs(change)}"
        elif change == 0:
            line += " · ±0"
        lines.append(f"{line} · *gone*" if placing.absent else line)
    return lines


def final_screen(view: TableView, match: MatchView, title: str, pictures: Pictures) -> Layout:
    first = winners(view.placings)
    if view.ending is Ending.ALL_LEFT:
        headline = ["## Everyone left", small("Places go by who stayed longest.")]
    else:
        headline = [f"# 🏆 {listed(first)} {'wins' if len(first) == 1 else 'win'}!", _CHEER]
    last_hand = hand_result(view, match.hand, pictures, heading="###")
    return panel(
        text(title, *headline),
        text(*standings(view.placings), small(_for_the_record(view.placings))),
        text(*running_scores(view, match.sheet)) if len(match.sheet.games) > 1 else None,
        divider() if last_hand else None,
        text(*last_hand),
        row(
            button("Rematch", Action.REMATCH.id(view.id), Style.GO),
            button("Leaderboard", Action.BOARD.id(detail="open")),
        ),
        colour=GOLD,
    )


def _for_the_record(placings: Sequence[Placing]) -> str:
    best = record_winners(placings)
    if not best:
        return "It takes two people to count for the leaderboard."
    if best[0].place > 1:
        return f"The leaderboard win goes to {listed([player(p.name, None) for p in best])}."
    return "▲▼ is the change in rating."
