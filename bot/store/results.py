"""Writing a match's result, and the totals that derive from it."""

from dataclasses import astuple, fields, replace
from operator import attrgetter

from aiosqlite import Connection

from bot.store import unlisted
from bot.store.database import Database
from bot.store.ratings import SeasonTotals, count_match
from bot.store.records import (
    FORGOTTEN_NAME,
    MatchRecord,
    Period,
    Placing,
    Totals,
)
from bot.store.servers import CURRENT_SEASON, current_season

TOTALS_COLUMNS = ", ".join(field.name for field in fields(Totals))
PLACING_COLUMNS = ", ".join(field.name for field in fields(Placing))
# `astuple` copies every value, which is too slow for a whole season.
_as_row = attrgetter(*(field.name for field in fields(Totals)))


async def record_match(sql: Connection, guild_id: int, match: MatchRecord) -> tuple[Placing, ...]:
    """Save a match inside the transaction that closes its table.

    Gives the placings with their changes of rating.
    """
    [(season,)] = await sql.execute_fetchall(CURRENT_SEASON, (guild_id,))
    periods = [period.key(match.ended_at) for period in Period]
    people = [placing.user_id for placing in match.placings if placing.user_id]
    rows = await sql.execute_fetchall(
        f"SELECT period, {TOTALS_COLUMNS} FROM standings WHERE guild_id = ? AND season = ?"
        f" AND period IN ({_parameters(len(periods))}) AND user_id IN ({_parameters(len(people))})",
        (guild_id, season, *periods, *people),
    )
    totals = {(row[0], row[1]): Totals(*row[1:]) for row in rows}
    changes = count_match(totals, match.placings, match.ended_at)
    recorded = tuple(
        replace(placing, rating_change=changes.get(seat))
        for seat, placing in enumerate(match.placings)
    )
    for placing in match.placings:
        if placing.rated and placing.user_id and placing.user_id < 0:
            await unlisted.start_wait_of_leaver(sql, match.id, placing.user_id, match.ended_at)
    await unlisted.recognise(sql, guild_id, [user_id for user_id in people if user_id > 0])
    await save_totals(sql, guild_id, season, totals)
    await sql.execute_fetchall(
        "INSERT INTO matches (id, guild_id, season, ended_at, terms, abandoned)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        (match.id, guild_id, season, match.ended_at, match.terms, match.abandoned),
    )
    await sql.executemany(
        f"INSERT INTO results (match_id, seat, guild_id, season, {PLACING_COLUMNS})"
        f" VALUES ({_parameters(4 + len(fields(Placing)))})",
        [(match.id, seat, guild_id, season, *astuple(p)) for seat, p in enumerate(recorded)],
    )
    return recorded


async def save_totals(sql: Connection, guild_id: int, season: int, totals: SeasonTotals) -> None:
    await sql.executemany(
        f"REPLACE INTO standings (guild_id, season, period, {TOTALS_COLUMNS})"
        f" VALUES ({_parameters(3 + len(fields(Totals)))})",
        ((guild_id, season, period, *_as_row(row)) for (period, _), row in totals.items()),
    )


async def forget_person(sql: Connection, user_id: int, anonymous_id: int) -> None:
    """Pass someone's results, and the matches that they voided, to an anonymous id."""
    values = anonymous_id, FORGOTTEN_NAME, user_id
    for table in ("results", "standings"):
        await sql.execute_fetchall(
            f"UPDATE {table} SET user_id = ?, name = ? WHERE user_id = ?", values
        )
    await sql.execute_fetchall(
        "UPDATE matches SET voided_by = ?, voided_by_name = ? WHERE voided_by = ?", values
    )


def _parameters(count: int) -> str:
    return ", ".join("?" * count)


async def rename(db: Database, guild_id: int, user_id: int, name: str) -> None:
    """Show a person under this name on a server's boards. It writes only if that is news."""
    outdated = "user_id = :user AND guild_id = :guild AND name != :name"
    parameters = {"user": user_id, "guild": guild_id, "name": name}
    if await db.read(f"SELECT 1 FROM standings WHERE {outdated} LIMIT 1", parameters):
        await db.write(f"UPDATE standings SET name = :name WHERE {outdated}", parameters)


async def ratings(db: Database, guild_id: int) -> dict[int, int]:
    """Everyone's rating this season, by id."""
    query = "SELECT user_id, rating FROM standings WHERE guild_id = ? AND season = ? AND period = ?"
    return dict(await db.read(query, (guild_id, await current_season(db, guild_id), Period.SEASON)))
