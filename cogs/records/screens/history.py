"""Past matches and their score sheets."""

from collections.abc import Sequence

from bot.engine.scoring import Outcome, Sheet
from bot.languages import _, listed
from bot.screens.layout import (
    GOLD,
    Layout,
    Style,
    beside,
    bold,
    button,
    divider,
    panel,
    row,
    small,
    text,
)
from bot.screens.match_end import match_headline
from bot.screens.names import names_of
from bot.screens.results import place_lines, winners
from bot.screens.scorings import words_for
from bot.screens.terms import goal, rules_name, stakes
from bot.screens.words import dotted, relative
from bot.store.records import History, MatchRecord
from bot.tables.terms import Terms
from cogs.records.screens import RecordsAction
from cogs.records.screens.leaderboard import season_name

HANDS_A_PAGE = 25


def history_screen(history: History, terms: Sequence[Terms]) -> Layout:
    """A page of recent matches. `terms` has those of each match, in the same order."""
    page, heading = history.page, "## " + _("Recent matches")
    if not history.matches and not page:
        return panel(text(heading, _("None yet. Start a game with `/eights start`.")), colour=GOLD)
    parts = [
        beside(
            text(match_headline(match), _opponents(match), small(_summary(match, its_terms))),
            button(_("Scores"), RecordsAction.SHEET.id(match.id, 0, page)),
        )
        for match, its_terms in zip(history.matches, terms, strict=True)
    ]
    if page or history.more:
        newer = button(_("Newer"), RecordsAction.HISTORY.id(0, max(page - 1, 0)), disabled=not page)
        older = button(_("Older"), RecordsAction.HISTORY.id(0, page + 1), disabled=not history.more)
        parts.append(row(newer, older))
    return panel(text(heading), *parts, colour=GOLD)


def sheet_screen(
    match: MatchRecord, terms: Terms, page: int, history_page: int, *, may_void: bool = False
) -> Layout:
    """A match's places, and one page of its hands."""
    names = names_of(match.placings)
    sheet, lines = terms.blank_sheet(len(names)), []
    for number, outcome in enumerate(match.hands, 1):
        sheet = sheet.after(outcome)
        lines.append(f"`{number}` {_hand_line(outcome, names, sheet)}")
    shown = lines[page * HANDS_A_PAGE :][:HANDS_A_PAGE] or [_("None was finished.")]
    buttons = [button(_("Back"), RecordsAction.HISTORY.id(0, history_page))]
    for label, other_page in ((_("Earlier"), page - 1), (_("Later"), page + 1)):
        if 0 <= other_page * HANDS_A_PAGE < len(lines):
            buttons.append(
                button(label, RecordsAction.SHEET.id(match.id, other_page, history_page))
            )
    if may_void:
        buttons.append(button(_("Void"), RecordsAction.VOID.id(match.id, 0, f"ask {history_page}")))
    return panel(
        text(
            "## " + _("Score sheet"),
            small(_summary(match, terms)),
            *place_lines(match.placings, names, terms),
            _left_out(match, names),
        ),
        text(*words_for(sheet.scoring).breakdown(names, sheet)),
        divider(),
        text(small(_("Hand by hand")), *shown),
        row(*buttons),
        colour=GOLD,
    )


def void_question(match: MatchRecord, history_page: int) -> Layout:
    return panel(
        text(
            "### " + _("Void this match?"),
            match_headline(match),
            _opponents(match),
        ),
        text(
            _(
                "It stops counting, and the season's ratings are worked out again without it. "
                "The history will say that you voided it. This can't be undone."
            ),
        ),
        row(
            button(
                _("Void match"),
                RecordsAction.VOID.id(match.id, 0, f"yes {history_page}"),
                Style.DANGER,
            ),
            button(_("Cancel"), RecordsAction.SHEET.id(match.id, 0, history_page)),
        ),
    )


def _opponents(match: MatchRecord) -> str | None:
    """Everyone whom the headline does not name."""
    names = names_of(match.placings)
    if match.abandoned:
        return listed(names)
    first = winners(match.placings, names)
    others = [name for name in names if name not in first]
    if not others:
        return None
    return _("against {names}", names=listed(others))


def _summary(match: MatchRecord, terms: Terms) -> str:
    if match.voided_by:
        [voider] = names_of([match.voided_by])
        status = bold(_("Voided by {name}", name=voider))
    else:
        status = stakes(rated=match.counts)
    occasion = None
    if match.tournament_round:
        occasion = bold(_("Tournament, round {number}", number=match.tournament_round))
    return dotted(
        occasion,
        rules_name(terms),
        goal(terms),
        status,
        season_name(match.season),
        relative(match.ended_at),
    )


def _left_out(match: MatchRecord, names: Sequence[str]) -> str | None:
    """The people for whom a rated match did not count, and so is not in their stats."""
    people = zip(match.placings, names, strict=True)
    unrated = [name for placing, name in people if placing.user_id and not placing.rated]
    if not match.counts or not unrated:
        return None
    return small(_("It did not count for {names}.", names=listed(unrated)))


def _hand_line(outcome: Outcome, names: Sequence[str], sheet: Sheet) -> str:
    """Who won a hand, what they scored, and their total afterwards."""
    if outcome.winner is None:
        return _("The hand is blocked")
    line = names[outcome.winner]
    if sheet.scoring.uses_points:
        line += f" **+{outcome.points}**"
    if total := words_for(sheet.scoring).score(sheet, outcome.winner):
        line += f" → {total}"
    if outcome.blocked:
        return dotted(line, _("blocked"))
    return line
