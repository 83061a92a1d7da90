"""The publisher of one tournament: its message, its threads and the mention of its champion."""

from bot.languages import speaking
from bot.publishing.bracket_message import BracketContent
from bot.publishing.context import PublishingContext
from bot.publishing.heat_threads import HeatThreads
from bot.publishing.poster import Poster
from bot.publishing.public_message import PublicMessage
from bot.publishing.publishers import Publishers
from bot.publishing.retry import LoopGroup
from bot.publishing.single_mention import SingleMention
from bot.screens.layout import Mention
from bot.screens.tournament import ThreadDelay, crowning
from bot.tasks import Timer
from bot.tournaments.registry import TournamentRegistry
from bot.tournaments.tournament import Tournament

SCORE_DELAY_SECONDS = 2  # scores that change within this time share one edit


class BracketPublisher:
    def __init__(
        self,
        tournament: Tournament,
        message_id: int | None,
        registry: TournamentRegistry,
        publishers: Publishers,
        context: PublishingContext,
    ) -> None:
        owner = f"Tournament {tournament.id}"
        self.poster = Poster(owner, context.find_channel(tournament.channel_id))
        self.loops = LoopGroup(owner, context.tasks, self.refresh)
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
        # As one of the loops, this keeps the tournament saved until the mention has been made.
        SingleMention(self._crowning, self.poster.nonce("champion"), self.poster, self.loops)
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
        """Take the new state. A champion has the message posted again."""
        before = self.tournament
        self._content.tournament = tournament
        if tournament.champion != before.champion:
            self.message.repost_at_next_refresh()

    def on_table_change(self) -> None:
        """Replace a lost thread at once, and show any new score after a short delay."""
        self._threads.loop.refresh()
        if not self._score_timer and self.message.synced.loop.has_work():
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

    def _crowning(self) -> Mention | None:
        """Return the champion's mention, once the last bracket is there for it to follow."""
        champion = self.tournament.champion
        if not champion or self.message.synced.busy:
            return None
        with speaking(self.tournament.language):
            return crowning(champion.user_id)
