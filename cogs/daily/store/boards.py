"""The daily deal's boards, which are counted from its results whenever asked for."""

from typing import NamedTuple

from bot.store.database import Database
from bot.store.records import PAGE_SIZE
from bot.store.servers import current_season
from bot.store.unlisted import OFF_THE_BOARDS
from cogs.daily.store.games import TRIES

# It lists those who opened the deal in a server and finished a try, unless they are off its
# boards. A loss adds nothing to any total. With `max(day)`, SQLite gives that day's name.
_RANKED = f"""
    WITH totals AS (
        SELECT user_id, name, max(day), sum(won) AS wins,
            sum(won * tries) AS tries, sum(won * turns) AS turns, sum(won * points) AS points,
            sum(won * ({TRIES} + 1 - tries) + at_par) AS stars
        FROM daily_entries JOIN daily_games USING (user_id, day)
        WHERE guild_id = :guild AND day BETWEEN :first AND :last AND turns IS NOT NULL
            AND user_id NOT IN ({OFF_THE_BOARDS})
        GROUP BY user_id
    ), placed AS (
        SELECT *, rank() OVER (ORDER BY {{order}}) AS place
        FROM totals
    ), lines AS (
        SELECT *, row_number() OVER (ORDER BY place, user_id) AS line,
            count(*) OVER () AS players, count(*) FILTER (WHERE wins) OVER () AS winners
        FROM placed
    )
    SELECT players, winners, place, user_id, name, wins, tries, turns, points, stars
    FROM lines WHERE line <= :most OR user_id = :asker ORDER BY line
"""


class DailyRow(NamedTuple):
    """One person's totals for the days of a board."""

    place: int
    user_id: int
    name: str
    wins: int
    tries: int  # This and the next two count only on the days that were won.
    turns: int
    points: int
    stars: int  # 3, 2 or 1 for a win by its try, and 1 for par


class DailyBoard(NamedTuple):
    players: int
    winners: int
    rows: tuple[DailyRow, ...]  # the best few
    own: DailyRow | None  # the asker's row, wherever it is


async def of_day(db: Database, guild_id: int, day: int, asker: int = 0) -> DailyBoard:
    return await _board(db, "wins DESC, tries, turns, points DESC", guild_id, day, day, asker)


async def of_week(
    db: Database, guild_id: int, monday: int, today: int, asker: int = 0
) -> DailyBoard:
    return await _board(db, "stars DESC", guild_id, monday, today, asker)


async def _board(
    db: Database, order: str, guild_id: int, first_day: int, last_day: int, asker: int
) -> DailyBoard:
    parameters = {
        "guild": guild_id,
        "season": await current_season(db, guild_id),
        "first": first_day,
        "last": last_day,
        "now": (last_day + 1) * 24 * 3600,  # a wait that ends during a day frees all of that day
        "asker": asker,
        "most": PAGE_SIZE,
    }
    found = await db.read(_RANKED.format(order=order), parameters)
    if not found:
        return DailyBoard(0, 0, (), None)
    rows = [DailyRow(*columns) for _players, _winners, *columns in found]
    own = next((row for row in rows if row.user_id == asker), None)
    players, winners = found[0][:2]
    return DailyBoard(players, winners, tuple(rows[:PAGE_SIZE]), own)


async def names(db: Database, guild_id: int) -> dict[int, str]:
    """Everyone who has opened a deal in a server, by id, with the latest to do so first."""
    rows = await db.read(
        "SELECT user_id, name, max(day) AS latest FROM daily_entries WHERE guild_id = ?"
        " GROUP BY user_id ORDER BY latest DESC, user_id",
        (guild_id,),
    )
    return {user_id: name for user_id, name, _latest in rows}
