"""The publisher of one tournament: its message, its threads and its notices."""

from collections.abc import Callable
from functools import partial

from bot.plumbing.tasks import Timer
from bot.publishing.context import PublishingContext
from bot.publishing.poster import Poster
from bot.publishing.public_message import PublicMessage
from bot.publishing.publishers import Publishers
from bot.publishing.retry import LoopGroup, log_failure
from bot.publishing.single_mention import SingleMention
from bot.screens.layout import Layout
from bot.screens.pictures import Pictures
from bot.store.schema import StoreError
from bot.transport.request import Request
from cogs.tournaments.posts.champion_role import ChampionRoles
from cogs.tournaments.posts.notices import (
    Crowning,
    EntrantsReminder,
    NextWeek,
    RoleReminder,
    SignUpPing,
)
from cogs.tournaments.posts.server_event import ServerEvent
from cogs.tournaments.posts.threads import HeatThreads
from cogs.tournaments.registry import TournamentRegistry
from cogs.tournaments.rules.bracket import Heat
from cogs.tournaments.rules.rounds import call_off
from cogs.tournaments.rules.tournament import Finish, Reminder, Tournament
from cogs.tournaments.screens.post import LiveHeat, ThreadDelay, TournamentView, tournament_screen
from cogs.tournaments.store import running


class BracketContent:
    reposts_after_restart = True

    def __init__(
        self, tournament: Tournament, registry: TournamentRegistry, context: PublishingContext
    ) -> None:
        self.tournament = tournament
        self.delay: ThreadDelay | None = None
        self._registry = registry
        self._context = context

    @property
    def language(self) -> str:
        return self.tournament.language

    def view(self) -> TournamentView:
        bracket = self.tournament.bracket
        if not bracket:
            return TournamentView(self.tournament, ())
        tables = tuple(map(self._live_heat, bracket.heats))
        return TournamentView(self.tournament, tables, self.delay)

    def render(self, view: TournamentView, pictures: Pictures) -> Layout:
        return tournament_screen(view, pictures)

    def is_in_channel(self) -> bool:
        """A tournament never changes its channel."""
        return True

    def on_posted(self, message_id: int) -> None:
        self._context.tasks.start(self._save_message_id(message_id))

    async def on_channel_gone(self) -> None:
        await self._registry.change(self.tournament.id, call_off)

    def _live_heat(self, heat: Heat) -> LiveHeat | None:
        """Return the thread, players and scores of a heat, if it has a table in a thread."""
        live = self._registry.table_of(heat)
        if not live:
            return None
        table = live.table
        if not table.match or table.channel_lost:
            return None
        user_ids = tuple(seat.user_id for seat in table.seats)
        return LiveHeat(table.channel_id, user_ids, table.match.sheet)

    async def _save_message_id(self, message_id: int) -> None:
        try:
            await running.save_message_id(self._context.db, self.tournament.id, message_id)
        except StoreError as error:
            log_failure(f"Tournament {self.tournament.id}", "save a message's id", error)


SCORE_DELAY_SECONDS = 2  # scores that change within this time share one edit


class BracketPublisher:
    def __init__(
        self,
        tournament: Tournament,
        message_id: int | None,
        registry: TournamentRegistry,
        publishers: Publishers,
        roles: ChampionRoles,
        context: PublishingContext,
        on_next_week: Callable[[Tournament], None],
    ) -> None:
        owner = f"Tournament {tournament.id}"
        self.poster = Poster(owner, context.find_channel(tournament.channel_id))
        self.loops = LoopGroup(owner, context.tasks, self.refresh)
        self.side_table_id = 0  # of the latest table that was opened for those who are out
        self._context = context
        self._content = BracketContent(tournament, registry, context)
        self._score_timer: Timer | None = None
        self._threads = HeatThreads(
            tournament.id, registry, publishers, self.poster.channel, self.loops
        )
        self._threads.delayed.add(self._show_delay)
        self._threads.all_open.add(self._show_open_tables)
        self.message = PublicMessage(
            self._content, message_id, self.poster, context.emoji, self.loops
        )
        self.event = self.loops.add(
            ServerEvent(tournament, self._shown, self.message, self.poster.channel.api)
        )
        self.loops.add(RoleReminder(self._shown, registry, context, self.loops))
        self.loops.add(EntrantsReminder(self._shown, registry, self.poster))
        crowning = Crowning(self._shown, roles)
        self.loops.add(SingleMention(crowning.mention, self.poster.nonce("champion"), self.poster))
        self.loops.add(crowning)
        self.loops.add(
            SingleMention(lambda: crowning.role_problem, self.poster.nonce("role"), self.poster)
        )
        self.loops.add(NextWeek(self._shown, registry, self.loops, on_next_week))
        # It has a bracket this early only after a restart, which may have cut a repost short.
        if tournament.bracket:
            self.message.repost_at_next_refresh()

    @property
    def tournament(self) -> Tournament:
        return self._content.tournament

    @property
    def over(self) -> bool:
        return self.tournament.finish is not None

    def note_change(self, tournament: Tournament) -> None:
        """Take the new state. A reminder or the result has the message posted again."""
        before = self.tournament
        self._content.tournament = tournament
        is_due = tournament.reminder in (Reminder.ROLE_DUE, Reminder.DUE)
        reminding = is_due and tournament.reminder is not before.reminder
        played_out = tournament.finish is Finish.PLAYED_OUT and not before.finish
        if reminding or played_out:
            self.message.repost_at_next_refresh()

    def announce_sign_up(self) -> None:
        """Have the server's role told about the sign-up, once that has been posted."""
        self.loops.add(SignUpPing(self._shown, self._context))

    def on_table_change(self) -> None:
        """Replace a lost thread at once, and show any new score after a short delay."""
        self._threads.loop.refresh()
        if not self._score_timer and self.message.loop.has_work():
            self._score_timer = self._context.tasks.later(SCORE_DELAY_SECONDS, self._show_scores)

    def refresh(self) -> None:
        """Start to send whatever is out of date."""
        self.loops.refresh()
        self._context.lifecycle.let_go_if_finished(self)

    def _show_delay(self, delay: ThreadDelay) -> None:
        if delay is not self._content.delay:
            self._content.delay = delay
            self.message.repost_at_next_refresh()
            self.refresh()

    def _show_open_tables(self) -> None:
        """Post the bracket again, below the line that Discord adds for each new thread."""
        self._content.delay = None
        self.message.repost_at_next_refresh()
        self.refresh()

    async def _show_scores(self) -> None:
        self._score_timer = None
        self.refresh()

    def _shown(self) -> Tournament | None:
        """Return the tournament, unless its message is still being sent."""
        if self.message.busy:
            return None
        return self.tournament


class Brackets:
    def __init__(
        self,
        registry: TournamentRegistry,
        publishers: Publishers,
        roles: ChampionRoles,
        context: PublishingContext,
    ) -> None:
        self._registry = registry
        self._table_publishers = publishers
        self._roles = roles
        self._context = context
        self._publishers: dict[int, BracketPublisher] = {}
        self._restored: dict[int, int | None] = {}  # message ids, until there is a publisher
        registry.changed.add(self._on_change)
        registry.table_changed.add(self._on_table_change)

    async def restore(self) -> None:
        """Load where each tournament's message was before the restart."""
        self._restored = await running.message_ids(self._context.db)

    def of(self, tournament: Tournament) -> BracketPublisher:
        """Return the tournament's publisher. The first call makes it."""
        if tournament.id not in self._publishers:
            message_id = self._restored.pop(tournament.id, None)
            publisher = BracketPublisher(
                tournament,
                message_id,
                self._registry,
                self._table_publishers,
                self._roles,
                self._context,
                self._post_next_week,
            )
            self._publishers[tournament.id] = publisher
            self._context.lifecycle.add(publisher, partial(self._discard, tournament.id))
        return self._publishers[tournament.id]

    def serving(self, request: Request, tournament: Tournament) -> BracketPublisher:
        """Return the publisher, and have it refreshed once the request has its answer."""
        publisher = self.of(tournament)
        self._context.lifecycle.refresh_after(request, publisher)
        return publisher

    def on_channel_change(self, channel_id: int) -> None:
        """Take down or put up the server's event, in case who can see the channel has changed."""
        for publisher in self._publishers.values():
            if publisher.tournament.channel_id == channel_id:
                publisher.event.refresh()

    def _on_change(self, tournament: Tournament) -> None:
        just_opened = tournament.id not in self._publishers and tournament.id not in self._restored
        publisher = self.of(tournament)
        publisher.note_change(tournament)
        # Whatever opened it posts it, and a refresh from here could post a second copy.
        if not just_opened:
            self._context.lifecycle.changed(publisher)

    def _post_next_week(self, tournament: Tournament) -> None:
        self.of(tournament).refresh()

    def _on_table_change(self, tournament: Tournament) -> None:
        self.of(tournament).on_table_change()

    def _discard(self, tournament_id: int) -> None:
        publisher = self._publishers.pop(tournament_id)
        self._context.tasks.start(self._registry.discard(publisher.tournament))
