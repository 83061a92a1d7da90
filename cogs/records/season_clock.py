"""The timer that turns seasons, and the post about each one that it has ended."""

import asyncio
import logging

from bot.languages import speaking
from bot.plumbing.tasks import Timer
from bot.publishing.context import PublishingContext
from bot.publishing.poster import Poster
from bot.store.schema import StoreError
from bot.transport.errors import FAILED, is_temporary
from bot.transport.tokens import now
from cogs.records import seasons, store
from cogs.records.screens.leaderboard import season_end_screen
from cogs.records.seasons import Calendar

log = logging.getLogger(__name__)

# Every zone's midnight falls on a quarter of an hour, so the timer rings on those.
_STEP_SECONDS = 15 * 60
# A manager may change the server's zone at any time, which brings midnight forward by at most this.
_WIDEST_ZONE_GAP_SECONDS = 26 * 3600
_LONGEST_SLEEP_SECONDS = 24 * 3600  # a timer stands still while its machine sleeps


class SeasonClock:
    def __init__(self, context: PublishingContext) -> None:
        self._context = context
        self._timer: Timer | None = None
        self._lock = asyncio.Lock()

    async def ring(self) -> None:
        """Turn and announce whatever is due, and set the timer again."""
        async with self._lock:
            self._set_timer(_STEP_SECONDS - now() % _STEP_SECONDS)  # first, in case the rest fails
            try:
                await self._do_what_is_due()
            except StoreError as error:
                log.warning("Could not turn the seasons, and will try again: %s", error)

    async def _do_what_is_due(self) -> None:
        db = self._context.db
        await seasons.turn_those_due(db, now())
        calendars = await seasons.calendars(db)
        for calendar in calendars:
            if calendar.unannounced and not self._context.tasks.closing:
                await self._announce(calendar)
        if not any(each.unannounced or _is_near(each) for each in calendars):
            self._set_timer(_LONGEST_SLEEP_SECONDS)

    def _set_timer(self, delay: float) -> None:
        if self._timer:
            self._timer.cancel()
        # The extra second keeps a timer that rings a little early from missing midnight.
        self._timer = self._context.tasks.later(delay + 1, self.ring)

    async def _announce(self, calendar: Calendar) -> None:
        """Post a season's first three, if anyone played. A passing failure is tried again later."""
        db, guild_id = self._context.db, calendar.guild_id
        top = await store.leaderboard(db, guild_id, 0, now(), season=calendar.unannounced)
        if top.rows:
            with speaking(calendar.language):
                layout = season_end_screen(top)
            poster = Poster(f"Server {guild_id}", self._context.find_channel(calendar.channel_id))
            try:
                await poster.post(layout, poster.nonce("season", top.season))
            except FAILED as error:
                poster.log_failure("post about the end of a season", error)
                if is_temporary(error):
                    return
        await seasons.mark_announced(db, guild_id)


def _is_near(calendar: Calendar) -> bool:
    return calendar.turns_at - now() < _LONGEST_SLEEP_SECONDS + _WIDEST_ZONE_GAP_SECONDS
