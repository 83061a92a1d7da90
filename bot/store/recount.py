"""Working ratings and totals out again from the stored results."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from aiosqlite import Connection

from bot.store.database import Database
from bot.store.ratings import SeasonTotals, count_match
from bot.store.records import Placing, Voider
from bot.store.results import PLACING_COLUMNS, save_totals

_SEASONS_RESULTS = (
    f"SELECT id, ended_at, {PLACING_COLUMNS} FROM matches JOIN results ON match_id = id"
    " WHERE matches.guild_id = ? AND matches.season = ? ORDER BY serial, seat"
)


@dataclass
class _Recount:
    """One season's totals, as far as its matches have been added."""

    without: int | None = None  # the id of a match to leave out
    matches: int = 0  # that counted
    totals: SeasonTotals = field(default_factory=dict)
    corrections: list[tuple[int, int, int]] = field(default_factory=list)  # change, match, seat

    def add(self, rows: Sequence[Any]) -> None:
        for (match_id, ended_at), seats in groupby(rows, lambda row: row[:2]):
            placings = [Placing(*row[2:]) for row in seats]
            if match_id == self.without or not any(placing.rated for placing in placings):
                continue
            self.matches += 1
            for seat, change in count_match(self.totals, placings, ended_at).items():
                if change != placings[seat].rating_change:
                    self.corrections.append((change, match_id, seat))


async def rebuild_standings(db: Database) -> int:
    """Work out every season of every server again. Gives the number of matches that count."""
    matches = 0
    async with db.transaction() as sql:
        for season in await sql.execute_fetchall("SELECT DISTINCT guild_id, season FROM matches"):
            recount = _Recount()
            recount.add(list(await sql.execute_fetchall(_SEASONS_RESULTS, season)))
            await _save(sql, season[0], season[1], recount)
            matches += recount.matches
    return matches


async def void_match(db: Database, guild_id: int, season: int, match_id: int, by: Voider) -> None:
    """Strike a match out, and work its season out again without it.

    A long season takes seconds, so that is done in a thread and outside the transaction, while
    games go on. If earlier results have changed meanwhile, it starts again.
    """
    while True:
        counted = await db.read(_SEASONS_RESULTS, (guild_id, season))
        recount = _Recount(without=match_id)
        await asyncio.to_thread(recount.add, counted)
        async with db.transaction() as sql:
            rows = list(await sql.execute_fetchall(_SEASONS_RESULTS, (guild_id, season)))
            if rows[: len(counted)] == counted:
                recount.add(rows[len(counted) :])
                await _strike_out(sql, match_id, by)
                await _save(sql, guild_id, season, recount)
                return


async def _strike_out(sql: Connection, match_id: int, by: Voider) -> None:
    await sql.execute_fetchall(
        "UPDATE matches SET voided_by = ?, voided_by_name = ? WHERE id = ? AND voided_by IS NULL",
        (by.user_id, by.name, match_id),
    )
    await sql.execute_fetchall(
        "UPDATE results SET rated = 0, won = 0, may_gain = 0, rating_change = NULL"
        " WHERE match_id = ?",
        (match_id,),
    )


async def _save(sql: Connection, guild_id: int, season: int, recount: _Recount) -> None:
    """Replace a season's totals. People keep their names, which are newer than their results."""
    old_rows = await sql.execute_fetchall(
        "DELETE FROM standings WHERE guild_id = ? AND season = ? RETURNING user_id, name",
        (guild_id, season),
    )
    names = {row[0]: row[1] for row in old_rows}
    totals = {
        key: replace(row, name=names.get(row.user_id, row.name))
        for key, row in recount.totals.items()
    }
    await save_totals(sql, guild_id, season, totals)
    await sql.executemany(
        "UPDATE results SET rating_change = ? WHERE match_id = ? AND seat = ?", recount.corrections
    )
