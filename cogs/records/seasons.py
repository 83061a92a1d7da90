"""When a server's seasons turn by themselves, and turning them. A manager chooses the length."""

from datetime import date, datetime, time
from enum import IntEnum
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.store import servers
from bot.store.database import Database

_CALENDARS = (
    "SELECT guild_id, season, season_months, next_season_on, coalesce(time_zone, 'UTC'),"
    " season_channel, coalesce(language, season_language), unannounced_season"
    " FROM servers WHERE season_months > 0"
)


class Length(IntEnum):
    """In months."""

    OPEN_ENDED = 0
    MONTH = 1
    QUARTER = 3


class Calendar(NamedTuple):
    """A server whose seasons turn by themselves."""

    guild_id: int
    season: int
    months: int
    next_on: str  # a date and not a moment, so that it follows a change of time zone
    zone: str
    channel_id: int
    language: str
    unannounced: int | None  # a season that has ended, and whose post is still to be sent

    @property
    def turns_at(self) -> float:
        midnight = datetime.combine(date.fromisoformat(self.next_on), time(), ZoneInfo(self.zone))
        return midnight.timestamp()


def _next_first_day(months: int, zone: str, now: float) -> str:
    """Return the first day of the next month or quarter."""
    today = datetime.fromtimestamp(now, ZoneInfo(zone))
    years, month = divmod(((today.month - 1) // months + 1) * months, 12)
    return date(today.year + years, month + 1, 1).isoformat()


async def calendars(db: Database) -> list[Calendar]:
    return [Calendar(*row) for row in await db.read(_CALENDARS, ())]


async def calendar_of(db: Database, guild_id: int) -> Calendar | None:
    rows = await db.read(f"{_CALENDARS} AND guild_id = ?", (guild_id,))
    return Calendar(*rows[0]) if rows else None


async def choose(
    db: Database, guild_id: int, length: Length, channel_id: int, language: str, now: float
) -> None:
    """Set how long seasons last, and where and in which language the end of one is announced."""
    zone = (await servers.load(db, guild_id)).time_zone or "UTC"
    next_on = _next_first_day(length, zone, now) if length else None
    async with db.transaction() as sql:
        await sql.execute_fetchall(servers.ENSURE_SERVER, (guild_id,))
        await sql.execute_fetchall(
            "UPDATE servers SET season_months = ?, next_season_on = ?, season_channel = ?,"
            " season_language = ?, unannounced_season = NULL WHERE guild_id = ?",
            (length, next_on, channel_id, language, guild_id),
        )


async def turn_those_due(db: Database, now: float) -> None:
    """Turn each season whose time has come. After a long outage it turns once, with no gap."""
    for due in [each for each in await calendars(db) if each.turns_at <= now]:
        async with db.transaction() as sql:
            # Nothing is found if a manager has chosen another length meanwhile.
            for (season,) in await sql.execute_fetchall(
                "UPDATE servers SET next_season_on = ?, unannounced_season = season"
                " WHERE guild_id = ? AND next_season_on = ? RETURNING season",
                (_next_first_day(due.months, due.zone, now), due.guild_id, due.next_on),
            ):
                await servers.end_season(sql, due.guild_id, season)


async def mark_announced(db: Database, guild_id: int) -> None:
    await db.write("UPDATE servers SET unannounced_season = NULL WHERE guild_id = ?", (guild_id,))
