"""Striking a match out of the records, while games go on."""

from itertools import islice

from aiosqlite import Connection

from bot.store import history, walk_outs
from bot.store.database import Database
from bot.store.records import MatchRecord, Voider
from bot.store.recount import CORRECT, Recount, replace_totals

CORRECTIONS_A_WRITE = 2000  # moves get their turn after each batch

_FORGOTTEN = (
    "SELECT user_id FROM standings"
    " WHERE guild_id = ? AND season = ? AND period = 'season' AND user_id < 0 ORDER BY user_id"
)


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
        recount = Recount(*season, without=current)
        await recount.catch_up(db.read)
        with db.long_write():
            async with db.transaction() as sql:
                if list(await sql.execute_fetchall(_FORGOTTEN, season)) != forgotten:
                    continue
                if not await _strike_out(sql, match.id, by):
                    return
                await recount.catch_up(sql.execute_fetchall)
                await replace_totals(sql, recount)
                corrections = recount.corrections()
                await sql.executemany(CORRECT, list(islice(corrections, CORRECTIONS_A_WRITE)))
                break
    # These only say how far each later match moved a rating, so a long season's can follow.
    while batch := list(islice(corrections, CORRECTIONS_A_WRITE)):
        with db.long_write():
            async with db.transaction() as sql:
                await sql.executemany(CORRECT, batch)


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
