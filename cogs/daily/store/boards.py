"""The daily deal's boards and streaks, which are counted from its results whenever asked for."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.store.database import Database
from bot.store.records import PAGE_SIZE
from bot.store.servers import current_season
from bot.store.unlisted import OFF_THE_BOARDS

# The finished games of those who opened the deal in a server, unless they are off its boards.
_LISTED = f"""
    daily_entries JOIN daily_games USING (user_id, day)
    WHERE guild_id = :guild AND day BETWEEN :first AND :last AND turns IS NOT NULL
        AND user_id NOT IN ({OFF_THE_BOARDS})
"""
# One day is ranked like a week of one day. With `max(day)`, SQLite gives that day's name.
_RANKED = f"""
    WITH totals AS (
        SELECT user_id, name, max(day), sum(won) AS wins,
            coalesce(sum(turns) FILTER (WHERE won), 0) AS winning_turns, sum(points) AS points
        FROM {_LISTED} GROUP BY user_id
    ), placed AS (
        SELECT *, rank() OVER (ORDER BY wins DESC, winning_turns, points DESC) AS place
        FROM totals
    ), lines AS (
        SELECT *, row_number() OVER (ORDER BY place, user_id) AS line,
            count(*) OVER () AS players, count(*) FILTER (WHERE wins) OVER () AS winners
        FROM placed
    )
    SELECT players, winners, line, place, user_id, name, wins, winning_turns, points
    FROM lines WHERE line <= :most OR user_id = :asker ORDER BY line
"""


class DailyRow(NamedTuple):
    """One person's totals for the days of a board."""

    place: int
    user_id: int
    name: str
    wins: int
    winning_turns: int  # the turns of the games that they won
    points: int  # those won, less those lost


class DailyBoard(NamedTuple):
    players: int
    winners: int
    rows: tuple[DailyRow, ...]  # the best few
    own: DailyRow | None  # the asker's row, wherever it is


@dataclass(frozen=True, slots=True)
class Streak:
    """Days in a row on which someone finished the daily deal."""

    now: int
    best: int


async def board(
    db: Database, guild_id: int, first_day: int, last_day: int, asker: int = 0
) -> DailyBoard:
    """Rank a server's players over some days: by wins, then by fewest turns, then by points."""
    parameters = {
        "guild": guild_id,
        "season": await current_season(db, guild_id),
        "first": first_day,
        "last": last_day,
        "now": (last_day + 1) * 24 * 3600,  # a wait that ends during a day frees all of that day
        "asker": asker,
        "most": PAGE_SIZE,
    }
    found = await db.read(_RANKED, parameters)
    if not found:
        return DailyBoard(0, 0, (), None)
    rows, own = [], None
    for _players, _winners, line, *columns in found:
        row = DailyRow(*columns)
        if line <= PAGE_SIZE:
            rows.append(row)
        if row.user_id == asker:
            own = row
    players, winners = found[0][:2]
    return DailyBoard(players, winners, tuple(rows), own)


async def names(db: Database, guild_id: int) -> dict[int, str]:
    """Everyone who has opened a deal in a server, by id, with the latest to do so first."""
    rows = await db.read(
        "SELECT user_id, name, max(day) AS latest FROM daily_entries WHERE guild_id = ?"
        " GROUP BY user_id ORDER BY latest DESC, user_id",
        (guild_id,),
    )
    return {user_id: name for user_id, name, _latest in rows}


async def streak(db: Database, user_id: int, today: int) -> Streak:
    """The days in a row on which someone finished a game, wherever they played, up to `today`.

    A streak that ended yesterday still counts, since today's game can continue it.
    """
    days = await db.read(
        "SELECT day FROM daily_games"
        " WHERE user_id = ? AND day <= ? AND turns IS NOT NULL ORDER BY day",
        (user_id, today),
    )
    run = best = last_day = 0
    for (day,) in days:
        if day != last_day + 1:
            run = 0
        run += 1
        best, last_day = max(best, run), day
    if last_day < today - 1:
        return Streak(0, best)
    return Streak(run, best)


async def streak_in_server(db: Database, guild_id: int, user_id: int, today: int) -> Streak | None:
    """Someone's streak, which a server may see only if they have opened a deal there."""
    query = "SELECT 1 FROM daily_entries WHERE user_id = ? AND guild_id = ? LIMIT 1"
    if not await db.read(query, (user_id, guild_id)):
        return None
    return await streak(db, user_id, today)
