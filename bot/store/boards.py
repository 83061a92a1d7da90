"""Reading the record: leaderboards, one person's stats, and past matches."""

from dataclasses import replace
from math import ceil

from bot.engine.scoring import Outcome
from bot.store.database import Database
from bot.store.records import (
    PAGE_SIZE,
    PROVISIONAL_UNDER,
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

_STANDINGS = "standings WHERE guild_id = :guild AND season = :season AND period = :period"
# Someone forgotten has a negative id. They keep their place in seasons that had ended.
_LISTED = (
    f"{_STANDINGS} AND (user_id > 0 OR :ended) AND user_id NOT IN"
    " (SELECT user_id FROM unlisted WHERE guild_id = :guild AND season = :season)"
)
_MARKS = {
    Measure.RATING: f"rating + 1000000 * (matches >= {PROVISIONAL_UNDER})",
    Measure.WINS: "wins",
    Measure.POINTS: "points",
}
_MATCH = "id, ended_at, terms, abandoned, season"
_THEIR_MATCHES = "me.user_id = :user AND me.guild_id = :guild AND me.season = :season"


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
    scope = _scope(guild_id, season, seasons, period.key(now))
    [(listed,)] = await db.read(f"SELECT count(*) FROM {_LISTED}", scope)
    pages = max(1, ceil(listed / PAGE_SIZE))
    page = min(page, pages - 1)
    order = f"ORDER BY {_MARKS[measure]} DESC, points DESC, user_id"
    found = await db.read(
        f"SELECT {_MARKS[measure]}, {STANDING} FROM {_STANDINGS} AND user_id IN"
        f" (SELECT user_id FROM {_LISTED} {order} LIMIT {PAGE_SIZE} OFFSET :skip) {order}",
        {**scope, "skip": page * PAGE_SIZE},
    )
    places: dict[int, int] = {}
    for position, (mark, *_) in enumerate(found, page * PAGE_SIZE + 1):
        places.setdefault(mark, position if places else await _place(db, scope, measure, mark))
    rows = tuple((places[mark], Standing(*row)) for mark, *row in found)
    own = await _placed(db, scope, measure, asker)
    return Board(measure, period, season, seasons, page, pages, rows, own, period.end(now))


async def stats(
    db: Database, guild_id: int, user_id: int, asker: int, season: int | None = None
) -> Stats:
    seasons = await current_season(db, guild_id)
    season = min(season or seasons, seasons)
    scope = _scope(guild_id, season, seasons, Period.SEASON) | {"user": user_id, "asker": asker}
    [(listed,)] = await db.read(f"SELECT count(*) FROM {_LISTED}", scope)
    found = await db.read(f"SELECT {STANDING} FROM {_STANDINGS} AND user_id = :user", scope)
    rank, _ = await _placed(db, scope, Measure.RATING, user_id) or (0, None)
    [(met, ahead, behind)] = await db.read(
        "SELECT count(*), total(me.place < other.place), total(me.place > other.place)"
        " FROM results me JOIN results other USING (match_id, guild_id, season)"
        f" WHERE {_THEIR_MATCHES} AND other.user_id = :asker AND :asker != :user"
        " AND me.rated AND other.rated",
        scope,
    )
    # A match is won against a level by finishing ahead of its best computer, if it was played out.
    levels = await db.read(
        "SELECT level, total(mine < theirs), total(mine > theirs) FROM"
        " (SELECT other.level, me.place AS mine, min(other.place) AS theirs FROM results me"
        " CROSS JOIN results other INDEXED BY results_of_computers USING (match_id)"
        f" WHERE {_THEIR_MATCHES} AND other.level IS NOT NULL AND NOT other.absent"
        " GROUP BY me.match_id, other.level) GROUP BY level",
        scope,
    )
    [(titles,)] = await db.read(
        "SELECT count(*) FROM titles WHERE user_id = :user AND guild_id = :guild", scope
    )
    standing = Standing(*found[0]) if found else None
    duel = Duel(int(ahead), int(behind)) if met else None
    against = {level: Duel(int(ahead), int(behind)) for level, ahead, behind in levels}
    return Stats(user_id, season, seasons, standing, rank, listed, duel, against, titles)


async def unlisted(db: Database, guild_id: int, season: int) -> dict[int, str]:
    """Who has been taken off a season's boards, with their names."""
    rows = await db.read(
        "SELECT user_id FROM unlisted WHERE guild_id = ? AND season = ? AND user_id > 0",
        (guild_id, season),
    )
    return {user_id: await last_name(db, guild_id, user_id) for (user_id,) in rows}


async def set_listed(db: Database, guild_id: int, season: int, user_id: int, listed: bool) -> None:
    """Their results stay, so nobody else's rating changes."""
    await db.write(
        "DELETE FROM unlisted WHERE guild_id = ? AND season = ? AND user_id = ?"
        if listed
        else "INSERT OR IGNORE INTO unlisted VALUES (?, ?, ?)",
        (guild_id, season, user_id),
    )


async def ratings(db: Database, guild_id: int) -> dict[int, int]:
    """Everyone's, this season."""
    season = await current_season(db, guild_id)
    scope = _scope(guild_id, season, season, Period.SEASON)
    return dict(await db.read(f"SELECT user_id, rating FROM {_STANDINGS}", scope))


async def last_name(db: Database, guild_id: int, user_id: int) -> str:
    rows = await db.read(
        "SELECT name FROM results WHERE user_id = ? AND guild_id = ?"
        " ORDER BY season DESC, match_id DESC LIMIT 1",
        (user_id, guild_id),
    )
    return str(rows[0][0]) if rows else ""


async def history(db: Database, guild_id: int, page: int = 0) -> History:
    rows = await db.read(
        f"SELECT {_MATCH} FROM matches WHERE guild_id = ? ORDER BY serial DESC LIMIT ? OFFSET ?",
        (guild_id, HISTORY_PAGE_SIZE + 1, page * HISTORY_PAGE_SIZE),
    )
    matches = [await _with_placings(db, *row) for row in rows[:HISTORY_PAGE_SIZE]]
    return History(page, len(rows) > HISTORY_PAGE_SIZE, tuple(matches))


async def find_match(db: Database, guild_id: int, match_id: int) -> MatchRecord | None:
    rows = await db.read(
        f"SELECT {_MATCH} FROM matches WHERE id = ? AND guild_id = ?",
        (match_id, guild_id),
    )
    if not rows:
        return None
    hands = await db.read(
        "SELECT winner, points, blocked FROM hands WHERE match_id = ? ORDER BY number", (match_id,)
    )
    return replace(await _with_placings(db, *rows[0]), hands=tuple(Outcome(*row) for row in hands))


async def _with_placings(
    db: Database, match_id: int, ended_at: float, terms: str, abandoned: bool, season: int
) -> MatchRecord:
    rows = await db.read(
        f"SELECT {PLACING} FROM results WHERE match_id = ? ORDER BY seat", (match_id,)
    )
    placings = tuple(Placing(*row) for row in rows)
    return MatchRecord(match_id, ended_at, terms, placings, abandoned, season)


def _scope(guild_id: int, season: int, seasons: int, period: str) -> dict[str, object]:
    return {"guild": guild_id, "season": season, "ended": season < seasons, "period": period}


async def _placed(
    db: Database, scope: dict[str, object], measure: Measure, user_id: int
) -> tuple[int, Standing] | None:
    rows = await db.read(
        f"SELECT {_MARKS[measure]}, {STANDING} FROM {_LISTED} AND user_id = :user",
        {**scope, "user": user_id},
    )
    return (await _place(db, scope, measure, rows[0][0]), Standing(*rows[0][1:])) if rows else None


async def _place(db: Database, scope: dict[str, object], measure: Measure, mark: int) -> int:
    [(ahead,)] = await db.read(
        f"SELECT count(*) FROM {_LISTED} AND {_MARKS[measure]} > :mark", {**scope, "mark": mark}
    )
    return int(ahead) + 1
