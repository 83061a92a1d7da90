"""Streaks, which are counted from results whenever asked for, and the outages that they survive."""

from typing import NamedTuple

from bot.store.database import Database
from cogs.daily.days import day_of

FREE_DAYS = 1  # that may be missed in a row
# A shorter outage, such as a computer that is off at night, leaves most of a day to play in.
OUTAGE_SECONDS = 12 * 3600


class Streak(NamedTuple):
    """The days on which someone finished a try, since they last stayed away too long."""

    now: int
    best: int


async def note_uptime(db: Database, now: float) -> None:
    """Record that the bot can be reached. Only an outage begins a new row."""
    extended = await db.write(
        "UPDATE daily_uptime SET seen_at = max(seen_at, ?) WHERE seen_at > ? RETURNING 1",
        (now, now - OUTAGE_SECONDS),
    )
    if not extended:
        await db.write("INSERT INTO daily_uptime VALUES (?1, ?1)", (now,))


async def _days_down(db: Database, now: float, zone: str | None) -> set[int]:
    """Every date that an outage touched, including one that has only just ended."""
    gaps = await db.read(
        "SELECT seen_at, lead(started_at, 1, ?) OVER (ORDER BY started_at) FROM daily_uptime",
        (now,),
    )
    return {
        day
        for began, ended in gaps
        if ended - began >= OUTAGE_SECONDS
        for day in range(day_of(began, zone), day_of(ended, zone) + 1)
    }


async def streak(db: Database, user_id: int, today: int, now: float, zone: str | None) -> Streak:
    """Someone's streak on a day, wherever they played. That day itself is not yet missed."""
    excused = await _days_down(db, now, zone)

    def survives(last_day: int, day: int) -> bool:
        away = range(last_day + 1, day)
        return len(away) - len([each for each in excused if each in away]) <= FREE_DAYS

    days = await db.read(
        "SELECT day FROM daily_games"
        " WHERE user_id = ? AND day <= ? AND turns IS NOT NULL ORDER BY day",
        (user_id, today),
    )
    run = best = last_day = 0
    for (day,) in days:
        run = run + 1 if survives(last_day, day) else 1
        best, last_day = max(best, run), day
    return Streak(run if survives(last_day, today) else 0, best)


async def may_be_shown(db: Database, guild_id: int, user_id: int) -> bool:
    """A server may see someone's streak only if they have opened a deal there."""
    query = "SELECT 1 FROM daily_entries WHERE user_id = ? AND guild_id = ? LIMIT 1"
    return bool(await db.read(query, (user_id, guild_id)))
