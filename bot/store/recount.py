"""Working ratings and totals out again from the stored results."""

from array import array
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, islice
from typing import Any

from aiosqlite import Connection

from bot.store import history, walk_outs
from bot.store.database import Database
from bot.store.ratings import SeasonTotals, count_match
from bot.store.records import MatchRecord, Period, Placing, Voider
from bot.store.results import PLACING_COLUMNS, save_totals

# Other work gets its turn after each of these batches.
MATCHES_A_READ = 20
CORRECTIONS_A_WRITE = 2000

_NEXT_RESULTS = f"""
    SELECT serial, id, ended_at, {PLACING_COLUMNS} FROM matches JOIN results ON match_id = id
    WHERE serial IN (
        SELECT serial FROM matches WHERE guild_id = ? AND season = ? AND serial > ?
        ORDER BY serial LIMIT ?
    ) ORDER BY serial, seat
"""
_FORGOTTEN = (
    "SELECT user_id FROM standings"
    " WHERE guild_id = ? AND season = ? AND period = 'season' AND user_id < 0 ORDER BY user_id"
)
_CORRECT = "UPDATE results SET rating_change = ? WHERE match_id = ? AND seat = ?"

_Read = Callable[[str, Sequence[object]], Awaitable[Iterable[Any]]]


@dataclass
class _Recount:
    """One season's totals, as far as its matches have been added."""

    guild_id: int
    season: int
    without: MatchRecord | None = None  # a match to leave out
    last_serial: int = 0
    matches: int = 0  # that counted
    totals: SeasonTotals = field(default_factory=dict)
    # A change of rating, its match and its seat, in turn. As tuples they take five times the room.
    packed: "array[int]" = field(default_factory=lambda: array("q"))

    def corrections(self) -> Iterator[tuple[int, int, int]]:
        numbers = iter(self.packed)
        return zip(numbers, numbers, numbers, strict=True)

    async def catch_up(self, read: _Read) -> None:
        """Add the season's matches that have not been added yet, a few at a time."""
        while True:
            batch = self.guild_id, self.season, self.last_serial, MATCHES_A_READ
            rows = list(await read(_NEXT_RESULTS, batch))
            if not rows:
                return
            for (serial, match_id, ended_at), seats in groupby(rows, lambda row: row[:3]):
                self._add(match_id, ended_at, [Placing(*row[3:]) for row in seats])
                self.last_serial = serial

    def _add(self, match_id: int, ended_at: float, placings: list[Placing]) -> None:
        left_out = self.without and self.without.id == match_id
        if left_out or not any(placing.rated for placing in placings):
            return
        self.matches += 1
        for seat, change in count_match(self.totals, placings, ended_at).items():
            if change != placings[seat].rating_change:
                self.packed.extend((change, match_id, seat))
        if self.without:
            # Leaving a match out changes weeks and months for its own players alone.
            others = _people(placings) - _people(self.without.placings)
            for period in (Period.MONTH.key(ended_at), Period.WEEK.key(ended_at)):
                for user_id in others:
                    self.totals.pop((period, user_id), None)


async def rebuild_standings(db: Database) -> int:
    """Work out every season of every server again. Gives the number of matches that count."""
    matches = 0
    async with db.transaction() as sql:
        for season in await sql.execute_fetchall("SELECT DISTINCT guild_id, season FROM matches"):
            recount = _Recount(*season)
            await recount.catch_up(sql.execute_fetchall)
            await _replace_totals(sql, recount)
            await sql.executemany(_CORRECT, recount.corrections())
            matches += recount.matches
    return matches


async def void_match(db: Database, guild_id: int, match: MatchRecord, by: Voider) -> None:
    """Strike a match out, and work its season out again. Void one at a time in each server.

    A long season takes seconds, so it is counted outside the transaction, while games go on. If
    one of its players is forgotten meanwhile, it starts again.
    """
    season = guild_id, match.season
    while True:
        forgotten = await db.read(_FORGOTTEN, season)
        current = await history.find_match(db, guild_id, match.id)
        if not current:
            return  # the server has been erased
        recount = _Recount(*season, without=current)
        await recount.catch_up(db.read)
        with db.long_write():
            async with db.transaction() as sql:
                if list(await sql.execute_fetchall(_FORGOTTEN, season)) != forgotten:
                    continue
                if not await _strike_out(sql, match.id, by):
                    return
                await recount.catch_up(sql.execute_fetchall)
                await _replace_totals(sql, recount)
                corrections = recount.corrections()
                await sql.executemany(_CORRECT, list(islice(corrections, CORRECTIONS_A_WRITE)))
                break
    # These only say how far each later match moved a rating, so a long season's can follow.
    while batch := list(islice(corrections, CORRECTIONS_A_WRITE)):
        with db.long_write():
            async with db.transaction() as sql:
                await sql.executemany(_CORRECT, batch)


def _people(placings: Iterable[Placing]) -> set[int]:
    return {placing.user_id for placing in placings if placing.user_id}


async def _strike_out(sql: Connection, match_id: int, by: Voider) -> bool:
    """Mark a match as voided, and take back all that it gave. Gives False if it has gone."""
    found = await sql.execute_fetchall(
        "UPDATE matches SET voided_by = ?, voided_by_name = ? WHERE id = ? RETURNING 1",
        (by.user_id, by.name, match_id),
    )
    await sql.execute_fetchall(
        "UPDATE results SET rated = 0, won = 0, may_gain = 0, rating_change = NULL"
        " WHERE match_id = ?",
        (match_id,),
    )
    await walk_outs.strike_out(sql, match_id)
    return bool(found)


async def _replace_totals(sql: Connection, recount: _Recount) -> None:
    """Save the totals that were counted. People keep their names, which are newer than results."""
    season = recount.guild_id, recount.season
    in_season = "standings WHERE guild_id = ? AND season = ?"
    rows = await sql.execute_fetchall(
        f"SELECT user_id, name FROM {in_season} AND period = 'season'", season
    )
    names = {row[0]: row[1] for row in rows}
    if recount.without:
        await sql.executemany(
            f"DELETE FROM {in_season} AND user_id = ?",
            [(*season, user_id) for user_id in _people(recount.without.placings)],
        )
    else:
        await sql.execute_fetchall(f"DELETE FROM {in_season}", season)
    for key, row in recount.totals.items():
        if (name := names.get(row.user_id, row.name)) != row.name:
            recount.totals[key] = replace(row, name=name)
    await save_totals(sql, *season, recount.totals)
