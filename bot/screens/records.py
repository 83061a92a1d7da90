"""The leaderboard, one person's stats, and past matches."""

from bot.engine.scoring import Outcome, Sheet
from bot.players.levels import Level
from bot.screens.ids import Action
from bot.screens.layout import (
    GOLD,
    Component,
    Layout,
    Style,
    beside,
    button,
    divider,
    menu,
    option,
    panel,
    row,
    small,
    text,
)
from bot.screens.options import rules_name
from bot.screens.results import sheet_lines, standings, winners
from bot.screens.words import count, goal, listed, medal, plain, player, relative
from bot.store.records import (
    PROVISIONAL_UNDER,
    Board,
    History,
    MatchRecord,
    Measure,
    Period,
    Standing,
    Stats,
)
from bot.tables.snapshot import load_terms

HANDS_A_PAGE = 25
_MENU_SIZE = 25
_HOW_TO_START = "Start a game with `/eights start`."
_PERIODS = {Period.SEASON: "", Period.MONTH: " this month", Period.WEEK: " this week"}


def board_screen(board: Board) -> Layout:
    def turn(label: str, page: int) -> Component:
        detail = f"{board.measure} {board.period} {board.season}"
        # Each needs an id of its own even when both are disabled.
        custom_id = Action.BOARD.id(0, max(page, 0), f"{detail} {label}")
        return button(label, custom_id, disabled=not 0 <= page < board.pages)

    lines = [line for place, one in board.rows for line in _board_lines(board, place, one)]
    if not lines:
        lines = ["Nobody is here yet.", f"{_HOW_TO_START} It takes two people to count."]
    elif board.own:
        lines.append(f"\nYou're **#{board.own[0]:,}** with {_figure(board, board.own[1])}")
    else:
        lines.append(f"\nYou're not here yet. {_HOW_TO_START}")
    if board.measure is Measure.RATING and any(one.provisional for _, one in board.rows):
        lines.append(small(f"? Provisional: under {PROVISIONAL_UNDER} matches"))
    periods = list(Period) if board.season == board.seasons else [Period.SEASON]
    rankings = (
        option(
            f"By {measure}{_PERIODS[period]}",
            f"{measure} {period} {board.season}",
            chosen=(measure, period) == (board.measure, board.period),
        )
        for measure in Measure
        for period in ([Period.SEASON] if measure is Measure.RATING else periods)
    )
    paged = board.pages > 1
    where = f"Season {board.season}" + f" · page {board.page + 1} of {board.pages}" * paged
    return panel(
        text("## 🏆 Leaderboard", small(where), *lines),
        menu(Action.BOARD.id(detail="ranking"), "Rank by", rankings),
        _season_menu(Action.BOARD, f"{board.measure} {Period.SEASON}", board.season, board.seasons),
        row(turn("Previous", board.page - 1), turn("Next", board.page + 1)) if paged else None,
        colour=GOLD,
    )


def stats_screen(stats: Stats, name: str) -> Layout:
    one = stats.standing
    if one:
        lines = [
            f"Rating **{one.rating}** · **#{stats.rank:,}** of {stats.field:,}",
            small(f"Provisional: under {PROVISIONAL_UNDER} matches") if one.provisional else "",
            f"Won **{one.wins:,}** of {count(one.matches, 'match', 'matches')}",
            f"Won {count(one.hands_won, 'hand')} and {count(one.points, 'point')}",
            f"Best hand: {count(one.best_hand, 'point')}",
            f"Win streak: {one.streak} now, {one.best_streak} at best",
        ]
    else:
        lines = [f"No matches against people yet. {_HOW_TO_START}"]
    duels = [("you", stats.against_asker)]
    duels += [(f"🤖 {level}", stats.against_levels.get(level)) for level in Level]
    against = [f"Against {foe}: **{d.ahead:,}** won, {d.behind:,} lost" for foe, d in duels if d]
    return panel(
        text(f"## {plain(name)}", small(f"Season {stats.season}"), *lines),
        text(*against),
        _season_menu(Action.STATS, str(stats.user_id), stats.season, stats.seasons),
        colour=GOLD,
    )


def history_screen(history: History) -> Layout:
    page = history.page
    entries = [
        beside(
            text(f"🏆 **{listed(winners(match.placings))}**", small(_summary(match))),
            button("Scores", Action.SHEET.id(match.id, 0, page)),
        )
        for match in history.matches
    ]
    newer = button("Newer", Action.HISTORY.id(0, max(page - 1, 0)), disabled=not page)
    older = button("Older", Action.HISTORY.id(0, page + 1), disabled=not history.more)
    return panel(
        text("## Recent matches", None if entries else f"None yet. {_HOW_TO_START}"),
        *entries,
        row(newer, older) if page or history.more else None,
        colour=GOLD,
    )


def sheet_screen(match: MatchRecord, page: int, history_page: int) -> Layout:
    terms = load_terms(match.terms)
    names = [player(placing.name, placing.level) for placing in match.placings]
    sheet = Sheet.blank(terms.rules, terms.target, len(names))
    lines = []
    for number, outcome in enumerate(match.hands, 1):
        sheet = sheet.after(outcome)
        lines.append(f"`{number}` {_hand_line(outcome, names, sheet)}")
    first = page * HANDS_A_PAGE

    def turn(label: str, to: int) -> Component | None:
        exists = 0 <= to * HANDS_A_PAGE < len(lines)
        return button(label, Action.SHEET.id(match.id, to, history_page)) if exists else None

    return panel(
        text("## Score sheet", small(_summary(match)), *standings(match.placings)),
        text(*sheet_lines(names, sheet)) if terms.rules.hollywood else None,
        divider(),
        text(small("Hand by hand"), *lines[first : first + HANDS_A_PAGE] or ["None was finished."]),
        row(
            button("Back", Action.HISTORY.id(0, history_page)),
            turn("Earlier", page - 1),
            turn("Later", page + 1),
        ),
        colour=GOLD,
    )


FORGET_QUESTION = panel(
    text(
        "### Forget you?",
        "This takes you out of any game and erases your id and name from this bot's records, "
        "in every server. Your ratings and stats go for good.",
    ),
    row(
        button("Forget me", Action.FORGET.id(detail="yes"), Style.DANGER),
        button("Cancel", Action.FORGET.id(detail="no")),
    ),
)
FORGOTTEN = "Done. Your id and name are erased."
NOT_FORGOTTEN = "Nothing was erased."
NOT_ALL_FORGOTTEN = "I couldn't finish erasing you just now. Please try again shortly."


def _figure(board: Board, one: Standing) -> str:
    return {
        Measure.RATING: f"{one.rating}{'?' * one.provisional}",
        Measure.WINS: count(one.wins, "win"),
        Measure.POINTS: f"{one.points:,} pts",
    }[board.measure]


def _board_lines(board: Board, place: int, one: Standing) -> list[str]:
    played = count(one.matches, "match", "matches")
    return [
        f"{medal(place)} **{plain(one.name)}** · {_figure(board, one)}",
        small(f"{count(one.wins, 'win')} · {played} · {one.points:,} pts"),
    ]


def _season_menu(action: Action, prefix: str, season: int, seasons: int) -> Component | None:
    if seasons == 1:
        return None
    # A menu is short, so it holds the seasons around the one shown.
    newest = min(seasons, season + _MENU_SIZE // 2)
    numbers = range(newest, max(0, newest - _MENU_SIZE), -1)
    options = (option(f"Season {n}", f"{prefix} {n}", chosen=n == season) for n in numbers)
    return menu(action.id(detail="season"), "Season", options)


def _summary(match: MatchRecord) -> str:
    terms = load_terms(match.terms)
    return (
        f"{rules_name(terms.rules)} · {goal(terms.target)} · {len(match.placings)} players"
        f" · {relative(match.ended_at)}"
    )


def _hand_line(outcome: Outcome, names: list[str], sheet: Sheet) -> str:
    if outcome.winner is None:
        return "Blocked, and a tie"
    totals = "/".join(str(game.totals[outcome.winner] or 0) for game in sheet.games)
    blocked = " · blocked" if outcome.blocked else ""
    return f"{names[outcome.winner]} **+{outcome.points}** → {totals}{blocked}"
