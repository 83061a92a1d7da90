"""The post about the daily deal, once a day in each server whose manager asked for it."""

from datetime import time
from typing import NamedTuple

import discord

from bot.languages import speaking
from bot.plumbing.tasks import Timer
from bot.publishing.context import PublishingContext
from bot.publishing.poster import Poster
from bot.publishing.retry import Job, LoopGroup
from bot.screens.layout import Layout, Mention
from bot.transport.errors import is_temporary
from bot.transport.outages import OutageMonitor
from bot.transport.tokens import now
from cogs.daily.days import day_of, monday_of, start_of
from cogs.daily.screens.boards import daily_post, reminders
from cogs.daily.store import boards, posts
from cogs.daily.store.posts import PostChannel

MORNING = time(9)
# With no zone, the post waits a little after midnight, so that games under way can still count.
WITHOUT_A_ZONE = time(0, 15)
QUARTER_SECONDS = 15 * 60  # Both times are on a quarter of an hour, in every zone.


class _Unsent(NamedTuple):
    channel: PostChannel
    day: int
    part: int
    message: Layout | Mention


class DailyPosts(Job[int]):
    """Posts in one server after another, so that tables keep their share of Discord's limit.

    A post is marked as done before it is sent. So a kill can lose one, but never repeats one.
    """

    action = "post"

    def __init__(self, context: PublishingContext, outages: OutageMonitor) -> None:
        self._context = context
        self._looks_asked = self._looks_done = 0
        self._timer: Timer | None = None
        self._unsent: list[_Unsent] = []
        self._loops = LoopGroup("The daily deal", context.tasks, on_stop=lambda: None)
        self._loops.add(self)
        outages.recovered.add(self._catch_up)

    async def start(self) -> None:
        """Send any posts that are due, and look again each quarter hour while any are wanted."""
        if self._timer:
            self._timer.cancel()
        # The extra second keeps a timer that rings a little early from ringing twice.
        wait = QUARTER_SECONDS - now() % QUARTER_SECONDS + 1
        self._timer = self._context.tasks.later(wait, self.start)
        self._looks_asked += 1
        self._catch_up()

    def _catch_up(self) -> None:
        self._loops.forget_failures()
        self._loops.refresh()

    def next_work(self) -> int | None:
        if self._looks_asked == self._looks_done:
            return None
        return self._looks_asked

    async def attempt(self, look: int) -> None:
        db, timer = self._context.db, self._timer
        await self._send_unsent()
        channels = await posts.channels(db)
        if timer and not channels:
            timer.cancel()
        for channel in channels:
            if self._context.tasks.closing:
                break  # the next start does the rest
            day = day_of(now(), channel.zone)
            due_at = start_of(day, channel.zone, MORNING if channel.zone else WITHOUT_A_ZONE)
            if (
                channel.done_day < day
                and due_at <= now()
                and await posts.mark_done(db, channel, day)
            ):
                messages = enumerate(await self._messages(channel, day))
                self._unsent = [_Unsent(channel, day, *numbered) for numbered in messages]
                await self._send_unsent()
        self._looks_done = look

    async def _messages(self, channel: PostChannel, day: int) -> list[Layout | Mention]:
        """The post and its mentions, or nothing if it has no news and nobody to remind."""
        db, guild_id = self._context.db, channel.guild_id
        yesterday, week = await boards.of_day(db, guild_id, day - 1), None
        if day == monday_of(day):
            week = await boards.of_week(db, guild_id, day - 7, day - 1)
        user_ids = await posts.take_reminders(db, guild_id, day)
        if not (yesterday.players or user_ids or (week and week.winners)):
            return []
        with speaking(channel.language):
            return [daily_post(yesterday, week, day), *reminders(user_ids)]

    async def _send_unsent(self) -> None:
        """Send what is waiting, unless it is out of date. If this raises, the rest waits on."""
        while self._unsent:
            channel, day, part, message = self._unsent[0]
            where = self._context.find_channel(channel.channel_id)
            poster = Poster(f"Server {channel.guild_id}", where)
            try:
                if day == day_of(now(), channel.zone):
                    await poster.post(message, poster.nonce(day, part))
            except discord.HTTPException as error:
                if is_temporary(error):
                    raise
                poster.log_failure("post about the daily deal", error)
                self._unsent.clear()
            else:
                del self._unsent[0]
