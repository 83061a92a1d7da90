"""A server's past tournaments, and its champions."""

from collections.abc import Sequence

from bot.languages import _, ngettext
from bot.screens.ids import Action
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
from bot.screens.tournaments.endings import outcome
from bot.screens.tournaments.words import SYSTEM_NAMES, name_of
from bot.screens.words import dotted, relative
from bot.store.past_tournaments import Champion
from bot.tournaments.past import PastPage, PastTournament

CHAMPIONS_A_PAGE = 20


def past_screen(page: PastPage) -> Layout:
    entries = [_entry(past) for past in page.tournaments]
    if not entries:
        entries.append(text(_none_yet()))
    return panel(
        text("## " + _("Past tournaments")),
        *entries,
        _pager(Action.PAST_TOURNAMENTS, page.number, more=page.more),
        row(button(_("Champions"), Action.CHAMPIONS.id()), _leaderboard_button()),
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
        _pager(Action.CHAMPIONS, page, more=more),
        row(button(_("Past tournaments"), Action.PAST_TOURNAMENTS.id()), _leaderboard_button()),
        colour=GOLD,
    )


def _entry(past: PastTournament) -> Component | None:
    tournament = past.tournament
    field = ngettext("{count} player", "{count} players", len(tournament.entrants))
    about = small(dotted(_(SYSTEM_NAMES[tournament.system_name]), field, relative(past.ended_at)))
    standings = button(_("Standings"), Action.TOURNAMENT.id(tournament.id, 0, "round 0"))
    return beside(text(bold(name_of(tournament)), outcome(tournament), about), standings)


def _none_yet() -> str:
    return _("None yet. `/eights tournament` opens one.")


def _leaderboard_button() -> Component:
    return button(_("Leaderboard"), Action.BOARD.id(detail="rating season 0"))


def _pager(action: Action, page: int, *, more: bool) -> Component | None:
    buttons = []
    if page:
        buttons.append(button(_("Previous"), action.id(0, page - 1)))
    if more:
        buttons.append(button(_("Next"), action.id(0, page + 1)))
    return row(*buttons)
