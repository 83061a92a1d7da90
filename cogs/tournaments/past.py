"""Tournaments that have ended, as they are kept for the record."""

import logging
from typing import NamedTuple

from bot.store.database import Database
from bot.tables.snapshot import Unreadable
from cogs.tournaments.rules import entries
from cogs.tournaments.rules.tournament import Tournament
from cogs.tournaments.snapshot import dump_tournament, load_tournament
from cogs.tournaments.store import finished
from cogs.tournaments.store.finished import PastRow

log = logging.getLogger(__name__)

TOURNAMENTS_A_PAGE = 5


class PastTournament(NamedTuple):
    tournament: Tournament
    ended_at: float


class PastPage(NamedTuple):
    number: int
    more: bool  # there are older ones
    tournaments: list[PastTournament]


async def find(db: Database, guild_id: int, tournament_id: int) -> Tournament | None:
    row = await finished.find(db, guild_id, tournament_id)
    if not row:
        return None
    return _load(row)


async def page_of(db: Database, guild_id: int, page: int) -> PastPage:
    """Return one page of a server's tournaments, the newest first."""
    skip = page * TOURNAMENTS_A_PAGE
    rows = await finished.newest(db, guild_id, skip, TOURNAMENTS_A_PAGE + 1)
    found = []
    for row in rows[:TOURNAMENTS_A_PAGE]:
        if tournament := _load(row):
            found.append(PastTournament(tournament, row.ended_at))
    return PastPage(page, len(rows) > TOURNAMENTS_A_PAGE, found)


async def forget(db: Database, user_id: int, anonymous_id: int) -> None:
    """Replace a person's id and name in every past tournament."""

    def without_them(row: PastRow) -> str | None:
        tournament = _load(row)
        if not tournament:
            return None  # a name cannot be picked out of it, so all of it goes
        return dump_tournament(entries.forget(tournament, user_id, anonymous_id))

    await finished.rewrite_those_naming(db, user_id, without_them)


def _load(row: PastRow) -> Tournament | None:
    try:
        return load_tournament(row.snapshot)
    except Unreadable as error:
        log.warning("Tournament %s: its record cannot be read: %s", row.id, error)
        return None
