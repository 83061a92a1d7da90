"""Working ratings and totals out again from the stored results."""

from array import array
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from aiosqlite import Connection

from bot.store.database import Database
from bot.store.ratings import SeasonTotals, count_match
from bot.store.records import MatchRecord, Period, Placing
from bot.store.results import PLACING_COLUMNS, save_totals

MATCHES_A_READ = 20  # other work gets its turn after each batch

_NEXT_RESULTS = f"""
    SELECT serial, id, ended_at, {PLACING_COLUMNS} FROM matches JOIN results ON match_id = id
    WHERE serial IN (
        SELECT serial FROM matches WHERE guild_id = ? AND season = ? AND serial > ?
        ORDER BY serial LIMIT ?
    ) ORDER BY serial, seat
"""
CORRECT = "UPDATE results SET rating_change = ? WHERE match_id = ? AND seat = ?"

_Read = Callable[[str, Sequence[object]], Awaitable[Iterable[Any]]]


@dataclass
class Recount:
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
            recount = Recount(*season)
            await recount.catch_up(sql.execute_fetchall)
            await replace_totals(sql, recount)
            await sql.executemany(CORRECT, recount.corrections())
            matches += recount.matches
    return matches


def _people(placings: Iterable[Placing]) -> set[int]:
    return {placing.user_id for placing in placings if placing.user_id}


async def replace_totals(sql: Connection, recount: Recount) -> None:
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
