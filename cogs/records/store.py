"""Reading leaderboards and one person's stats."""

from itertools import accumulate
from math import ceil
from typing import Any, NamedTuple

from bot.store import unlisted
from bot.store.database import Database
from bot.store.records import FIRST_RATING, IDLE_DAYS, PAGE_SIZE, PROVISIONAL_UNDER, Period, Totals
from bot.store.results import TOTALS_COLUMNS
from bot.store.servers import current_season
from cogs.records import seasons
from cogs.records.views import Board, BoardRow, Duel, Measure, Stats

_EVERYONE = "standings WHERE guild_id = :guild AND season = :season AND period = :period"
# Someone forgotten has a negative id. They keep their place in seasons that had already ended.
_LISTED = f"{_EVERYONE} AND (user_id > 0 OR :ended) AND user_id NOT IN ({unlisted.OFF_THE_BOARDS})"
# What each board is sorted by. An established rating gets a lead that no other can make up.
_LEAD = 1_000_000
_SORT_KEYS = {
    Measure.RATING: (
        f"CASE WHEN completed >= {PROVISIONAL_UNDER} AND completed_at > :idle_before"
        f" THEN rating + {_LEAD} ELSE rating END"
    ),
    Measure.WINS: "wins",
    Measure.POINTS: "points",
}
_THEIR_RESULTS = "me.user_id = :user AND me.guild_id = :guild AND me.season = :season"


class _Scope(NamedTuple):
    """Which totals a query reads. The field names are those of the parameters in the SQL."""

    guild: int
    season: int
    seasons: int
    period: str
    ended: bool
    now: float
    idle_before: float

    def plus(self, **more: object) -> dict[str, object]:
        return self._asdict() | more


async def leaderboard(
    db: Database,
    guild_id: int,
    asker: int,
    now: float,
    measure: Measure = Measure.RATING,
    period: Period = Period.SEASON,
    season: int | None = None,
    page: int = 0,
    page_size: int = PAGE_SIZE,
) -> Board:
    """One page of a board, by default for the current season. Equal figures share a place."""
    scope = await _season_scope(db, guild_id, season, now)
    if measure is Measure.RATING or scope.ended:
        period = Period.SEASON
    scope = scope._replace(period=period.key(now))
    pages = max(1, ceil(await _count_listed(db, scope) / page_size))
    page = min(page, pages - 1)
    resets_at = period.end(now)
    if not scope.ended and (calendar := await seasons.calendar_of(db, guild_id)):
        resets_at = min(resets_at or calendar.turns_at, calendar.turns_at)
    return Board(
        measure=measure,
        period=period,
        season=scope.season,
        seasons=scope.seasons,
        page=page,
        pages=pages,
        rows=await _rows(db, scope, measure, page * page_size, page_size),
        own=await _row_of(db, scope, measure, asker),
        own_unlisted=await unlisted.includes(db, guild_id, scope.season, asker),
        resets_at=resets_at,
        own_back_at=await unlisted.waits_until(db, guild_id, asker, now),
    )


async def stats(
    db: Database, guild_id: int, user_id: int, asker: int, now: float, season: int | None = None
) -> Stats:
    """One person's record for a season, by default the current one."""
    scope = await _season_scope(db, guild_id, season, now)
    parameters = scope.plus(user=user_id, asker=asker)
    totals = await db.read(
        f"SELECT {TOTALS_COLUMNS} FROM {_EVERYONE} AND user_id = :user", parameters
    )
    row = await _row_of(db, scope, Measure.RATING, user_id)
    return Stats(
        user_id=user_id,
        season=scope.season,
        seasons=scope.seasons,
        totals=Totals(*totals[0]) if totals else None,
        rank=row.place if row else 0,
        unlisted=await unlisted.includes(db, guild_id, scope.season, user_id),
        field=await _count_listed(db, scope),
        against_asker=await _against_asker(db, parameters),
        against_levels=await _against_levels(db, parameters),
        ratings=await _ratings_so_far(db, parameters),
    )


async def everyone_listed(db: Database, guild_id: int, now: float) -> list[tuple[int, int, str]]:
    """The place, id and name of each person on this season's board by rating, in its order."""
    scope, key = await _season_scope(db, guild_id, None, now), _SORT_KEYS[Measure.RATING]
    return await db.read(
        f"SELECT rank() OVER (ORDER BY {key} DESC) AS place, user_id, name FROM {_LISTED}"
        " ORDER BY place, points DESC, user_id",
        scope.plus(),
    )


async def last_name(db: Database, guild_id: int, user_id: int) -> str:
    """The name that a person has on this server's boards, or an empty one."""
    [(name,)] = await db.read(
        "SELECT coalesce((SELECT name FROM standings WHERE user_id = ? AND guild_id = ?), '')",
        (user_id, guild_id),
    )
    return str(name)


async def _season_scope(db: Database, guild_id: int, season: int | None, now: float) -> _Scope:
    """The scope of a whole season. In one that has ended, idleness is judged as at its end."""
    seasons = await current_season(db, guild_id)
    season = min(season or seasons, seasons)
    scope = _Scope(guild_id, season, seasons, Period.SEASON, season < seasons, now, idle_before=0)
    if scope.ended:
        [(now,)] = await db.read(
            f"SELECT coalesce(max(completed_at), 0) FROM {_EVERYONE}", scope.plus()
        )
    return scope._replace(idle_before=now - IDLE_DAYS * 24 * 3600)


async def _count_listed(db: Database, scope: _Scope) -> int:
    [(listed,)] = await db.read(f"SELECT count(*) FROM {_LISTED}", scope.plus())
    return int(listed)


async def _rows(
    db: Database, scope: _Scope, measure: Measure, skip: int, most: int
) -> tuple[BoardRow, ...]:
    key = _SORT_KEYS[measure]
    order = f"ORDER BY {key} DESC, points DESC, user_id"
    # Sorting the ids alone, and fetching only a page of whole rows, is faster on a big board.
    found = await db.read(
        f"SELECT {key}, {TOTALS_COLUMNS} FROM {_EVERYONE} AND user_id IN"
        f" (SELECT user_id FROM {_LISTED} {order} LIMIT :most OFFSET :skip) {order}",
        scope.plus(skip=skip, most=most),
    )
    if not found:
        return ()
    # The first row may share its place with rows on earlier pages.
    top_key = found[0][0]
    places = {top_key: await _place(db, scope, measure, top_key)}
    for position, row in enumerate(found, skip + 1):
        places.setdefault(row[0], position)
    return tuple(_board_row(measure, places[row[0]], row) for row in found)


async def _row_of(db: Database, scope: _Scope, measure: Measure, user_id: int) -> BoardRow | None:
    found = await db.read(
        f"SELECT {_SORT_KEYS[measure]}, {TOTALS_COLUMNS} FROM {_LISTED} AND user_id = :user",
        scope.plus(user=user_id),
    )
    if not found:
        return None
    [row] = found
    return _board_row(measure, await _place(db, scope, measure, row[0]), row)


def _board_row(measure: Measure, place: int, row: tuple[Any, ...]) -> BoardRow:
    sort_key, totals = row[0], Totals(*row[1:])
    lacks_lead = sort_key == totals.rating
    return BoardRow(place, totals, below=measure is Measure.RATING and lacks_lead)


async def _place(db: Database, scope: _Scope, measure: Measure, sort_key: int) -> int:
    [(ahead,)] = await db.read(
        f"SELECT count(*) FROM {_LISTED} AND {_SORT_KEYS[measure]} > :key", scope.plus(key=sort_key)
    )
    return int(ahead) + 1


async def _ratings_so_far(db: Database, parameters: dict[str, object]) -> tuple[int, ...]:
    """The person's rating at the start of the season, and after each of their rated matches."""
    changes = await db.read(
        "SELECT me.rating_change FROM results me CROSS JOIN matches ON matches.id = me.match_id"
        f" WHERE {_THEIR_RESULTS} AND me.rating_change IS NOT NULL ORDER BY matches.serial",
        parameters,
    )
    return tuple(accumulate((change for (change,) in changes), initial=FIRST_RATING))


async def _against_asker(db: Database, parameters: dict[str, object]) -> Duel | None:
    """How the person has done against whoever asks, in matches that count."""
    [(met, ahead, behind)] = await db.read(
        "SELECT count(*), count(*) FILTER (WHERE me.place < other.place),"
        " count(*) FILTER (WHERE me.place > other.place)"
        " FROM results me JOIN results other USING (match_id, guild_id, season)"
        f" WHERE {_THEIR_RESULTS} AND other.user_id = :asker AND :asker != :user"
        " AND me.rated AND other.rated",
        parameters,
    )
    return Duel(ahead, behind) if met else None


async def _against_levels(db: Database, parameters: dict[str, object]) -> dict[str, Duel]:
    """How the person has done against the best computer of each level, in matches played out."""
    rows = await db.read(
        "SELECT level, count(*) FILTER (WHERE mine < theirs), count(*) FILTER (WHERE mine > theirs)"
        " FROM (SELECT other.level, me.place AS mine, min(other.place) AS theirs FROM results me"
        " CROSS JOIN results other INDEXED BY results_of_computers USING (match_id)"
        f" WHERE {_THEIR_RESULTS} AND other.level IS NOT NULL AND NOT other.absent"
        " AND me.match_id NOT IN (SELECT id FROM matches WHERE voided_by IS NOT NULL)"
        " GROUP BY me.match_id, other.level) GROUP BY level",
        parameters,
    )
    return {level: Duel(ahead, behind) for level, ahead, behind in rows}
