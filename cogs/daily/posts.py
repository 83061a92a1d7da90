"""The post about the daily deal, once a day in each server whose manager asked for it."""

import discord

from bot.languages import speaking
from bot.publishing.context import PublishingContext
from bot.publishing.poster import Poster
from bot.publishing.retry import Job, LoopGroup
from bot.transport.errors import is_temporary
from bot.transport.outages import OutageMonitor
from bot.transport.tokens import now
from cogs.daily.days import day_of, start_of
from cogs.daily.screens.boards import daily_post
from cogs.daily.store import boards, posts
from cogs.daily.store.posts import PostChannel

# The post waits this long after midnight, so that games under way then can still count.
DELAY_SECONDS = 10 * 60


class DailyPosts(Job[int]):
    """Posts in one server after another, so that tables keep their share of Discord's limit.

    A post is marked as done before it is sent. So a kill can lose one, but never repeats one.
    """

    action = "post"

    def __init__(self, context: PublishingContext, outages: OutageMonitor) -> None:
        self._context = context
        self._finished_day = 0
        self._unsent: tuple[int, PostChannel] | None = None  # marked as done, with its day
        self._loops = LoopGroup("The daily deal", context.tasks, on_stop=lambda: None)
        self._loops.add(self)
        outages.recovered.add(self._catch_up)

    async def start(self) -> None:
        """Send any posts that are due, and do so again after each midnight."""
        next_due = start_of(_latest_day_due() + 1) + DELAY_SECONDS
        # The extra second keeps a timer that rings a little early from ringing twice.
        self._context.tasks.later(next_due - now() + 1, self.start)
        self._catch_up()

    def _catch_up(self) -> None:
        self._loops.forget_failures()
        self._loops.refresh()

    def next_work(self) -> int | None:
        day = _latest_day_due()
        if day == self._finished_day:
            return None
        return day

    async def attempt(self, day: int) -> None:
        db = self._context.db
        await self._send_unsent(day)
        for channel in await posts.due(db, day):
            if self._context.tasks.closing:
                break  # the next start does the rest
            if await posts.mark_done(db, channel, day):
                self._unsent = day, channel
                await self._send_unsent(day)
        self._finished_day = day

    async def _send_unsent(self, day: int) -> None:
        """Send the post that is waiting, unless it is out of date. If this raises, it waits on."""
        if self._unsent and self._unsent[0] == day:
            await self._post(day, self._unsent[1])
        self._unsent = None

    async def _post(self, day: int, channel: PostChannel) -> None:
        yesterday = await boards.board(self._context.db, channel.guild_id, day - 1, day - 1)
        if not yesterday.players:
            return
        with speaking(channel.language):
            layout = daily_post(yesterday, day)
        where = self._context.find_channel(channel.channel_id)
        poster = Poster(f"Server {channel.guild_id}", where)
        try:
            await poster.post(layout, poster.nonce(day))
        except discord.HTTPException as error:
            if is_temporary(error):
                raise
            poster.log_failure("post about the daily deal", error)


def _latest_day_due() -> int:
    return day_of(now() - DELAY_SECONDS)
