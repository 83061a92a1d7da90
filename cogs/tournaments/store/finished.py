"""What tournaments leave on record: their last snapshots, their titles and their matches."""

import logging
from typing import NamedTuple

from aiosqlite import Connection

from bot.store.database import Database
from bot.tables.snapshot import Unreadable
from cogs.tournaments.rules import entries
from cogs.tournaments.rules.tournament import Tournament
from cogs.tournaments.snapshot import dump_tournament, load_tournament

log = logging.getLogger(__name__)

TOURNAMENTS_A_PAGE = 5

_ROWS = "SELECT id, ended_at, CAST(snapshot AS BLOB) FROM past_tournaments"


class PastTournament(NamedTuple):
    tournament: Tournament
    ended_at: float


class PastPage(NamedTuple):
    number: int
    more: bool  # there are older ones
    tournaments: list[PastTournament]


class Champion(NamedTuple):
    user_id: int
    name: str
    titles: int


async def save(sql: Connection, id_: int, guild_id: int, snapshot: str, now: float) -> None:
    """Keep a finished tournament. Saving it again does not change when it ended."""
    await sql.execute_fetchall(
        "INSERT INTO past_tournaments (id, guild_id, snapshot, ended_at) VALUES (?1, ?2, ?3, ?4)"
        " ON CONFLICT (id) DO UPDATE SET snapshot = ?3",
        (id_, guild_id, snapshot, now),
    )


async def save_title(sql: Connection, id_: int, guild_id: int, user_id: int) -> None:
    await sql.execute_fetchall("REPLACE INTO titles VALUES (?, ?, ?)", (id_, guild_id, user_id))


async def save_match(sql: Connection, match_id: int, guild_id: int, round_number: int) -> None:
    """Record that a match was played in this round of a tournament."""
    await sql.execute_fetchall(
        "REPLACE INTO tournament_matches (match_id, guild_id, round) VALUES (?, ?, ?)",
        (match_id, guild_id, round_number),
    )


async def find(db: Database, guild_id: int, id_: int) -> Tournament | None:
    rows = await db.read(f"{_ROWS} WHERE guild_id = ? AND id = ?", (guild_id, id_))
    if not rows:
        return None
    [(_id, _ended_at, snapshot)] = rows
    return _load(id_, snapshot)


async def page_of(db: Database, guild_id: int, page: int) -> PastPage:
    """Return one page of a server's tournaments, the newest first."""
    rows = await db.read(
        f"{_ROWS} WHERE guild_id = ? ORDER BY ended_at DESC LIMIT ? OFFSET ?",
        (guild_id, TOURNAMENTS_A_PAGE + 1, page * TOURNAMENTS_A_PAGE),
    )
    found = []
    for id_, ended_at, snapshot in rows[:TOURNAMENTS_A_PAGE]:
        if tournament := _load(id_, snapshot):
            found.append(PastTournament(tournament, ended_at))
    return PastPage(page, len(rows) > TOURNAMENTS_A_PAGE, found)


async def champions(db: Database, guild_id: int, skip: int, most: int) -> list[Champion]:
    """Return those who have won a title in a server, with the most titles first.

    Each goes by their name on the boards or, if they were never rated, in their latest match.
    """
    theirs = "WHERE user_id = titles.user_id AND guild_id = titles.guild_id"
    rows = await db.read(
        f"SELECT user_id, coalesce((SELECT name FROM standings {theirs}),"
        f" (SELECT name FROM results JOIN (SELECT id, serial FROM matches) ON id = match_id"
        f" {theirs} ORDER BY serial DESC), ''), count(*)"
        " FROM titles WHERE guild_id = ? GROUP BY user_id ORDER BY count(*) DESC, user_id"
        " LIMIT ? OFFSET ?",
        (guild_id, most, skip),
    )
    return [Champion(*row) for row in rows]


async def forget_person(sql: Connection, user_id: int, anonymous_id: int) -> None:
    await sql.execute_fetchall(
        "UPDATE titles SET user_id = ? WHERE user_id = ?", (anonymous_id, user_id)
    )


async def forget_in_snapshots(db: Database, user_id: int, anonymous_id: int) -> None:
    """Replace a person's id and name in every past tournament."""
    naming = await db.read(f"{_ROWS} WHERE instr(snapshot, ?)", (str(user_id),))
    for id_, _ended_at, snapshot in naming:
        if tournament := _load(id_, snapshot):
            rewritten = dump_tournament(entries.forget(tournament, user_id, anonymous_id))
            await db.write(
                "UPDATE past_tournaments SET snapshot = ? WHERE id = ?", (rewritten, id_)
            )
        else:  # a name cannot be picked out of it, so all of it goes
            await db.write("DELETE FROM past_tournaments WHERE id = ?", (id_,))


async def count_titles(db: Database, guild_id: int, user_id: int) -> int:
    query = "SELECT count(*) FROM titles WHERE user_id = ? AND guild_id = ?"
    [(titles,)] = await db.read(query, (user_id, guild_id))
    return int(titles)


def _load(id_: int, snapshot: bytes) -> Tournament | None:
    try:
        return load_tournament(snapshot)
    except Unreadable as error:
        log.warning("Tournament %s: its record cannot be read: %s", id_, error)
        return None
