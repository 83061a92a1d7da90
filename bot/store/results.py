"""Writing results, and the standings that derive from them."""

from dataclasses import astuple, fields, replace
from itertools import groupby

from aiosqlite import Connection

from bot.store.database import Database
from bot.store.ratings import Standings, count_match
from bot.store.records import MatchRecord, Period, Placing, Standing
from bot.store.servers import CURRENT_SEASON

STANDING = ", ".join(field.name for field in fields(Standing))
PLACING = ", ".join(field.name for field in fields(Placing))

FORFEIT_SECONDS = 24 * 3600

# Whose forfeits have paid this person since a time.
_PAID = """
    SELECT other.user_id FROM results me
    JOIN matches ON matches.id = me.match_id JOIN results other USING (match_id)
    WHERE me.user_id = ? AND me.guild_id = ? AND ended_at > ? AND me.may_gain AND NOT me.absent
        AND other.rated AND other.absent AND other.place > me.place
        AND NOT me.repeats >> other.seat & 1
"""


def _marks(count: int) -> str:
    return ", ".join("?" * count)


async def record_match(sql: Connection, guild_id: int, match: MatchRecord) -> tuple[Placing, ...]:
    """Runs inside the transaction that closes the table. Gives the placings as recorded."""
    [(season,)] = await sql.execute_fetchall(CURRENT_SEASON, (guild_id,))
    periods = [period.key(match.ended_at) for period in Period]
    people = [placing.user_id for placing in match.placings]
    rows = await sql.execute_fetchall(
        f"SELECT period, {STANDING} FROM standings WHERE guild_id = ? AND season = ?"
        f" AND period IN ({_marks(len(periods))}) AND user_id IN ({_marks(len(people))})",
        (guild_id, season, *periods, *people),
    )
    standings = {(row[0], row[1]): Standing(*row[1:]) for row in rows}
    placings = [await _with_repeats(sql, guild_id, match, placing) for placing in match.placings]
    changes = count_match(standings, placings, match.ended_at)
    recorded = tuple(
        replace(placing, won=placing.won and seat in changes, rating_change=changes.get(seat))
        for seat, placing in enumerate(placings)
    )
    await _write_standings(sql, guild_id, season, standings)
    await sql.execute_fetchall(
        "INSERT INTO matches (id, guild_id, season, ended_at, terms, abandoned)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        (match.id, guild_id, season, match.ended_at, match.terms, match.abandoned),
    )
    await sql.executemany(
        f"INSERT INTO results (match_id, seat, guild_id, season, {PLACING})"
        f" VALUES ({_marks(4 + len(fields(Placing)))})",
        [(match.id, seat, guild_id, season, *astuple(p)) for seat, p in enumerate(recorded)],
    )
    return recorded


async def _with_repeats(
    sql: Connection, guild_id: int, match: MatchRecord, placing: Placing
) -> Placing:
    """Note the forfeits that have already paid. Someone forgotten could be any of them."""
    forfeits = {
        seat: other.user_id or 0
        for seat, other in enumerate(match.placings)
        if placing.may_gain and other.rated and other.absent and other.place > placing.place
    }
    if not forfeits:
        return placing
    since = match.ended_at - FORFEIT_SECONDS
    paid = {row[0] for row in await sql.execute_fetchall(_PAID, (placing.user_id, guild_id, since))}
    anyone = min(paid, default=0) < 0
    repeats = (
        seat for seat, id_ in forfeits.items() if anyone or id_ in paid or (paid and id_ < 0)
    )
    return replace(placing, repeats=sum(1 << seat for seat in repeats))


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
                changes += [(change, match_id, seat) for seat, change in moved.items()]
                count += 1
            await _write_standings(sql, guild_id, season, standings)
            await sql.executemany(
                "UPDATE results SET rating_change = ? WHERE match_id = ? AND seat = ?", changes
            )
    return count


async def _write_standings(sql: Connection, guild_id: int, season: int, rows: Standings) -> None:
    await sql.executemany(
        f"REPLACE INTO standings (guild_id, season, period, {STANDING})"
        f" VALUES ({_marks(3 + len(fields(Standing)))})",
        [(guild_id, season, period, *astuple(row)) for (period, _), row in rows.items()],
    )
