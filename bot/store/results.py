"""Writing results, and the standings that derive from them."""

from dataclasses import astuple, fields
from itertools import groupby

from aiosqlite import Connection

from bot.store.database import Database
from bot.store.ratings import Standings, count_match
from bot.store.records import MatchRecord, Period, Placing, Standing
from bot.store.servers import CURRENT_SEASON

STANDING = ", ".join(field.name for field in fields(Standing))
PLACING = ", ".join(field.name for field in fields(Placing))


def _marks(count: int) -> str:
    return ", ".join("?" * count)


async def record_match(sql: Connection, guild_id: int, match: MatchRecord) -> dict[int, int]:
    """Runs inside the transaction that closes the table. Gives each person's change of rating."""
    [(season,)] = await sql.execute_fetchall(CURRENT_SEASON, (guild_id,))
    periods = [period.key(match.ended_at) for period in Period]
    people = [placing.user_id for placing in match.placings]
    rows = await sql.execute_fetchall(
        f"SELECT period, {STANDING} FROM standings WHERE guild_id = ? AND season = ?"
        f" AND period IN ({_marks(len(periods))}) AND user_id IN ({_marks(len(people))})",
        (guild_id, season, *periods, *people),
    )
    standings = {(row[0], row[1]): Standing(*row[1:]) for row in rows}
    changes = count_match(standings, match.placings, match.ended_at)
    await _write_standings(sql, guild_id, season, standings)
    await sql.execute_fetchall(
        "INSERT INTO matches (id, guild_id, season, ended_at, terms) VALUES (?, ?, ?, ?, ?)",
        (match.id, guild_id, season, match.ended_at, match.terms),
    )
    await sql.executemany(
        f"INSERT INTO results (match_id, seat, guild_id, season, {PLACING})"
        f" VALUES ({_marks(4 + len(fields(Placing)))})",
        [
            (match.id, seat, guild_id, season, *astuple(p)[:-1], changes.get(p.user_id or 0))
            for seat, p in enumerate(match.placings)
        ],
    )
    return changes


async def rebuild_standings(db: Database) -> int:
    """Work out every rating and total again from the results. Gives the number of matches."""
    async with db.transaction() as sql:
        rows = await sql.execute_fetchall(
            f"SELECT m.guild_id, m.season, m.id, m.ended_at, {PLACING} FROM matches m"
            " JOIN results r ON r.match_id = m.id ORDER BY m.guild_id, m.season, m.serial, r.seat"
        )
        await sql.execute_fetchall("DELETE FROM standings")
        count = 0
        for (guild_id, season), season_rows in groupby(rows, lambda row: row[:2]):
            standings: Standings = {}
            changes = []
            for (match_id, when), seats in groupby(season_rows, lambda row: row[2:4]):
                moved = count_match(standings, [Placing(*row[4:]) for row in seats], when)
                changes += [(change, match_id, user_id) for user_id, change in moved.items()]
                count += 1
            await _write_standings(sql, guild_id, season, standings)
            await sql.executemany(
                "UPDATE results SET rating_change = ? WHERE match_id = ? AND user_id = ?", changes
            )
    return count


async def _write_standings(sql: Connection, guild_id: int, season: int, rows: Standings) -> None:
    await sql.executemany(
        f"REPLACE INTO standings (guild_id, season, period, {STANDING})"
        f" VALUES ({_marks(3 + len(fields(Standing)))})",
        [(guild_id, season, period, *astuple(row)) for (period, _), row in rows.items()],
    )
