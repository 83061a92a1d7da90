"""The seam between `bot/` and `cogs/`: what a cog is given, and how it joins in."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from random import Random

from aiosqlite import Connection
from discord import app_commands
from discord.ext import commands

from bot.languages import N_
from bot.plumbing.events import Listeners
from bot.plumbing.rate_limit import RateLimit
from bot.plumbing.tasks import BackgroundTasks
from bot.publishing.context import MentionLimit, PublishingContext
from bot.publishing.figures import Figures
from bot.publishing.lifecycle import Lifecycle
from bot.publishing.publisher import Publisher
from bot.publishing.publishers import Publishers
from bot.routing.presses import Press, Route
from bot.screens.layout import Component
from bot.store.card_words import CardWords
from bot.store.database import Database
from bot.store.servers import Server
from bot.tables.refusals import Refused, Why
from bot.tables.registry import TableRegistry
from bot.tables.terms import SavedRules
from bot.tables.views import Verdict
from bot.transport.api import Api
from bot.transport.channels import find_channel
from bot.transport.emoji import EmojiUploader
from bot.transport.request import Request

# One person may make this many requests in a window, so that a flood costs other tables nothing.
MOST_REQUESTS = 30
WINDOW_SECONDS = 10
MOST_THREADS = 3  # by one person in ten minutes

# The end of forgetting someone. If something of theirs has to stay, it gives the words to say so.
Afterwards = Callable[[], Awaitable[str | None]]


class Feature(commands.Cog):
    """A cog of this bot. Its commands go under `/eights`, and it overrides the hooks that it needs.

    Each hook is called on every cog, in the order of the list in `app.py`.
    """

    # A press takes the first route of its action that fits. Posted buttons outlive releases, so a
    # route never changes its meaning.
    routes: Sequence[Route] = ()

    def __init__(self, services: "Services") -> None:
        self.services = services  # its handlers are given these

    async def cog_load(self) -> None:
        for command in self.get_app_commands():
            self.services.eights.add_command(command)

    # Starting and stopping

    async def restore(self) -> None:
        """Load what was saved. The tables are back by now, and no press has arrived."""

    def wake(self, is_connected: Callable[[int], bool]) -> None:
        """Start the clocks of the servers whose shard has just connected."""

    def close(self) -> None:
        """Start to end whatever a shutdown should not leave behind."""

    # Erasing

    async def forget_person(self, user_id: int, anonymous_id: int) -> Afterwards | None:
        """Take a person out of what is held in memory. No table is locked yet.

        Return any work that needs Discord, so that it can follow the erasure and never delay it.
        """
        return None

    async def erase_person(self, sql: Connection, user_id: int, anonymous_id: int) -> None:
        """Take a person out of this cog's rows, inside the one transaction that erases them."""

    async def forget_server(self, guild_id: int) -> bool:
        """End a server's open games, whose rows are about to go. Return whether it had any."""
        return False

    async def prune(self, before: float) -> None:
        """Delete the moves of games that were played before this time."""

    # Adding to other cogs' pages

    def settings_buttons(self, server: Server) -> list[Component]:
        return []

    async def settings_menus(
        self, request: Request, server: Server, page: int
    ) -> list[Component | None]:
        """What to put behind `More settings`."""
        return []

    def board_buttons(self, request: Request) -> list[Component]:
        """A row of buttons for the leaderboard."""
        return []

    async def people_on_boards(self, guild_id: int) -> dict[int, str]:
        """Whom a manager could take off this cog's boards, as labels by id."""
        return {}

    async def stats_lines(self, guild_id: int, user_id: int) -> list[str]:
        return []

    def verdict(self, match_id: int) -> Verdict | None:
        """What to add to the result of a match that this cog was waiting for."""
        return None

    # Hearing of other cogs' work

    async def change_language(self, guild_id: int, language: str) -> None:
        """Switch a server's open games to the language that its manager has chosen."""

    async def correct_rule_names(self, guild_id: int, saved: list[SavedRules]) -> None:
        """Take a saved set's name off any open game that no longer has its rules."""

    async def kick_from_sign_up(self, request: Request, user_id: int) -> bool:
        """Answer `/eights kick` for someone who is not at the channel's table, and return True."""
        return False

    async def show_refusal(self, request: Request, press: Press, refused: Refused) -> bool:
        """Answer a refused press, and return True, if there is a better answer than the reason."""
        return False


class OneAtATime:
    """Wraps slow work, and refuses a person who already has such work under way."""

    def __init__(self, refusal: Why) -> None:
        self._refusal = refusal
        self._busy: set[int] = set()

    @contextmanager
    def __call__(self, user_id: int) -> Iterator[None]:
        if user_id in self._busy:
            raise Refused(self._refusal)
        self._busy.add(user_id)
        try:
            yield
        finally:
            self._busy.remove(user_id)


@dataclass(frozen=True)
class Services:
    """The long-lived objects that every handler is given. A cog may add its own in a subclass."""

    features: list[Feature]
    eights: app_commands.Group
    tables: TableRegistry
    api: Api
    db: Database
    rng: Random
    tasks: BackgroundTasks
    emoji: EmojiUploader
    lifecycle: Lifecycle
    publishing: PublishingContext
    publishers: Publishers
    figures: Figures
    card_words: CardWords
    last_message: Listeners[int, int]  # a press has told a channel's id and its last message's
    flood: RateLimit
    thread_limit: RateLimit
    opening_threads: OneAtATime
    reviewing: OneAtATime
    forgetting: asyncio.Lock

    def in_channel(self, request: Request) -> Publisher:
        """Return the publisher of the table in a command's channel, or refuse if there is none."""
        live = self.tables.in_channel(request.channel_id)
        if not live:
            raise Refused(Why.NO_TABLE)
        return self.publishers.attending(request, live)

    def pressed(self, request: Request, table_id: int) -> Publisher:
        """Return the publisher of the table that was pressed, or refuse if it has closed."""
        live = self.tables.in_channel(request.channel_id)
        if not live or live.table.id != table_id:
            raise Refused(Why.GAME_OVER)
        return self.publishers.attending(request, live)


def make_services(tables: TableRegistry, api: Api) -> Services:
    db, tasks = tables.context.db, tables.context.tasks
    emoji, lifecycle = EmojiUploader(api.client, tasks), Lifecycle(tasks, api.outages)
    publishing = PublishingContext(
        db, tasks, emoji, lifecycle, MentionLimit(), partial(find_channel, api)
    )
    return Services(
        features=[],
        eights=app_commands.Group(name="eights", description=N_("Play Crazy Eights")),
        tables=tables,
        api=api,
        db=db,
        rng=tables.context.rng,
        tasks=tasks,
        emoji=emoji,
        lifecycle=lifecycle,
        publishing=publishing,
        publishers=Publishers(tables, publishing),
        figures=Figures(),
        card_words=CardWords(db),
        last_message=Listeners(),
        flood=RateLimit(MOST_REQUESTS, WINDOW_SECONDS),
        thread_limit=RateLimit(MOST_THREADS, 600),
        opening_threads=OneAtATime(Why.THREAD_UNDER_WAY),
        reviewing=OneAtATime(Why.REVIEW_UNDER_WAY),
        forgetting=asyncio.Lock(),
    )
