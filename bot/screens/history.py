"""Past matches, and being forgotten."""

from collections.abc import Sequence

from bot.engine.scoring import Outcome, Sheet
from bot.languages import N_, _, listed
from bot.screens.ids import Action
from bot.screens.layout import (
    GOLD,
    Component,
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
from bot.screens.names import names_of
from bot.screens.records import season_name
from bot.screens.results import review_button, standings, winners
from bot.screens.scorings import words_for
from bot.screens.terms import goal, rules_name, stakes
from bot.screens.words import dotted, relative
from bot.store.records import History, MatchRecord
from bot.tables.terms import Terms

HANDS_A_PAGE = 25

FORGOTTEN = N_("Done. Your id and name are erased.")
NOT_FORGOTTEN = N_("Nothing was erased.")
NOT_ALL_FORGOTTEN = N_("I couldn't finish erasing you just now. Please try again shortly.")


def history_screen(history: History, terms: Sequence[Terms]) -> Layout:
    """`terms` are those of each match."""
    page = history.page
    entries = [
        beside(
            text(*_who_won(match), small(_summary(match, its_terms))),
            button(_("Scores"), Action.SHEET.id(match.id, 0, page)),
        )
        for match, its_terms in zip(history.matches, terms, strict=True)
    ]
    newer = button(_("Newer"), Action.HISTORY.id(0, max(page - 1, 0)), disabled=not page)
    older = button(_("Older"), Action.HISTORY.id(0, page + 1), disabled=not history.more)
    nothing = None if entries else _("None yet. Start a game with `/eights start`.")
    return panel(
        text("## " + _("Recent matches"), nothing),
        *entries,
        row(newer, older) if page or history.more else None,
        colour=GOLD,
    )


def sheet_screen(match: MatchRecord, terms: Terms, page: int, history_page: int) -> Layout:
    names = names_of(match.placings)
    sheet, lines = terms.blank_sheet(len(names)), []
    for number, outcome in enumerate(match.hands, 1):
        sheet = sheet.after(outcome)
        lines.append(f"`{number}` {_hand_line(outcome, names, sheet)}")
    shown = lines[page * HANDS_A_PAGE :][:HANDS_A_PAGE] or [_("None was finished.")]

    def turn(label: str, to: int) -> Component | None:
        exists = 0 <= to * HANDS_A_PAGE < len(lines)
        return button(label, Action.SHEET.id(match.id, to, history_page)) if exists else None

    return panel(
        text(
            "## " + _("Score sheet"),
            small(_summary(match, terms)),
            *standings(match.placings, names, terms),
        ),
        text(*words_for(sheet.scoring).breakdown(names, sheet)),
        divider(),
        text(small(_("Hand by hand")), *shown),
        row(
            button(_("Back"), Action.HISTORY.id(0, history_page)),
            turn(_("Earlier"), page - 1),
            turn(_("Later"), page + 1),
        ),
        colour=GOLD,
    )


def over_screen(
    match: MatchRecord, terms: Terms, reader: int, why: str, what_next: Sequence[str]
) -> Layout:
    """For a hand that could not be updated when its match ended."""
    names = names_of(match.placings)
    played = any(placing.user_id == reader for placing in match.placings)
    return panel(
        text(why, _who_won(match)[0], *standings(match.placings, names, terms), *what_next),
        row(review_button(match.id, len(match.hands))) if played else None,
        colour=GOLD,
    )


def forget_question() -> Layout:
    return panel(
        text(
            "### " + _("Forget you?"),
            _(
                "This takes you out of any game and erases your id and name from this bot's "
                "records, in every server. Your ratings and stats go for good."
            ),
        ),
        row(
            button(_("Forget me"), Action.FORGET.id(detail="yes"), Style.DANGER),
            button(_("Cancel"), Action.FORGET.id(detail="no")),
        ),
    )


def _who_won(match: MatchRecord) -> list[str]:
    names = names_of(match.placings)
    if match.abandoned:
        return [bold(_("Left unfinished")), listed(names)]
    first = winners(match.placings, names)
    others = [name for name in names if name not in first]
    return [f"🏆 **{listed(first)}**", _("against {names}", names=listed(others)) * bool(others)]


def _summary(match: MatchRecord, terms: Terms) -> str:
    rated = stakes(rated=any(placing.rated for placing in match.placings))
    return dotted(
        rules_name(terms), goal(terms), rated, season_name(match.season), relative(match.ended_at)
    )


def _hand_line(outcome: Outcome, names: Sequence[str], sheet: Sheet) -> str:
    if (seat := outcome.winner) is None:
        return _("The hand is blocked")
    total = words_for(sheet.scoring).score(sheet, seat)
    gain = f" **+{outcome.points}**" if sheet.scoring.uses_points else ""
    line = names[seat] + gain + (f" → {total}" if total else "")
    return dotted(line, _("blocked") if outcome.blocked else None)
