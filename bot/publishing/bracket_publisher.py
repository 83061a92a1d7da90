"""The publisher of one tournament: its message, its threads and its notices."""

from collections.abc import Callable

from bot.publishing.bracket_message import BracketContent
from bot.publishing.bracket_notices import Crowning, EntrantsReminder, NextWeek, SignUpPing
from bot.publishing.champion_role import ChampionRoles
from bot.publishing.context import PublishingContext
from bot.publishing.heat_threads import HeatThreads
from bot.publishing.poster import Poster
from bot.publishing.public_message import PublicMessage
from bot.publishing.publishers import Publishers
from bot.publishing.retry import LoopGroup
from bot.publishing.single_mention import SingleMention
from bot.screens.tournaments.post import ThreadDelay
from bot.tasks import Timer
from bot.tournaments.registry import TournamentRegistry
from bot.tournaments.tournament import Finish, Reminder, Tournament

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
        reminding = tournament.reminder is Reminder.DUE and before.reminder is not Reminder.DUE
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
