"""What a tournament's public message shows: the sign-up, and then the bracket."""

from bot.publishing.context import PublishingContext
from bot.publishing.retry import log_failure
from bot.screens.layout import Layout
from bot.screens.pictures import Pictures
from bot.screens.tournaments.post import LiveHeat, ThreadDelay, TournamentView, tournament_screen
from bot.store import tournaments
from bot.store.schema import StoreError
from bot.tournaments.bracket import Heat
from bot.tournaments.registry import TournamentRegistry
from bot.tournaments.rounds import call_off
from bot.tournaments.tournament import Tournament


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
            await tournaments.save_message_id(self._context.db, self.tournament.id, message_id)
        except StoreError as error:
            log_failure(f"Tournament {self.tournament.id}", "save a message's id", error)
