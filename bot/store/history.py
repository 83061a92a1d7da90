"""Reading past matches."""

from collections import Counter
from dataclasses import replace
from typing import Any

from bot.engine.scoring import Outcome
from bot.store.database import Database
from bot.store.records import NO_TALLY, History, MatchRecord, Placing, Tally, Voider
from bot.store.results import PLACING_COLUMNS

MATCHES_A_PAGE = 5
EVENING_SECONDS = 8 * 3600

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


async def has_finished_a_match(db: Database, user_id: int) -> bool:
    """Whether someone has stayed to the end of a match, in any server or chat."""
    query = "SELECT 1 FROM results WHERE user_id = ? AND NOT absent LIMIT 1"
    return bool(await db.read(query, (user_id,)))


async def tally(db: Database, guild_id: int, match: MatchRecord) -> Tally:
    """How often a match's people have won, up to and including it. It need not be saved yet.

    Every match here that had two or more of them counts, so the tally outlasts one's going home.
    """
    seats = {p.user_id: n for n, p in enumerate(match.placings) if p.user_id and p.user_id > 0}
    if len(seats) < 2:
        return NO_TALLY
    people = ", ".join(map(str, seats))
    earlier = await db.read(
        "SELECT user_id, sum(ended_at > ?), count(*)"
        " FROM results JOIN matches ON id = match_id WHERE match_id IN ("
        "  SELECT match_id FROM results INDEXED BY results_by_person"
        f" WHERE user_id IN ({people}) AND guild_id = ? GROUP BY match_id HAVING count(*) > 1"
        f") AND user_id IN ({people}) AND place = 1 AND NOT abandoned AND voided_by IS NULL"
        " AND id != ? AND ended_at <= ? GROUP BY user_id",
        (match.ended_at - EVENING_SECONDS, guild_id, match.id, match.ended_at),
    )
    tonight = Counter({seats[user_id]: wins for user_id, wins, _ever in earlier})
    ever = Counter({seats[user_id]: wins for user_id, _tonight, wins in earlier})
    is_duel = len(seats) == 2

    def with_this_match(wins: Counter[int]) -> tuple[tuple[int, int], ...]:
        totals = Counter({seat: wins[seat] for seat in seats.values()})
        if not match.abandoned:
            totals.update(seat for seat in seats.values() if match.placings[seat].place == 1)
        return tuple((seat, won) for seat, won in totals.most_common() if won or is_duel)

    return Tally(
        tonight=with_this_match(tonight) if tonight.total() else (),
        ever=with_this_match(ever) if is_duel and ever.total() > tonight.total() else (),
    )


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
