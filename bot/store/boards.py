"""Reading the record: leaderboards, one person's stats, and past matches."""

from dataclasses import replace
from math import ceil

from bot.engine.scoring import Outcome
from bot.store.database import Database
from bot.store.records import (
    PAGE_SIZE,
    Board,
    Duel,
    History,
    MatchRecord,
    Measure,
    Period,
    Placing,
    Standing,
    Stats,
)
from bot.store.results import PLACING, STANDING
from bot.store.servers import current_season

HISTORY_PAGE_SIZE = 5

# Those who asked to be forgotten have negative ids: they count in ratings, and are never listed.
_LISTED = (
    "standings WHERE guild_id = :guild AND season = :season AND period = :period AND user_id > 0"
)
_THEIR_MATCHES = "me.user_id = :user AND me.guild_id = :guild AND me.season = :season"
_DUEL = "count(*), total(me.place < other.place), total(me.place > other.place)"


async def leaderboard(
    db: Database,
    guild_id: int,
    asker: int,
    now: float,
    measure: Measure = Measure.RATING,
    period: Period = Period.SEASON,
    season: int | None = None,
    page: int = 0,
) -> Board:
    seasons = await current_season(db, guild_id)
    season = min(season or seasons, seasons)
    if measure is Measure.RATING or season < seasons:
        period = Period.SEASON
    scope = {"guild": guild_id, "season": season, "period": period.key(now)}
    [(listed,)] = await db.read(f"SELECT count(*) FROM {_LISTED}", scope)
    pages = max(1, ceil(listed / PAGE_SIZE))
    page = min(page, pages - 1)
    found = await db.read(
        f"SELECT {STANDING} FROM {_LISTED} AND user_id IN (SELECT user_id FROM {_LISTED}"
        f" ORDER BY {measure} DESC, points DESC, user_id LIMIT {PAGE_SIZE} OFFSET :skip)"
        f" ORDER BY {measure} DESC, points DESC, user_id",
        {**scope, "skip": page * PAGE_SIZE},
    )
    rows: list[tuple[int, Standing]] = []
    for position, standing in enumerate((Standing(*row) for row in found), page * PAGE_SIZE + 1):
        if not rows:
            place = await _place(db, scope, measure, standing)
        elif getattr(standing, measure) < getattr(rows[-1][1], measure):
            place = position
        rows.append((place, standing))
    own = await _placed(db, scope, measure, asker)
    return Board(measure, period, season, seasons, page, pages, tuple(rows), own)


async def stats(
    db: Database, guild_id: int, user_id: int, asker: int, season: int | None = None
) -> Stats:
    seasons = await current_season(db, guild_id)
    season = min(season or seasons, seasons)
    scope = {"guild": guild_id, "season": season, "period": Period.SEASON, "user": user_id}
    [(listed,)] = await db.read(f"SELECT count(*) FROM {_LISTED}", scope)
    rank, standing = await _placed(db, scope, Measure.RATING, user_id) or (0, None)
    duel = None
    if asker != user_id:
        [(met, ahead, behind)] = await db.read(
            f"SELECT {_DUEL} FROM results me JOIN results other USING (match_id, guild_id, season)"
            f" WHERE {_THEIR_MATCHES} AND other.user_id = :asker",
            {**scope, "asker": asker},
        )
        duel = Duel(int(ahead), int(behind)) if met else None
    levels = await db.read(
        f"SELECT other.level, {_DUEL} FROM results me"
        " CROSS JOIN results other INDEXED BY results_of_computers USING (match_id)"
        f" WHERE {_THEIR_MATCHES} AND other.level IS NOT NULL GROUP BY other.level",
        scope,
    )
    against = {level: Duel(int(ahead), int(behind)) for level, _, ahead, behind in levels}
    return Stats(user_id, season, seasons, standing, rank, listed, duel, against)


async def last_name(db: Database, guild_id: int, user_id: int) -> str:
    rows = await db.read(
        "SELECT name FROM results WHERE user_id = ? AND guild_id = ?"
        " ORDER BY season DESC, match_id DESC LIMIT 1",
        (user_id, guild_id),
    )
    return str(rows[0][0]) if rows else ""


async def history(db: Database, guild_id: int, page: int = 0) -> History:
    rows = await db.read(
        "SELECT id, ended_at, terms FROM matches WHERE guild_id = ?"
        " ORDER BY serial DESC LIMIT ? OFFSET ?",
        (guild_id, HISTORY_PAGE_SIZE + 1, page * HISTORY_PAGE_SIZE),
    )
    matches = [await _with_placings(db, *row) for row in rows[:HISTORY_PAGE_SIZE]]
    return History(page, len(rows) > HISTORY_PAGE_SIZE, tuple(matches))


async def find_match(db: Database, guild_id: int, match_id: int) -> MatchRecord | None:
    rows = await db.read(
        "SELECT id, ended_at, terms FROM matches WHERE id = ? AND guild_id = ?",
        (match_id, guild_id),
    )
    if not rows:
        return None
    hands = await db.read(
        "SELECT winner, points, blocked FROM hands WHERE match_id = ? ORDER BY number", (match_id,)
    )
    return replace(await _with_placings(db, *rows[0]), hands=tuple(Outcome(*row) for row in hands))


async def _with_placings(db: Database, match_id: int, ended_at: float, terms: str) -> MatchRecord:
    rows = await db.read(
        f"SELECT {PLACING} FROM results WHERE match_id = ? ORDER BY seat", (match_id,)
    )
    return MatchRecord(match_id, ended_at, terms, tuple(Placing(*row) for row in rows))


async def _placed(
    db: Database, scope: dict[str, object], measure: Measure, user_id: int
) -> tuple[int, Standing] | None:
    rows = await db.read(
        f"SELECT {STANDING} FROM {_LISTED} AND user_id = :user", {**scope, "user": user_id}
    )
    if not rows:
        return None
    standing = Standing(*rows[0])
    return await _place(db, scope, measure, standing), standing


async def _place(db: Database, scope: dict[str, object], measure: Measure, of: Standing) -> int:
    [(ahead,)] = await db.read(
        f"SELECT count(*) FROM {_LISTED} AND {measure} > :mark",
        {**scope, "mark": getattr(of, measure)},
    )
    return int(ahead) + 1
