"""Reading past matches."""

from dataclasses import replace
from typing import Any

from bot.engine.scoring import Outcome
from bot.store.database import Database
from bot.store.records import History, MatchRecord, Placing, Voider
from bot.store.results import PLACING_COLUMNS

MATCHES_A_PAGE = 5

_MATCHES = (
    "SELECT id, ended_at, terms, abandoned, season, voided_by, voided_by_name,"
    " (SELECT round FROM tournament_matches WHERE match_id = id) FROM matches"
)


async def page_of(db: Database, guild_id: int, page: int = 0) -> History:
    """One page of a server's matches, the newest first."""
    rows = await db.read(
        f"{_MATCHES} WHERE guild_id = ? ORDER BY serial DESC LIMIT ? OFFSET ?",
        (guild_id, MATCHES_A_PAGE + 1, page * MATCHES_A_PAGE),
    )
    matches = [await _with_placings(db, row) for row in rows[:MATCHES_A_PAGE]]
    return History(page, len(rows) > MATCHES_A_PAGE, tuple(matches))


async def find_match(db: Database, guild_id: int, match_id: int) -> MatchRecord | None:
    """One of a server's matches, with the outcome of each hand."""
    rows = await db.read(f"{_MATCHES} WHERE id = ? AND guild_id = ?", (match_id, guild_id))
    if not rows:
        return None
    hands = await db.read(
        "SELECT winner, points, blocked FROM hands WHERE match_id = ? ORDER BY number", (match_id,)
    )
    return replace(await _with_placings(db, rows[0]), hands=tuple(Outcome(*row) for row in hands))


async def _with_placings(db: Database, row: tuple[Any, ...]) -> MatchRecord:
    match_id, ended_at, terms, abandoned, season, voider_id, voider_name, round_number = row
    results = await db.read(
        f"SELECT {PLACING_COLUMNS} FROM results WHERE match_id = ? ORDER BY seat", (match_id,)
    )
    placings = tuple(Placing(*result) for result in results)
    match = MatchRecord(
        match_id, ended_at, terms, placings, abandoned, season, tournament_round=round_number
    )
    if voider_id is None:
        return match
    return replace(match, voided_by=Voider(voider_id, voider_name))
