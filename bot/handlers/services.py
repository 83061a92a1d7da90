"""The long-lived objects that every handler is given."""

import asyncio
from collections import defaultdict
from functools import partial

from bot.daily.registry import DailyRegistry
from bot.handlers.flood import FloodGuard, OneAtATime
from bot.handlers.thread_limit import ThreadLimit
from bot.handlers.tournaments.options import TournamentOptions
from bot.publishing.brackets import Brackets
from bot.publishing.champion_role import ChampionRoles
from bot.publishing.context import MentionLimit, PublishingContext
from bot.publishing.daily_posts import DailyPosts
from bot.publishing.figures import Figures
from bot.publishing.lifecycle import Lifecycle
from bot.publishing.publisher import Publisher
from bot.publishing.publishers import Publishers
from bot.selftest.registry import SelfTests
from bot.store.card_words import CardWords
from bot.tables.refusals import Refused, Why
from bot.tables.registry import TableRegistry
from bot.tournaments.registry import TournamentRegistry
from bot.transport.api import Api
from bot.transport.channels import find_channel
from bot.transport.emoji import EmojiUploader
from bot.transport.request import Request


class Services:
    def __init__(self, tables: TableRegistry, api: Api) -> None:
        context = tables.context
        self.tables = tables
        self.api = api
        self.db = context.db
        self.rng = context.rng
        self.tasks = context.tasks
        self.emoji = EmojiUploader(api.client, self.tasks)
        self.lifecycle = Lifecycle(self.tasks, api.outages)
        self.figures = Figures()
        self.publishing = PublishingContext(
            self.db,
            self.tasks,
            self.emoji,
            self.lifecycle,
            MentionLimit(),
            partial(find_channel, api),
        )
        self.publishers = Publishers(tables, self.publishing)
        self.tournaments = TournamentRegistry(tables)
        self.daily = DailyRegistry(context)
        self.daily_posts = DailyPosts(self.publishing, api.outages)

        self.champion_roles = ChampionRoles(self.db, api)
        self.brackets = Brackets(
            self.tournaments, self.publishers, self.champion_roles, self.publishing
        )
        self.waiting_for_zone: dict[int, TournamentOptions] = {}  # by the id of their command
        self.self_tests = SelfTests(self.tasks)

        self.card_words = CardWords(self.db)
        self.forgetting = asyncio.Lock()
        self.voiding: dict[int, asyncio.Lock] = defaultdict(asyncio.Lock)  # by server
        self.flood = FloodGuard()
        self.thread_limit = ThreadLimit()
        self.opening_threads = OneAtATime(Why.THREAD_UNDER_WAY)
        self.reviewing = OneAtATime(Why.REVIEW_UNDER_WAY)

    def note_last_message(self, channel_id: int, message_id: int) -> None:
        """Pass on what a press says is the last message in its channel."""
        self.publishers.note_last_message(channel_id, message_id)
        self.self_tests.note_last_message(channel_id, message_id)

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
