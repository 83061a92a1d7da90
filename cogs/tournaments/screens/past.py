"""A server's past tournaments, and its champions."""

from collections.abc import Sequence

from bot.languages import _, ngettext
from bot.screens.ids import TURN_TO_LEADERBOARD
from bot.screens.layout import (
    GOLD,
    Component,
    Layout,
    beside,
    bold,
    button,
    panel,
    row,
    small,
    text,
)
from bot.screens.names import names_of
from bot.screens.words import dotted, relative
from cogs.tournaments.screens import TournamentAction
from cogs.tournaments.screens.endings import outcome
from cogs.tournaments.screens.words import SYSTEM_NAMES, name_of
from cogs.tournaments.store.finished import Champion, PastPage, PastTournament

CHAMPIONS_A_PAGE = 20


def past_screen(page: PastPage) -> Layout:
    entries = [_entry(past) for past in page.tournaments]
    if not entries:
        entries.append(text(_none_yet()))
    return panel(
        text("## " + _("Past tournaments")),
        *entries,
        _pager(TournamentAction.PAST_TOURNAMENTS, page.number, more=page.more),
        row(button(_("Champions"), TournamentAction.CHAMPIONS.id()), _leaderboard_button()),
        colour=GOLD,
    )


def champions_screen(champions: Sequence[Champion], page: int, *, more: bool) -> Layout:
    lines = []
    for champion, name in zip(champions, names_of(champions), strict=True):
        titles = ngettext("{count} tournament title", "{count} tournament titles", champion.titles)
        lines.append(dotted(bold(name), titles))
    if not lines:
        lines.append(_none_yet())
    return panel(
        text("## 👑 " + _("Champions")),
        text(*lines),
        _pager(TournamentAction.CHAMPIONS, page, more=more),
        row(
            button(_("Past tournaments"), TournamentAction.PAST_TOURNAMENTS.id()),
            _leaderboard_button(),
        ),
        colour=GOLD,
    )


def _entry(past: PastTournament) -> Component | None:
    tournament = past.tournament
    field = ngettext("{count} player", "{count} players", len(tournament.entrants))
    about = small(dotted(_(SYSTEM_NAMES[tournament.system_name]), field, relative(past.ended_at)))
    standings = button(_("Standings"), TournamentAction.TOURNAMENT.id(tournament.id, 0, "round 0"))
    return beside(text(bold(name_of(tournament)), outcome(tournament), about), standings)


def _none_yet() -> str:
    return _("None yet. `/eights tournament` opens one.")


def _leaderboard_button() -> Component:
    return button(_("Leaderboard"), TURN_TO_LEADERBOARD)


def _pager(action: TournamentAction, page: int, *, more: bool) -> Component | None:
    buttons = []
    if page:
        buttons.append(button(_("Previous"), action.id(0, page - 1)))
    if more:
        buttons.append(button(_("Next"), action.id(0, page + 1)))
    return row(*buttons)


def record_buttons() -> list[Component]:
    return [
        button(_("Past tournaments"), TournamentAction.PAST_TOURNAMENTS.id()),
        button(_("Champions"), TournamentAction.CHAMPIONS.id()),
    ]


def titles_line(titles: int) -> str:
    return "👑 " + ngettext("{count} tournament title", "{count} tournament titles", titles)
